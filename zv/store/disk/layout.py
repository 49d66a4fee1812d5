"""The names of the files in a data folder. This needs no SQLite, which someone who only joins can do without."""

import os
from contextlib import suppress
from pathlib import Path

from zv.game.refusal import Refusal

DATABASE_NAME = "zv.sqlite"
SETTINGS_NAME = "settings.json"


def certificate_path(folder: Path) -> Path:
    return folder / "host.pem"


def database_path(folder: Path) -> Path:
    return folder / DATABASE_NAME


def has_database(folder: Path) -> bool:
    return os.path.exists(database_path(folder))  # noqa: PTH110  Path.exists raises for a folder that is off limits


def emptied_warning(folder: Path) -> Refusal | None:
    """Return a warning if a folder that has hosted has a database of 0 bytes, which SQLite takes for a new one."""
    with suppress(OSError):
        if database_path(folder).stat().st_size == 0 and certificate_path(folder).exists():
            return Refusal("database_emptied", path=str(database_path(folder)))
    return None
