"""Where on the page each action of a display goes. One that is not known here gets a button with its label."""

from typing import NamedTuple

from zv.controller.display import Action, Display, Grid

_TOP = ("sheet", "chat", "help", "menu")
_ON_FELT = ("last_trick", "gone")
_STEPS = ("first", "previous_round", "previous_trick", "previous", "forward", "next_trick", "next_round", "last")
_WITH_ICON = ("hint", "take_back", "nudge", "standings", "review", "account", "to_lobby", "view", "retry", "play_on")
ICONS = frozenset({*_TOP, *_ON_FELT, *_STEPS, *_WITH_ICON, "back"})
"""`templates/art.svg` draws these."""


class MenuRow(NamedTuple):
    action: Action
    deed: Action | None
    """What is done with the choice that `action` makes."""
    beside: tuple[Action, ...]


class Controls(NamedTuple):
    back: Action | None
    top: tuple[Action, ...]
    on_felt: tuple[Action, ...]
    steps: tuple[Action, ...]
    filters: tuple[Action, ...]
    forms: tuple[Action, ...]
    menu: tuple[MenuRow, ...]
    for_rows: tuple[Action, ...]
    """Of grids."""
    answer: Action | None
    main: Action | None
    """The one large button."""
    tools: tuple[Action, ...]
    enter: Action | None
    """What Enter does, unless there is an answer to give."""


def controls_of(display: Display) -> Controls:
    left = {action.id: action for action in display.actions}

    def take(*ids: str) -> tuple[Action, ...]:
        return tuple([left.pop(id) for id in ids if id in left])

    def one(id: str) -> Action | None:
        return left.pop(id, None)

    at_table = display.scene is not None
    top, back = take(*_TOP), one("back")
    on_felt, steps = (take(*_ON_FELT), take(*_STEPS)) if at_table else ((), ())
    answer, enter = one("answer") if at_table else None, one("next")
    forms = take(*[id for id, action in left.items() if action.fields])
    if forms and back:
        one("close")  # Under a field, it would look like one of the things to send.
    in_menu = list(take(*[id for id, action in left.items() if action.place == "menu"]))
    if display.where == "lobby" and in_menu and not enter:
        enter = in_menu.pop(0)  # In the dock its note can change without moving the rows.
    main = enter if enter and enter.label else None
    leads_to = [block.action for block in (*display.body, *display.aside) if isinstance(block, Grid)]
    for_rows = take(*leads_to, *[id for id, action in left.items() if action.place == "row"])
    menu = tuple(
        MenuRow(row, one(f"{row.id}:go"), tuple(action for action in for_rows if offers(action, row.id)))
        for row in in_menu
    )
    if not (enter or forms):
        plain = [row for row in in_menu if not row.options]
        enter = next((row for row in plain if row.id == display.proposed), plain[0] if plain else None)
    filters = take(*[id for id, action in left.items() if action.options])
    tools = tuple([action for action in left.values() if action.label])
    return Controls(back, top, on_felt, steps, filters, forms, menu, for_rows, answer, main, tools, enter)


def offers(action: Action, value: str) -> bool:
    return any(option.value == value for option in action.options)
