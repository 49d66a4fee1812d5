"""Dates as a list shows them."""

from datetime import datetime, time

from zv.words.language import _


def short_date(date: str | int | None) -> str:
    """Format a date that is given in ISO 8601, or in seconds since 1970. A day alone gets no time."""
    try:
        moment = datetime.fromtimestamp(date) if isinstance(date, int) else datetime.fromisoformat(date or "")
        return moment.astimezone().strftime("%Y-%m-%d" if moment.time() == time.min else "%Y-%m-%d %H:%M")
    except (ValueError, OverflowError, OSError):
        return _("no date")
