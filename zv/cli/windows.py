"""Making a command on Windows behave as it does elsewhere."""

import errno
import io
import os
import signal
import sys
import time
from functools import cache

_WINDOW_CLOSED, _LOGGED_OFF, _SHUT_DOWN = 2, 5, 6
_GRACE_SECONDS = 5


@cache
def adapt() -> object:
    """Switch the streams to UTF-8 and watch the console. Return the console's handler, which the cache keeps alive."""
    if sys.platform != "win32":
        return None
    import ctypes

    if "PYTHONIOENCODING" not in os.environ:  # A file or pipe would get the local code page, which has no suits.
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper) and stream.encoding != "utf-8":
                stream.reconfigure(encoding="utf-8", errors="replace")
    handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(on_console_event)
    ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
    return handler


def on_console_event(event: int) -> bool:
    """Turn a closed window into SIGTERM. Windows ends the process when this returns, so wait for the clean stop."""
    if event not in (_WINDOW_CLOSED, _LOGGED_OFF, _SHUT_DOWN):
        return False
    signal.raise_signal(signal.SIGTERM)
    time.sleep(_GRACE_SECONDS)
    return True


def is_closed_pipe(error: OSError) -> bool:
    """Tell whether the reader of the output has gone, which Windows calls an invalid argument."""
    invalid = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return invalid or isinstance(error, BrokenPipeError)
