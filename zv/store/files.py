"""Where files live, and how one is written without ever being half there."""

import os
import tempfile
from pathlib import Path

from zv.game.refusal import Refusal
from zv.words.paths import typed_path


def data_folder() -> Path:
    """The folder of the database, the certificate and the logins."""
    return _home() or _platform_folder("user_data_path")


def settings_folder() -> Path:
    return _home() or _platform_folder("user_config_path")


def write_whole(path: Path, data: bytes, *, private: bool = False) -> None:
    """Replace a file in one step, making its folder if need be. Only its owner can read a `private` file."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
        draft = Path(name)
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(handle)
            draft.chmod(0o600 if private else 0o644)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal("cannot_write", path=str(path), cause=error.strerror) from None


def _home() -> Path | None:
    home = os.environ.get("ZV_HOME", "").strip()
    return typed_path(home) if home else None


def _platform_folder(kind: str) -> Path:
    import platformdirs

    folder: Path = getattr(platformdirs, kind)("zv", appauthor=False)
    return folder
