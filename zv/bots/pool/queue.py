"""A queue of searches, and the worker processes that run them."""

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


class JobQueue:
    """Runs jobs in processes of the `worker` module, each started when first needed. A cancelled job is dropped."""

    def __init__(self, processes: int, niceness: int) -> None:
        self._processes = processes
        self._niceness = niceness
        self._threads = ThreadPoolExecutor(processes, thread_name_prefix="zv-thinker")
        self._lock = threading.Lock()
        self.workers: list[Worker] = []
        self._idle: list[Worker] = []
        self._waiting = 0
        self._closed = False

    async def ask(self, job: str, *arguments: object, scales_effort: bool = False) -> Any:
        """Run a job. One that `scales_effort` also gets its share of the usual effort: less when the queue is long."""
        if self._closed:
            raise Refusal("thinker_stopped")
        self._waiting += 1
        try:
            reply = await asyncio.wrap_future(self._threads.submit(self._exchange, job, arguments, scales_effort))
        finally:
            self._waiting -= 1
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
            self._remove(worker)

    def _exchange(self, job: str, arguments: tuple[object, ...], scales_effort: bool) -> object:
        """Send one job and wait for its reply. A worker that has died is replaced, and asked again."""
        if scales_effort:
            arguments = (*arguments, min(1.0, 2 * self._processes / max(1, self._waiting)))
        for _attempt in range(self._processes + 1):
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
                    self._remove(worker)
            else:
                self._idle.append(worker)
                return reply
        return Refusal("thinker_stopped")

    def _start(self) -> Worker:
        """Start a plain child process: unlike `multiprocessing`, it needs nothing of the terminal that the app has."""
        paths = os.pathsep.join([*filter(None, sys.path), str(Path(__file__).parents[3])])
        worker = subprocess.Popen(
            [sys.executable, "-P", "-m", "zv.bots.pool.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1"},
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        self.workers.append(worker)
        if hasattr(os, "setpriority"):
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, worker.pid, os.getpriority(os.PRIO_PROCESS, 0) + self._niceness)
        return worker

    def _remove(self, worker: Worker) -> None:
        with self._lock:
            self.workers.remove(worker)
        with suppress(OSError), worker:
            worker.kill()
