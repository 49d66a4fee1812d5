"""Stopping a command that runs until it is told to."""

import asyncio
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def on_stop(callback: Callable[[], object], within: float | None = None) -> Iterator[None]:
    """Call back on the running loop at Ctrl+C, SIGTERM or a closed terminal. What `nohup` ignores stays ignored.

    A process that has not ended `within` this many seconds of the signal ends then, whatever it waits for.
    """
    loop = asyncio.get_running_loop()

    def stop() -> None:
        if within:
            last_resort = threading.Timer(within, os._exit, [1])
            last_resort.daemon = True
            last_resort.start()
        callback()

    known = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
    numbers = [number for number in known if number.name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.getsignal(number) for number in numbers}
    for number in numbers:
        try:
            loop.add_signal_handler(number, stop)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
