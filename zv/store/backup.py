"""A copy of all that makes a host that host: its database, its certificate, and its own user's tokens."""

import sqlite3
from contextlib import closing
from pathlib import Path

from zv.game.refusal import Refusal
from zv.store.certificate import certificate_path
from zv.store.database import database_path, explained, has_database, opened
from zv.store.files import write_whole


def back_up(folder: Path, target: Path) -> None:
    """The database comes last and in one step, so a folder that has it is a whole backup."""
    if not has_database(folder):
        raise Refusal("nothing_to_back_up", path=str(folder))
    with explained(target):
        if has_database(target) or certificate_path(target).exists():
            raise Refusal("backup_in_the_way", path=str(target))
        target.mkdir(parents=True, exist_ok=True)
        draft = database_path(target).with_suffix(".draft")
        try:
            draft.touch(0o600)
            with opened(folder) as db, explained(target), closing(sqlite3.connect(draft)) as copy:
                db.backup(copy)
            for file in (*folder.glob("keyring/*.json"), *folder.glob(certificate_path(folder).name)):
                write_whole(target / file.relative_to(folder), file.read_bytes(), private=True)
            draft.replace(database_path(target))
        finally:
            draft.unlink(missing_ok=True)
