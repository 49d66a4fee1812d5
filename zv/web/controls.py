"""Where on the page each action of a display goes. One that is not known here gets a button with its label."""

from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from zv.controller.display.display import Display, Field, Grid, Option, Value

_TOP = ("sheet", "chat", "help", "menu")
_ON_FELT = ("last_trick", "gone")
_STEPS = ("first", "previous_round", "previous_trick", "previous", "forward", "next_trick", "next_round", "last")
_WITH_ICON = ("hint", "take_back", "nudge", "standings", "review", "account", "to_lobby", "view", "retry", "play_on")
ICONS = frozenset({*_TOP, *_ON_FELT, *_STEPS, *_WITH_ICON, "back"})
"""`templates/art.svg` draws these."""


class Offer(NamedTuple):
    """An action without the means to run it, so that pages can share what is made of it."""

    id: str
    label: str
    place: str
    value: str
    note: str
    kind: str
    options: tuple[Option, ...]
    chosen: Value | None
    fields: tuple[Field, ...]
    warning: str
    guarded: bool


_offer = attrgetter(*Offer._fields)


class MenuRow(NamedTuple):
    action: Offer
    deed: Offer | None
    """What is done with the choice that `action` makes."""
    beside: tuple[Offer, ...]


class Controls(NamedTuple):
    back: Offer | None
    top: tuple[Offer, ...]
    on_felt: tuple[Offer, ...]
    steps: tuple[Offer, ...]
    filters: tuple[Offer, ...]
    forms: tuple[Offer, ...]
    menu: tuple[MenuRow, ...]
    for_rows: tuple[Offer, ...]
    """Of grids."""
    answer: Offer | None
    main: Offer | None
    """The one large button."""
    tools: tuple[Offer, ...]
    enter: Offer | None
    """What Enter does, unless there is an answer to give."""


def controls_of(display: Display) -> Controls:
    leads_to = tuple([block.action for block in (*display.body, *display.aside) if isinstance(block, Grid)])
    return _arranged(
        tuple(map(_offer, display.actions)), display.where, bool(display.scene), leads_to, display.proposed
    )


@lru_cache(maxsize=256)
def _arranged(
    actions: tuple[tuple[Any, ...], ...], where: str, at_table: bool, leads_to: tuple[str, ...], proposed: str
) -> Controls:
    left = {action.id: action for action in map(Offer._make, actions)}

    def take(*ids: str) -> tuple[Offer, ...]:
        return tuple([left.pop(id) for id in ids if id in left])

    def one(id: str) -> Offer | None:
        return left.pop(id, None)

    top, back = take(*_TOP), one("back")
    on_felt, steps = (take(*_ON_FELT), take(*_STEPS)) if at_table else ((), ())
    answer, enter = one("answer") if at_table else None, one("next")
    forms = take(*[id for id, action in left.items() if action.fields])
    if forms and back:
        one("close")  # Under a field, it would look like one of the things to send.
    in_menu = list(take(*[id for id, action in left.items() if action.place == "menu"]))
    if where == "lobby" and in_menu and not enter:
        enter = in_menu.pop(0)  # In the dock its note can change without moving the rows.
    main = enter if enter and enter.label else None
    for_rows = take(*leads_to, *[id for id, action in left.items() if action.place == "row"])
    menu = tuple(
        MenuRow(row, one(f"{row.id}:go"), tuple(action for action in for_rows if offers(action, row.id)))
        for row in in_menu
    )
    if not (enter or forms):
        plain = [row for row in in_menu if not row.options]
        enter = next((row for row in plain if row.id == proposed), plain[0] if plain else None)
    filters = take(*[id for id, action in left.items() if action.options])
    tools = tuple([action for action in left.values() if action.label])
    return Controls(back, top, on_felt, steps, filters, forms, menu, for_rows, answer, main, tools, enter)


def offers(action: Offer, value: str) -> bool:
    return any(option.value == value for option in action.options)
