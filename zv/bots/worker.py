"""The process in which a `Thinker` searches: pickled questions on standard input, replies on standard output."""

import os
import pickle
import signal
import sys
import threading
from importlib import import_module
from queue import SimpleQueue
from typing import Any

from zv.bots.base import answer
from zv.bots.loader import load_bot

Question = tuple[str, tuple[Any, ...]]


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the whole process group; the parent decides.
    if hasattr(os, "nice"):
        os.nice(10)
    questions: SimpleQueue[Question] = SimpleQueue()
    threading.Thread(target=_listen, args=(questions,), daemon=True).start()
    while True:
        job, arguments = questions.get()
        try:
            if job == "answer":
                reply = answer(load_bot("expert"), *arguments)
            else:
                reply = getattr(import_module("zv.bots.coach"), job)(*arguments)
        except Exception as error:
            reply = error  # type: ignore[assignment]
        pickle.dump(reply, sys.stdout.buffer)
        sys.stdout.buffer.flush()


def _listen(questions: SimpleQueue[Question]) -> None:
    """The pipe closes when the parent ends, however it ends. This process then goes too, also in mid-search."""
    try:
        while True:
            questions.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
