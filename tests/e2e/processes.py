"""Real `zv` processes, each with a folder of its own, whose output a test can wait on."""

import asyncio
import os
import re
import sys
from asyncio.subprocess import DEVNULL, PIPE, STDOUT
from contextlib import asynccontextmanager


class Process:
    def __init__(self, process):
        self.process, self.output = process, ""

    async def says(self, pattern):
        """The match in the next line that has one."""
        async with asyncio.timeout(60):
            while line := (await self.process.stdout.readline()).decode():
                self.output += line
                if found := re.search(pattern, line):
                    return found
        raise AssertionError(f"it ended without saying {pattern}:\n{self.output}")

    async def ends(self):
        """The exit status."""
        async with asyncio.timeout(60):
            self.output += (await self.process.stdout.read()).decode()
            status = await self.process.wait()
        assert "Traceback" not in self.output
        return status


@asynccontextmanager
async def processes(folder, program=(sys.executable, "-m", "zv")):
    """Gives a function that starts `zv`. What still runs at the end is killed."""
    started = []

    async def zv(machine, *arguments, prefix=(), stdin=DEVNULL, **environment):
        command = [*prefix, *program, *map(str, arguments)]
        environment = os.environ | {"ZV_HOME": str(folder / machine)} | environment
        process = await asyncio.create_subprocess_exec(
            *command, stdin=stdin, stdout=PIPE, stderr=STDOUT, env=environment, start_new_session=True
        )
        started.append(process)
        return Process(process)

    try:
        yield zv
    finally:
        for process in started:
            if process.returncode is None:
                process.kill()
            await process.communicate()
