"""Paths as people type them."""

import os
from pathlib import Path


def typed_path(text: str) -> Path:
    """Make a path, with `~` for the home folder. `Path.expanduser` would raise on a user who does not exist."""
    return Path(os.path.expanduser(text))  # noqa: PTH111
