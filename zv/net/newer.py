"""Reading a host that is newer than this client. A value that only it knows is skipped, or stands for a known one."""

from typing import Any, get_args

from zv.game.events import Event
from zv.game.refusal import Refusal
from zv.game.rules import PLAYERS, Rules, read_rules
from zv.game.state import Phase, Stage
from zv.net.messages import Presence, Right

_EVENTS = tuple(kind.__struct_config__.tag for kind in get_args(Event))
_RIGHTS = tuple(kind.__struct_config__.tag for kind in get_args(Right))


def skip_unknown_kinds(fields: dict[str, Any]) -> None:
    """Leave out the events and rights that this zv does not know, and list a table's unknown rules."""
    if "events" in fields:
        fields["events"] = [event for event in _maps(fields["events"]) if event.get("event") in _EVENTS]
    elif "may" in fields:
        fields["may"] = [right for right in _maps(fields["may"]) if right.get("type") in _RIGHTS]
    elif fields["type"] == "table":
        fields["unknown_rules"] = _drop_unknown_rules(fields)


def replace_unknown_values(fields: dict[str, Any]) -> None:
    """Replace the values that this zv does not know, in a message that did not decode as it was."""
    for part in (fields, *_maps([fields.get("view")]), *_maps(fields.get("tables"))):
        _drop_unknown_rules(part)
        _replace(part, "phase", Phase, "between")
        seats = _maps(part.get("seats"))
        _replace(part, "stage", Stage, "lobby" if "seats" in part and len(seats) not in PLAYERS else "playing")
        for seat in (*seats, *_maps(part.get("entrants"))):
            _replace(seat, "presence", Presence, "lost")
    for right in _maps(fields.get("may")):
        right.pop("level", None)


def _drop_unknown_rules(part: dict[str, Any]) -> list[str]:
    rules = part.get("rules")
    if type(rules) is not dict or _are_known(rules):
        return []
    unknown = [key for key, value in rules.items() if not _are_known({key: value})]
    part["rules"] = {key: value for key, value in rules.items() if key not in unknown}
    return [f"{key}={rules[key]}" for key in unknown if rules[key] is not None][: len(Rules.__struct_fields__)]


def _are_known(rules: dict[str, Any]) -> bool:
    try:
        read_rules(rules)
    except Refusal:
        return False
    return True


def _replace(part: dict[str, Any], key: str, known: Any, instead: str) -> None:
    if type(part.get(key)) is str and part[key] not in get_args(known):
        part[key] = instead


def _maps(items: object) -> list[dict[str, Any]]:
    return [item for item in items if type(item) is dict] if type(items) is list else []
