"""A connection that the other end resets is no fault of ours, but on Windows asyncio logs it with a traceback."""

import logging
import traceback

_WINDOWS_RESETS = 59, 64, 10057
"""An unexpected network error, a network name that is gone, and a socket that is not connected."""


def is_reset(error: BaseException | None) -> bool:
    return isinstance(error, ConnectionError) or getattr(error, "winerror", None) in _WINDOWS_RESETS


def hush_resets() -> None:
    """Keep out of the log the resets that asyncio meets as it accepts or closes a connection (CPython issue 93821)."""
    logging.getLogger("asyncio").addFilter(_is_worth_logging)


def _is_worth_logging(record: logging.LogRecord) -> bool:
    _kind, error, trace = record.exc_info or (None, None, None)
    modules = (frame.f_globals.get("__name__", "") for frame, _line in traceback.walk_tb(trace))
    return not (is_reset(error) and all(module.startswith("asyncio.") for module in modules))
