"""A log on standard output that never makes its writer wait: not for Ctrl+S, a full pipe or a reader that is gone."""

import logging
import os
import sys
import threading
import time
from contextlib import suppress
from queue import Full, Queue

MOST_LINES = 10_000
"""How many lines can wait for the reader. Later ones are dropped."""
_LAST_SECONDS = 1.0
_REST_SECONDS = 0.05
"""The writer rests after each run of lines. Waking it for every card would slow a busy host down."""


class QueuedLog(logging.Handler):
    """While it is open, what the process would log to standard error waits in the same queue."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._lines: Queue[tuple[int, str] | None] = Queue(MOST_LINES)
        self._dropped = 0
        self._writer = threading.Thread(target=self._write, name="zv-log", daemon=True)

    def __enter__(self) -> "QueuedLog":
        self._writer.start()
        self._last_resort, logging.lastResort = logging.lastResort, self
        return self

    def __exit__(self, *_: object) -> None:
        logging.lastResort = self._last_resort
        with suppress(Full):
            self._lines.put(None, timeout=_LAST_SECONDS)
        self._writer.join(_LAST_SECONDS)

    def say(self, line: str, stream: int = 1) -> None:
        try:
            self._lines.put_nowait((stream, line))
        except Full:
            self._dropped += 1

    def emit(self, record: logging.LogRecord) -> None:
        self.say(self.format(record), stream=2)

    def _write(self) -> None:
        told = 0
        is_open = True
        while is_open:
            if self._lines.empty():
                time.sleep(_REST_SECONDS)
            entry = self._lines.get()
            is_open = entry is not None
            if entry:
                _write_line(*entry)
            if self._lines.empty() and (dropped := self._dropped - told):
                told += dropped
                _write_line(1, f"The log was not read for a while, so {dropped} lines were dropped.")


def _write_line(stream: int, line: str) -> None:
    """Write past Python's buffer, whose lock would hold up the exit. Only a Windows console needs that buffer."""
    with suppress(OSError, ValueError):
        if sys.platform == "win32":
            print(line, file=sys.stdout if stream == 1 else sys.stderr, flush=True)
            return
        data = f"{line}\n".encode(getattr(sys.stdout, "encoding", "utf-8"), errors="replace")
        while data:
            data = data[os.write(stream, data) :]
