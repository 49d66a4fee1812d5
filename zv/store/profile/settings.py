"""The player's settings, in a JSON file that may be edited by hand."""

import json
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
from zv.words.plain import clean_name

VERSION = 1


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
    rules: Rules = Rules()
    """The game that was chosen last."""
    house_rules: dict[str, Rules] = {}


class SettingsFile:
    """Reads whatever is sound in the file. What is not is reported in `trouble`, and copied before any write."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "settings.json"
        self.now, _, self.trouble = self._read()

    def change(self, **changes: object) -> Refusal | None:
        """Apply changes and save them, leaving all else in the file as it is. Gives what the player should be told."""
        self.now = replace(self.now, **changes)
        _, stored, trouble = self._read()
        if trouble and trouble.code in ("settings_too_new", "cannot_read"):
            return trouble
        try:
            copy = self._copy_aside() if trouble else None
            stored |= {"version": VERSION, **msgspec.to_builtins(changes)}
            write_atomically(self.path, json.dumps(stored, indent=2).encode() + b"\n")
        except Refusal as refusal:
            return refusal
        return Refusal("settings_copied", path=str(copy)) if copy else None

    def _read(self) -> tuple[Settings, dict[str, Any], Refusal | None]:
        """The settings, the keys to keep in the file, and what is wrong with it."""
        path = str(self.path)
        try:
            stored = read_json(self.path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return Settings(), {}, None
        except OSError as error:
            return Settings(), {}, Refusal("cannot_read", path=path, cause=error.strerror)
        except Refusal as refusal:
            return Settings(), {}, Refusal("settings_damaged", path=path, line=refusal.details.get("line", 1))
        if not isinstance(stored, dict):
            return Settings(), {}, Refusal("settings_damaged", path=path, line=1)

        sound = {}
        wrong: list[str] = []
        for field in fields(Settings):
            if field.name in stored:
                try:
                    sound[field.name] = _read_value(field.name, stored[field.name], field.type, wrong)
                except (Refusal, msgspec.ValidationError, UnicodeError):
                    wrong.append(field.name)
        trouble = Refusal("settings_wrong", path=path, keys=", ".join(wrong)) if wrong else None
        version = stored.get("version", VERSION)
        if isinstance(version, int) and version > VERSION:
            trouble = Refusal("settings_too_new", path=path)
        kept = {key: value for key, value in stored.items() if key not in wrong}
        if "house_rules" in sound:
            kept["house_rules"] = {name: write_rules(rules) for name, rules in sound["house_rules"].items()}
        return Settings(**sound), kept, trouble

    def _copy_aside(self) -> Path:
        names = (self.path.with_name(f"settings.damaged-{number}.json") for number in count(1))
        copy = next(path for path in names if not path.exists())
        write_atomically(copy, self.path.read_bytes())
        return copy


def _read_value(key: str, value: object, kind: Any, wrong: list[str]) -> Any:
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
