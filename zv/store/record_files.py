"""Game records as files."""

import re
from pathlib import Path

from zv.game.record import Record, final_state
from zv.game.record_json import MOST_BYTES, read_record, write_record
from zv.game.refusal import Refusal
from zv.store.files import write_whole


def load_record(path: Path) -> Record:
    """A record that keeps the rules. A refusal names the file."""
    try:
        with path.open("rb") as file:
            record = read_record(file.read(MOST_BYTES + 1))
        final_state(record)
    except OSError as error:
        raise Refusal("cannot_read", path=str(path), cause=error.strerror) from None
    except Refusal as refusal:
        refusal.details["file"] = str(path)
        raise
    return record


def save_record(record: Record, folder: Path) -> Path:
    """Write a record under a name made of its date and id, so that saving it again gives the same file."""
    parts = (re.sub(r"[^A-Za-z0-9-]", "", part)[:40] for part in ((record.date or "")[:10], record.id or "game"))
    path = folder / ("-".join(["zv", *filter(None, parts)]) + ".json")
    write_whole(path, write_record(record))
    return path
