"""Bots and the coach for an event loop that must never stall."""

import asyncio
import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from zv.bots.advice import Advice, Lesson
from zv.bots.base import answer
from zv.bots.loader import BUILT_IN, load_bot
from zv.game.cards import Card
from zv.game.record import Record
from zv.game.refusal import Refusal
from zv.game.view import View


class Thinker:
    """Rules of thumb answer at once. Search runs in `zv.bots.worker`, a process that starts when it is first needed."""

    def __init__(self) -> None:
        self._line = ThreadPoolExecutor(1, thread_name_prefix="zv-thinker")
        self._lock = threading.Lock()
        self._worker: subprocess.Popen[bytes] | None = None
        self._closed = False

    async def answer(self, level: str, view: View) -> int | Card:
        """The move of a built-in bot. A level may come from a peer or a file, so `module:Class` is refused."""
        if level not in BUILT_IN:
            raise Refusal("unknown_level", level=level[:40], known=", ".join(BUILT_IN))
        if level != "expert":
            return answer(load_bot(level), view)
        move: int | Card = await self._ask("answer", view)
        return move

    async def advise(self, view: View) -> Advice:
        """A hint for the seat whose turn it is."""
        advice: Advice = await self._ask("advise", view)
        return advice

    async def review(self, record: Record, seat: int) -> list[Lesson]:
        """The seat's three costliest decisions at most, the costliest first."""
        lessons: list[Lesson] = await self._ask("review", record, seat)
        return lessons

    def close(self) -> None:
        """Stop the worker. Whoever still waits for it is refused."""
        with self._lock:
            self._closed = True
            if self._worker:
                self._worker.kill()
        self._line.submit(self._bury_worker).result()

    async def _ask(self, job: str, *arguments: object) -> Any:
        request = pickle.dumps((job, arguments))
        reply = await asyncio.wrap_future(self._line.submit(self._exchange, request))
        if isinstance(reply, Refusal):
            raise reply
        return reply

    def _exchange(self, request: bytes) -> object:
        """One question and its reply. A worker that has died is replaced, and asked again."""
        for _attempt in range(2):
            try:
                with self._lock:
                    if self._closed:
                        break
                    worker = self._worker = self._worker or _start_worker()
                assert worker.stdin and worker.stdout
                worker.stdin.write(request)
                worker.stdin.flush()
                return pickle.load(worker.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                self._bury_worker()
        raise Refusal("thinker_stopped")

    def _bury_worker(self) -> None:
        with self._lock:
            worker, self._worker = self._worker, None
        if worker:
            with suppress(OSError), worker:
                worker.kill()


def _start_worker() -> subprocess.Popen[bytes]:
    """A plain child process: unlike `multiprocessing`, it needs nothing of the terminal that the app has taken over."""
    worker = subprocess.Popen(
        [sys.executable, "-P", "-m", "zv.bots.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )
    if hasattr(os, "setpriority"):
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, worker.pid, os.getpriority(os.PRIO_PROCESS, 0) + 10)
    return worker
