"""What a host keeps for the browsers that visit it: a folder each, for settings, a score pad and puzzles."""

import os
import shutil
from collections.abc import Container
from contextlib import suppress
from pathlib import Path

from msgspec.structs import asdict, replace

from zv.game.refusal import Refusal
from zv.store.disk.json_file import VersionedFile, owners_path
from zv.store.profile.settings import Settings, SettingsStore, stored_form

VERSION = 1
MOST_BROWSERS = 500
MOST_HOUSE_RULES = 20
DEFAULTS = Settings(theme="basic")
"""The basic theme takes its colours from the device."""


class BrowserSettings(SettingsStore):
    """One browser's settings and folder. Nothing is written until something is chosen."""

    def __init__(self, data: Path, browser: str, present: Container[str] = ()) -> None:
        """Load them. `browser` must be safe as a file name. The folders of those `present` are never removed."""
        super().__init__()
        self.folder = data / "browsers" / browser
        self._present = present
        self._file = VersionedFile(owners_path(self.folder / "settings"), Settings, VERSION)
        self.current = DEFAULTS
        self.fault = None
        try:
            self.current = self._file.load() or DEFAULTS
        except Refusal as refusal:
            self.fault = refusal
        with suppress(OSError):
            os.utime(self.folder)

    def apply(self, **changes: object) -> Refusal | None:
        changed = replace(self.current, **changes)
        if len(changed.house_rules) > MOST_HOUSE_RULES:
            return Refusal("web_too_many_house_rules", most=MOST_HOUSE_RULES)
        return None if changed == self.current else super().apply(**changes)

    def _write(self, changes: dict[str, object]) -> Refusal | None:
        is_new = not self.folder.exists()
        try:
            self._file.save(stored_form(asdict(self.current)))
        except Refusal as refusal:
            return refusal
        if is_new:
            self._remove_oldest_browsers()
        return None

    def _remove_oldest_browsers(self) -> None:
        with suppress(OSError):
            folders = sorted(self.folder.parent.iterdir(), key=lambda folder: folder.stat().st_mtime_ns)
            absent = [folder for folder in folders if folder != self.folder and folder.name not in self._present]
            for folder in absent[: max(0, len(folders) - MOST_BROWSERS)]:
                shutil.rmtree(folder, ignore_errors=True)
