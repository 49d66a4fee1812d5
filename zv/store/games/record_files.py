"""Loading and saving game records as files."""

import re
from contextlib import suppress
from pathlib import Path

from zv.game.record import Record, final_state
from zv.game.record_json import MOST_BYTES, read_record, write_record
from zv.game.refusal import Refusal, located
from zv.store.disk.files import numbered, read_at_most, write_atomically
from zv.store.disk.text import decode
from zv.store.games.dates import local_day
from zv.store.games.duplicates import is_same_game


def load_record(path: Path, encoding: str | None = None) -> Record:
    """Read a record however it was saved, and check that it keeps the rules. A refusal names the file."""
    data = read_at_most(path, MOST_BYTES + 1)
    with located(file=str(path)):
        if len(data) > MOST_BYTES:
            raise Refusal("record_too_large", most=MOST_BYTES)
        decoded = decode(data, encoding)
        record = read_record(decoded.text)
        for name in (*record.players, *(occupancy.name for occupancy in record.occupancies)):
            decoded.check_name(name)
        final_state(record)
    return record


def save_record(record: Record, folder: Path) -> Path:
    """Write a record under a name made of its day and id, so that saving it again gives the same file."""
    parts = (re.sub(r"[^A-Za-z0-9-]", "", part)[:40] for part in (local_day(record.date) or "", record.id or "game"))
    stem = "-".join(["zv", *filter(None, parts)])
    paths = (folder / f"{name}.json" for name in numbered(stem))
    path = next(path for path in paths if not _holds_another_game(path, record))
    write_atomically(path, write_record(record))
    return path


def _holds_another_game(path: Path, record: Record) -> bool:
    with suppress(Refusal):
        there = read_record(decode(read_at_most(path, MOST_BYTES + 1), "utf-8").text)
        return bool(there.rounds) and not is_same_game(there, record)
    return False
