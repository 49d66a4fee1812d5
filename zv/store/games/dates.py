"""Reading dates as people and spreadsheets write them. One that cannot be read is never taken for today."""

import re
import time
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from zv.game.refusal import Refusal

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_DAY = 24 * 60 * 60
_MONTHS = ("jan", "feb", "mar|maa|mrt", "apr", "may|mei", "jun", "jul", "aug", "sep", "oct|okt", "nov", "dec")
_CLOCK = r"(?:[ t,]+(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d))?)?"
_SPELLINGS = (
    r"(?P<year>\d{4})[-/. ](?P<month>\d\d?)[-/. ](?P<day>\d\d?)",
    r"(?:[a-z]+[., ]+)?(?P<day>\d\d?)[-/. ]+(?P<month>\d\d?|[a-z]{3,9})[-/., ]+(?P<year>\d{4}|\d\d)",
    r"(?:[a-z]+[., ]+)?(?P<month>[a-z]{3,9})[. ]+(?P<day>\d\d?)[, ]+(?P<year>\d{4})",
)


def read_date(text: str | None) -> datetime | None:
    """Parse ISO 8601, or a date with the year last and so the day first. Without an offset it is local time."""
    text = unicodedata.normalize("NFKC", text or "").strip()
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    for spelling in _SPELLINGS:
        if found := re.fullmatch(spelling + _CLOCK, text.lower()):
            year = int(found["year"]) if len(found["year"]) == 4 else datetime.strptime(found["year"], "%y").year
            clock = [int(found[part] or 0) for part in ("hour", "minute", "second")]
            with suppress(ValueError):
                return datetime(year, _month(found["month"]), int(found["day"]), clock[0], clock[1], clock[2])
    return None


def check_date(text: str | None) -> None:
    """Refuse a date that cannot be when a game was played. A day's grace covers the time zones."""
    if not text or not text.strip():
        return
    moment = read_date(text)
    if moment is None:
        raise Refusal("bad_date", date=text[:40])
    if _epoch_seconds(moment) > time.time() + _DAY:
        raise Refusal("future_date", date=text[:40])


def timestamp(text: str | None) -> int:
    """Return when a game counts, in seconds since 1970: now without a date, and 0 if its date cannot be read."""
    if not text or not text.strip():
        return int(time.time())
    moment = read_date(text)
    return _epoch_seconds(moment) if moment else 0


def iso_date(played: int) -> str:
    """Write seconds since 1970 in local time and ISO 8601. Midnight is a day alone."""
    try:
        moment = datetime.fromtimestamp(played)
    except (OSError, OverflowError, ValueError):  # as in `_epoch_seconds`
        moment = (_EPOCH + timedelta(seconds=played)).replace(tzinfo=None)
    return moment.isoformat().removesuffix("T00:00:00")


def seconds_late(played: int) -> int:
    """Return how much later a game is rated than it is dated. One with only a day comes after that day's others."""
    with suppress(OSError, OverflowError, ValueError):
        if time.localtime(played)[3:6] == (0, 0, 0):
            return _DAY - 1
    return 0


def _epoch_seconds(moment: datetime) -> int:
    """Count the seconds since 1970. Windows knows no local time before that, so UTC stands in for it."""
    if moment.tzinfo is None:
        with suppress(OSError, OverflowError, ValueError):
            return int(moment.timestamp())
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - _EPOCH) // timedelta(seconds=1)


def local_day(text: str | None) -> str | None:
    """Return the day on this machine's calendar, in ISO 8601."""
    moment = read_date(text)
    if moment and moment.tzinfo:
        with suppress(OSError, OverflowError, ValueError):
            moment = moment.astimezone()
    return moment.date().isoformat() if moment else None


def _month(text: str) -> int:
    if text.isdecimal():
        return int(text)
    return next((number for number, starts in enumerate(_MONTHS, 1) if re.match(starts, text)), 0)
