"""A queue of searches, and the processes that work it off."""

import asyncio
import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from zv.game.refusal import Refusal

Worker = subprocess.Popen[bytes]


class Lane:
    """Each process runs the `worker` module, and starts when first needed. A cancelled question leaves the queue."""

    def __init__(self, width: int, niceness: int) -> None:
        self._width, self._niceness = width, niceness
        self._threads = ThreadPoolExecutor(width, thread_name_prefix="zv-thinker")
        self._lock = threading.Lock()
        self.workers: list[Worker] = []
        self._idle: list[Worker] = []
        self._asked = 0
        self._closed = False

    async def ask(self, job: str, *arguments: object, hurries: bool = False) -> Any:
        """A job that `hurries` takes one more argument: its share of the usual effort, less when the queue is long."""
        if self._closed:
            raise Refusal("thinker_stopped")
        self._asked += 1
        try:
            reply = await asyncio.wrap_future(self._threads.submit(self._exchange, job, arguments, hurries))
        finally:
            self._asked -= 1
        if isinstance(reply, Refusal):
            raise reply
        return reply

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self.workers:
                worker.kill()
        self._threads.shutdown()
        for worker in list(self.workers):
            self._bury(worker)

    def _exchange(self, job: str, arguments: tuple[object, ...], hurries: bool) -> object:
        """One question and its reply. A worker that has died is replaced, and asked again."""
        if hurries:
            arguments = (*arguments, min(1.0, 2 * self._width / max(1, self._asked)))
        for _attempt in range(self._width + 1):
            worker = None
            try:
                with self._lock:
                    if self._closed:
                        break
                    worker = self._idle.pop() if self._idle else self._start()
                assert worker.stdin and worker.stdout
                worker.stdin.write(pickle.dumps((job, arguments)))
                worker.stdin.flush()
                reply = pickle.load(worker.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                if worker:
                    self._bury(worker)
            else:
                self._idle.append(worker)
                return reply
        return Refusal("thinker_stopped")

    def _start(self) -> Worker:
        """A plain child process: unlike `multiprocessing`, it needs nothing of the terminal that the app has taken."""
        package_home = str(Path(__file__).parents[3])
        worker = subprocess.Popen(
            [sys.executable, "-P", "-m", "zv.bots.pool.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ
            | {"PYTHONPATH": os.pathsep.join([*filter(None, sys.path), package_home]), "OPENBLAS_NUM_THREADS": "1"},
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        self.workers.append(worker)
        if hasattr(os, "setpriority"):
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, worker.pid, os.getpriority(os.PRIO_PROCESS, 0) + self._niceness)
        return worker

    def _bury(self, worker: Worker) -> None:
        with self._lock:
            self.workers.remove(worker)
        with suppress(OSError), worker:
            worker.kill()
