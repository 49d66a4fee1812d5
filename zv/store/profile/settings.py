"""The player's settings, in a JSON file that may be edited by hand."""

import json
from abc import ABC, abstractmethod
from collections import deque
from itertools import count
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import fields, replace

from zv.game.levels import Level
from zv.game.record_json import read_json
from zv.game.refusal import Refusal
from zv.game.rules import Rules, read_rules, write_rules
from zv.store.disk.files import write_atomically
from zv.store.disk.json_file import VersionedFile
from zv.store.disk.layout import SETTINGS_NAME
from zv.store.disk.text import decode
from zv.words.plain import clean_name

VERSION = 1
_PACES = {"slow": 1.4, "normal": 0.7, "fast": 0.3}


class Settings(Struct, frozen=True, kw_only=True):
    name: str | None = None
    language: Literal["en", "nl"] | None = None
    theme: Literal["dark", "light", "basic"] = "dark"
    four_colours: bool = False
    ascii: bool = False
    animations: bool = True
    bell: bool = True
    auto_play: bool = False
    phones: bool = False
    """Whether a table that this user hosts lets phones in."""
    hand_order: Literal["suit", "suit-high", "omens", "rank"] = "suit"
    bots: Annotated[int, Meta(ge=2, le=5)] = 3
    level: Level = "normal"
    bot_speed: Literal["slow", "normal", "fast"] = "normal"
    learned: bool = False
    """Whether the tutorial was played to its end."""
    tv_ranking: bool = False
    """Whether the big screen of a host that this user runs shows the ranking between games."""
    rules: Rules = Rules()
    """The game that was chosen last."""
    house_rules: dict[str, Rules] = {}
    last_room: str | None = None
    """The id of the table or tournament that a browser was in last."""

    @property
    def pace(self) -> float:
        """The seconds that a bot waits before its move. It is never 0, which would drop the screens' pauses too."""
        return _PACES[self.bot_speed]


class SettingsStore(ABC):
    """Settings that change at once in memory, and are saved afterwards, perhaps on another thread."""

    current: Settings
    fault: Refusal | None
    """What was wrong with the file when it was read."""

    def __init__(self) -> None:
        self._unsaved: deque[dict[str, object]] = deque()

    def apply(self, **changes: object) -> Refusal | None:
        """Change `current` without touching a file, or return why not."""
        self.current = replace(self.current, **changes)
        self._unsaved.append(changes)
        return None

    def save(self) -> Refusal | None:
        """Write what was applied since the last time. Return what the player should be told."""
        changes: dict[str, object] = {}
        while self._unsaved:
            changes |= self._unsaved.popleft()
        return self._write(changes) if changes else None

    def change(self, **changes: object) -> Refusal | None:
        return self.apply(**changes) or self.save()

    @abstractmethod
    def _write(self, changes: dict[str, object]) -> Refusal | None: ...


class _HandEditedFile(VersionedFile[Settings]):
    """A file that is read however an editor saved it, and written for a person to read."""

    def _decode(self, data: bytes) -> object:
        return read_json(data if data.isascii() else decode(data).text)  # zv writes ASCII, and starts without chardet.

    def _write(self, fields: dict[str, Any]) -> None:
        write_atomically(self.path, json.dumps(fields, indent=2).encode() + b"\n")


class SettingsFile(SettingsStore):
    """The app's settings file. Every sound key is read; a fault is told in `fault`, and copied before any write."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.path = folder / SETTINGS_NAME
        self._file = _HandEditedFile(self.path, Settings, VERSION)
        self.reload()

    def reload(self) -> None:
        self.current, _, self.fault = self._read()

    def _write(self, changes: dict[str, object]) -> Refusal | None:
        """Leave all else in the file as it is."""
        _, kept, fault = self._read()
        if fault and fault.code in ("settings_too_new", "cannot_read"):
            return fault
        try:
            copy = self._copy_aside() if fault else None
            self._file.write_fields(kept | stored_form(changes))
        except Refusal as refusal:
            return refusal
        return Refusal("settings_copied", path=str(copy)) if copy else None

    def _read(self) -> tuple[Settings, dict[str, Any], Refusal | None]:
        """Return the settings, the keys to keep in the file, and what is wrong with it."""
        path = str(self.path)
        try:
            stored = self._file.read_fields() or {}
        except ValueError:
            return Settings(), {}, Refusal("settings_damaged", path=path, line=1)
        except Refusal as refusal:
            damaged = Refusal("settings_damaged", path=path, line=refusal.details.get("line", 1))
            return Settings(), {}, refusal if refusal.code == "cannot_read" else damaged

        sound = {}
        wrong: list[str] = []
        for field in fields(Settings):
            if field.name in stored:
                try:
                    sound[field.name] = _read_value(field.name, stored[field.name], field.type, wrong)
                except (Refusal, msgspec.ValidationError, UnicodeError):
                    wrong.append(field.name)
        fault = Refusal("settings_wrong", path=path, keys=", ".join(wrong)) if wrong else None
        if self._file.is_newer(stored):
            fault = Refusal("settings_too_new", path=path)
        kept = {key: value for key, value in stored.items() if key not in wrong}
        if "house_rules" in sound:
            kept |= stored_form({"house_rules": sound["house_rules"]})
        return Settings(**sound), kept, fault

    def _copy_aside(self) -> Path:
        names = (self.path.with_name(f"settings.damaged-{number}.json") for number in count(1))
        copy = next(path for path in names if not path.exists())
        write_atomically(copy, self.path.read_bytes())
        return copy


def stored_form(settings: dict[str, Any]) -> dict[str, Any]:
    """Turn settings by key into JSON values. Rules go through `write_rules`, so that earlier releases can read them."""
    stored = dict(settings)
    if "rules" in stored:
        stored["rules"] = write_rules(stored["rules"])
    if "house_rules" in stored:
        stored["house_rules"] = {name: write_rules(rules) for name, rules in stored["house_rules"].items()}
    return stored


def _read_value(key: str, value: object, kind: Any, wrong: list[str]) -> Any:
    """Read one setting as a person may have typed it. A faulty set of house rules is left out, and added to `wrong`."""
    if key == "rules":
        return read_rules(msgspec.convert(value, dict[str, Any]))
    if key == "house_rules":
        games = {}
        for name, rules in msgspec.convert(value, dict[str, Any]).items():
            try:
                games[clean_name(name)] = read_rules(msgspec.convert(rules, dict[str, Any]))
            except (Refusal, msgspec.ValidationError):
                wrong.append(f"house_rules.{name}")
        return games
    if key == "name":
        return None if value is None else clean_name(msgspec.convert(value, str))
    return msgspec.convert(value.strip().lower() if isinstance(value, str) else value, kind, strict=False)
