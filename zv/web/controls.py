"""Where on the page each action of a display goes. One without a special group or role gets a plain button."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from zv.controller.display.display import Action, Chairs, Display, Grid, Panel, Row
from zv.controller.display.figures import ScoreSheet
from zv.controller.display.panels import blocks_of


class MenuRow(NamedTuple):
    action: Action
    applied_by: Action | None
    beside: tuple[Action, ...]
    """What else can be done with this row."""


class Controls(NamedTuple):
    back: Action | None
    top: tuple[Action, ...]
    on_felt: tuple[Action, ...]
    steps: tuple[Action, ...]
    filters: tuple[Action, ...]
    forms: tuple[Action, ...]
    menu: tuple[MenuRow, ...]
    for_rows: tuple[Action, ...]
    """What can be done with the rows of a grid, or with chairs."""
    points: frozenset[str]
    """The keys of all that can be pointed at."""
    writes: Action | None
    """It writes a number on the score sheet, and gets a number pad."""
    answer: Action | None
    main: Action | None
    """The one large button."""
    tools: tuple[Action, ...]
    enter: Action | None
    """What Enter does, unless there is an answer to give."""
    for_call: tuple[Action, ...]


class _Claims(NamedTuple):
    """The ids of the actions that a display's blocks and panels draw themselves."""

    rows: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    panels: tuple[str, ...] = ()


def controls_of(display: Display) -> Controls:
    claims = _Claims() if display.scene else _claims_of(display)
    controls = _arranged(display.actions, display.where, bool(display.scene), claims, display.proposed)
    return controls._replace(enter=None) if display.insists else controls


def _claims_of(display: Display) -> _Claims:
    blocks = list(blocks_of(display))
    return _Claims(
        tuple([block.action for block in blocks if isinstance(block, Grid | Chairs)]),
        tuple([block.action for block in blocks if isinstance(block, ScoreSheet)]),
        tuple([part.action for part in (*display.body, *display.aside) if isinstance(part, Panel)]),
    )


@lru_cache(maxsize=256)  # most phones at a host are offered the same
def _arranged(actions: tuple[Action, ...], where: str, at_table: bool, claims: _Claims, proposed: str) -> Controls:
    left = {action.id: action for action in actions}

    def take(fits: Callable[[Action], object]) -> tuple[Action, ...]:
        return tuple([left.pop(id) for id, action in list(left.items()) if fits(action)])

    def take_role(role: str) -> Action | None:
        return next(iter(take(lambda action: action.role == role)), None)

    for_call = take(lambda action: action.group == "call")
    top = tuple(sorted(take(lambda action: action.group == "top"), key=lambda action: action.rank))
    on_felt = take(lambda action: at_table and action.group == "felt")
    pairs = take(lambda action: at_table and action.group == "step")
    steps = (*reversed(pairs[::2]), *pairs[1::2])  # the smallest steps stand in the middle
    answer = take_role("answer") if at_table else None
    back, enter, point = take_role("back"), take_role("main"), take_role("point")
    points = frozenset(str(option.value) for option in (point.options if point else ()))
    writes = next(iter(take(lambda action: action.id in claims.sheets)), None)
    forms = take(lambda action: action.fields)
    in_menu = list(take(lambda action: action.group == "menu"))
    if where == "lobby" and in_menu and not enter:
        enter = in_menu.pop(0)  # In the dock its note can change without moving the rows.
    main = enter if enter and enter.label else None
    for_rows = take(lambda action: action.id in claims.rows or action.group == "row")
    menu = tuple(
        MenuRow(row, left.pop(row.applied_by, None), tuple(action for action in for_rows if offers(action, row.id)))
        for row in in_menu
    )
    if not (enter or forms):
        plain = [row for row in in_menu if not row.options]
        enter = next((row for row in plain if row.id == proposed), plain[0] if plain else None)
    filters = take(lambda action: action.options)
    tools = take(lambda action: action.label and action.id not in claims.panels)
    return Controls(
        back, top, on_felt, steps, filters, forms, menu, for_rows, points, writes, answer, main, tools, enter, for_call
    )


def offers(action: Action, value: str) -> bool:
    return any(option.value == value for option in action.options)


def pointed_row(display: Display) -> Row | None:
    """The row of a list that the preview is about."""
    rows = (row for block in blocks_of(display) if isinstance(block, Grid) for row in block.rows)
    return next((row for row in rows if row.key == display.pointed), None) if display.preview else None
