"""Which files a data folder holds. Asking needs no SQLite, which someone who only joins can do without."""

import os
from contextlib import suppress
from pathlib import Path

from zv.game.refusal import Refusal

FILE_NAME = "zv.sqlite"


def certificate_path(folder: Path) -> Path:
    """One file holds the certificate and its private key."""
    return folder / "host.pem"


def database_path(folder: Path) -> Path:
    return folder / FILE_NAME


def has_database(folder: Path) -> bool:
    return os.path.exists(database_path(folder))  # noqa: PTH110  Path.exists raises for a folder that is off limits


def emptied(folder: Path) -> Refusal | None:
    """A warning if a folder that has hosted has a database of 0 bytes. SQLite takes that for a new one."""
    with suppress(OSError):
        if database_path(folder).stat().st_size == 0 and certificate_path(folder).exists():
            return Refusal("database_emptied", path=str(database_path(folder)))
    return None
