"""The terminal itself: whether there is one, and what happens when its window is closed."""

import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from zv.game.refusal import Refusal


@contextmanager
def terminal() -> Iterator[None]:
    """Enter this before importing Textual, which on Unix draws on `sys.__stderr__` and hangs once a write fails."""
    in_browser = "TEXTUAL_DRIVER" in os.environ
    if not in_browser and not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise Refusal("no_terminal")
    # Textual draws only when something has changed, but at its usual 60 a second a change can wait 30 ms for its turn.
    os.environ.setdefault("TEXTUAL_FPS", "500")
    real = vars(sys)["__stderr__"]
    if not in_browser and sys.platform != "win32":
        screen = io.BufferedWriter(_Screen(sys.stdout.fileno(), "w", closefd=False), 1 << 16)
        vars(sys)["__stderr__"] = io.TextIOWrapper(screen, sys.stdout.encoding, errors="replace")
    try:
        yield
    finally:
        vars(sys)["__stderr__"] = real


class _Screen(io.FileIO):
    """Output that takes a failure as a closed window: it hangs up, which the app answers by saying its goodbyes."""

    _gone = False

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError:
            if not self._gone:
                self._gone = True
                os.kill(os.getpid(), signal.SIGHUP)
            return len(data)
