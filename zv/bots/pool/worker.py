"""The process in which a `Thinker` searches: pickled questions on standard input, replies on standard output."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

from zv.bots.base import answer, describe_error
from zv.bots.coach.coach import advise, judge
from zv.bots.coach.puzzles import daily_expert, puzzle
from zv.bots.coach.review import choices_to_review, luck
from zv.bots.search.expert import ExpertBot
from zv.game.refusal import Refusal

Question = tuple[str, tuple[Any, ...]]

_JOBS: dict[str, Callable[..., object]] = {
    "answer": lambda view, effort: answer(ExpertBot(effort), view),
    "advise": advise,
    "judge": judge,
    "choices_to_review": choices_to_review,
    "luck": luck,
    "puzzle": puzzle,
    "daily_expert": daily_expert,
}


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the whole process group; the parent decides.
    questions: SimpleQueue[Question] = SimpleQueue()
    threading.Thread(target=_listen, args=(questions,), daemon=True).start()
    while True:
        pickle.dump(_reply(*questions.get()), sys.stdout.buffer)
        sys.stdout.buffer.flush()


def _reply(job: str, arguments: tuple[Any, ...]) -> object:
    try:
        return _JOBS[job](*arguments)
    except Refusal as refusal:
        return refusal
    except Exception as error:  # A bad host can send a view that no game could give.
        return Refusal("thinker_failed", error=describe_error(error))


def _listen(questions: SimpleQueue[Question]) -> None:
    """Read questions until the pipe closes, as it does however the parent ends. Then exit, also in mid-search."""
    try:
        while True:
            questions.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
