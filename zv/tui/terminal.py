"""The terminal itself: whether there is one, and what happens when its window is closed."""

import asyncio
import io
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from zv.game.refusal import Refusal


def is_terminal(stream: TextIO | None) -> bool:
    if stream is None or not stream.isatty():
        return False
    if sys.platform == "win32":  # where `isatty` says yes to NUL too
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return True


@contextmanager
def terminal() -> Iterator[None]:
    """Check that there is a terminal, and prepare it for Textual.

    Enter this before importing Textual, which on Unix draws on `sys.__stderr__` and hangs once a write fails.
    """
    if not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        raise Refusal("no_terminal")
    # Textual draws only when something has changed, but at its usual 60 a second a change can wait 30 ms for its turn.
    os.environ.setdefault("TEXTUAL_FPS", "500")
    real = vars(sys)["__stderr__"]
    if sys.platform != "win32":
        screen = io.BufferedWriter(_HangingUpOutput(sys.stdout.fileno(), "w", closefd=False), 1 << 16)
        vars(sys)["__stderr__"] = io.TextIOWrapper(screen, sys.stdout.encoding, errors="replace")
    try:
        yield
    finally:
        vars(sys)["__stderr__"] = real


def stop_at_signals(stop: Callable[[], object]) -> None:
    """Call back on the running loop when the window closes, or the process is told to end."""
    loop = asyncio.get_running_loop()
    if sys.platform == "win32":
        for number in (signal.SIGBREAK, signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop))
    else:
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(number, stop)


class _HangingUpOutput(io.FileIO):
    """It takes a failed write for a closed window and sends SIGHUP, at which the app stops in good order."""

    _gone = False

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError:
            if not self._gone:
                self._gone = True
                os.kill(os.getpid(), signal.SIGHUP)
            return len(data)
