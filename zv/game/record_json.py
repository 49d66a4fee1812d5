"""The record's JSON form: written one way, and read however an editor spelt it."""

import json
from typing import Any, TypeVar

import msgspec

from zv.game.cards import Card
from zv.game.record import Record, RecordedRound, SeatOccupancy
from zv.game.refusal import Refusal, located
from zv.game.rules import MOST_ROUNDS, read_rules, write_rules

FORMAT = "zv-game"
VERSION = 1
MOST_BYTES = 2_000_000
"""This is ample for 100 rounds with a card to a line, in UTF-16."""

T = TypeVar("T")


def record_to_dict(record: Record) -> dict[str, Any]:
    fields: dict[str, Any] = msgspec.to_builtins(record, enc_hook=str)
    optional = {key: fields[key] for key in ("id", "date", "last_round", "spells", "practice") if fields[key]}
    return {
        "format": FORMAT,
        "version": VERSION,
        "rules": write_rules(record.rules),
        "players": fields["players"],
        **optional,
        "rounds": fields["rounds"],
    }


def write_record(record: Record) -> bytes:
    """Write UTF-8 JSON, with a line for each key and for each round."""
    fields = record_to_dict(record)
    rounds = ",".join(f"\n  {json.dumps(recorded)}" for recorded in fields.pop("rounds"))
    head = "".join(f' "{key}": {json.dumps(value, ensure_ascii=False)},\n' for key, value in fields.items())
    return f'{{\n{head} "rounds": [{rounds}\n ]\n}}\n'.encode(errors="replace")


def read_record(data: bytes | str) -> Record:
    """Read a record, checking only its shape. Whether it keeps the rules shows when it is replayed."""
    if len(data) > MOST_BYTES:
        raise Refusal("record_too_large", most=MOST_BYTES)
    return record_from_dict(read_json(data))


def read_json(data: bytes | str) -> object:
    """Read JSON from text, or from bytes in Unicode. `zv.store.disk.text` decodes what other programs saved."""
    if not data.strip():
        raise Refusal("empty_file")
    try:
        return json.loads(data, object_pairs_hook=_without_repeats, parse_float=_whole_if_possible)
    except UnicodeDecodeError as error:
        raise Refusal("not_json", line=1, column=1, cause=error.reason) from None
    except json.JSONDecodeError as error:
        raise Refusal("not_json", line=error.lineno, column=error.colno, cause=error.msg) from None
    except (RecursionError, ValueError):
        raise Refusal("not_json", line=1, column=1, cause="too deep, or a number too long") from None


def record_from_dict(fields: object) -> Record:
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise Refusal("not_a_record")
    version = _field(fields, "version", int)
    if version > VERSION:
        raise Refusal("record_too_new", version=version, known=VERSION)
    if version < 1:
        raise Refusal("bad_field", field="version", expected="1")
    players = _field(fields, "players", tuple[str, ...])
    last_round = _field(fields, "last_round", int) if fields.get("last_round") is not None else None
    if last_round is not None and not 1 <= last_round <= MOST_ROUNDS:
        raise Refusal("bad_field", field="last_round", expected=f"1..{MOST_ROUNDS}")
    rounds = []
    for number, recorded in enumerate(_field(fields, "rounds", list[dict[str, Any]]), 1):
        with located(round=number):
            rounds.append(_read_round(recorded, players))
    return Record(
        rules=read_rules(_field(fields, "rules", dict[str, Any]) if fields.get("rules") is not None else {}),
        players=players,
        rounds=tuple(rounds),
        last_round=last_round,
        id=str(fields["id"]) if type(fields.get("id")) in (str, int) else None,
        date=_optional_field(fields, "date", str),
        occupancies=tuple(
            s for s in _optional_field(fields, "spells", tuple[SeatOccupancy, ...]) or () if 0 <= s.seat < len(players)
        ),
        practice=_optional_field(fields, "practice", int),
    )


def _read_round(fields: dict[str, Any], players: tuple[str, ...]) -> RecordedRound:
    hands, tricks = [], []
    for seat, hand in enumerate(_field(fields, "hands", list[list[str]])):
        with located(hand=seat, player=players[seat] if seat < len(players) else None):
            hands.append(tuple(map(Card, hand)))
    for number, trick in enumerate(_field(fields, "tricks", list[list[str]]), 1):
        with located(trick=number):
            tricks.append(tuple(map(Card, trick)))
    return RecordedRound(
        dealer=_field(fields, "dealer", int),
        blessing=Card(_field(fields, "blessing", str)),
        curse=Card(_field(fields, "curse", str)),
        hands=tuple(hands),
        bids=_field(fields, "bids", tuple[int, ...]),
        tricks=tuple(tricks),
    )


def _field(fields: dict[str, Any], key: str, kind: type[T]) -> T:
    if key not in fields:
        raise Refusal("missing_field", field=key)
    try:
        return msgspec.convert(fields[key], kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal("bad_field", field=key, expected=str(error).replace("`$", f"`{key}")) from None


def _optional_field(fields: dict[str, Any], key: str, kind: type[T]) -> T | None:
    """Read a key that any writer may add. A value of another shape is someone else's, and is skipped."""
    try:
        return _field(fields, key, kind)
    except Refusal:
        return None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields and fields[key] != value:
            raise Refusal("repeated_key", field=key[:40])
        fields[key] = value
    return fields


def _whole_if_possible(text: str) -> int | float:
    number = float(text)
    return int(number) if number.is_integer() else number
