"""A program in a real pseudo-terminal. The benchmarks use it too."""

import os
import re
import select
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

PATIENCE = 60
_CODES = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07]*\x07)")


class Terminal:
    def __init__(self, process, handle):
        self.process, self.handle, self.started = process, handle, time.perf_counter()
        self.output, self._seen = bytearray(), 0
        self.last_output = 0.0

    def type(self, keys):
        """Send keys. `shows` then looks only at what is drawn after them."""
        self._seen = len(self.output)
        os.write(self.handle, keys.encode())

    def read(self, seconds):
        """Take in what comes within this time; False if nothing does."""
        data = b""
        if select.select([self.handle], [], [], seconds)[0]:
            with suppress(OSError):  # Linux's way of saying that the program has ended
                data = os.read(self.handle, 1 << 16)
        if data:
            self.output += data
            self.last_output = time.perf_counter()
        return bool(data)

    def shows(self, pattern):
        """Wait until text that matches is drawn, and give the match."""
        while not (found := re.search(pattern, self.drawn)):
            assert self.read(PATIENCE), f"never showed {pattern}:\n{self.drawn[-2000:]}"
        return found

    @property
    def drawn(self):
        return _CODES.sub("", self.output[self._seen :].decode(errors="ignore"))

    def enter_until(self, pattern):
        """Press Enter whenever the screen has come to rest."""
        deadline = time.monotonic() + 5 * PATIENCE
        while not re.search(pattern, self.drawn):
            if not self.read(0.03):
                assert self.process.poll() is None and time.monotonic() < deadline, self.drawn
                self.type("\r")

    def ends(self):
        while self.read(PATIENCE):
            pass
        return self.process.wait(PATIENCE)


@contextmanager
def terminal(home, *arguments, module="zv", size=(80, 24), python=sys.executable, cwd=None, program=(), **variables):
    import pty
    import termios

    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, size[::-1])
    environment = {key: value for key, value in os.environ.items() if key not in ("COLUMNS", "LINES", "NO_COLOR")}
    environment |= {"ZV_HOME": str(home), "ZV_DISCOVERY": "off", "TERM": "xterm-256color", "COLORTERM": "truecolor"}
    environment |= {"LANGUAGE": "en"} | variables
    command = [*(program or (python, "-m", module)), *map(str, arguments)]
    process = subprocess.Popen(
        command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment, cwd=cwd, start_new_session=True
    )
    os.close(theirs)
    try:
        yield Terminal(process, ours)
    finally:
        process.kill()
        process.wait()
        os.close(ours)
