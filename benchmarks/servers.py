"""A real `zv host --headless`, or the bare relay, in a process of its own on one core."""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

from zv.store.hosting.certificate import make_certificate, read_fingerprint


class Server:
    def __init__(self, pid: int, port: int, start_seconds: float) -> None:
        self.process, self.port, self.start_seconds = psutil.Process(pid), port, start_seconds

    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    def megabytes(self) -> float:
        return self.process.memory_info().rss / 1e6


def host(folder: Path | None = None, *, module: str = "zv", more: tuple[str, ...] = ()):
    options = ["host", "--headless", *more, "--bind", "127.0.0.1", "--max-connections", "1000", "--port", "0"]
    return _serving(folder, lambda _: [module, *options])


def relay():
    return _serving(None, lambda folder: ["benchmarks.relay", folder])


@contextmanager
def _serving(folder, arguments):
    """The server chooses its port, and prints its address once it listens."""
    _allow_open_files()
    with tempfile.TemporaryDirectory() as scratch, Path(scratch, "log").open("wb") as log:
        folder = folder or Path(scratch)
        if not read_fingerprint(folder):
            make_certificate(folder)
        command, began = [sys.executable, "-m", *map(str, arguments(folder))], time.perf_counter()
        with subprocess.Popen(command, stdout=log, env=os.environ | {"ZV_HOME": str(folder)}) as process:
            try:
                if hasattr(os, "sched_setaffinity"):
                    os.sched_setaffinity(process.pid, {max(os.sched_getaffinity(0))})
                while not (address := re.search(rb"127\.0\.0\.1:(\d+)\s", Path(log.name).read_bytes())):
                    if process.poll() is not None:
                        raise RuntimeError(f"{command} ended")
                    time.sleep(0.005)
                yield Server(process.pid, int(address[1]), time.perf_counter() - began)
            finally:
                process.terminate()


def _allow_open_files() -> None:
    if sys.platform != "win32":
        import resource

        allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, 2048), ceiling))
