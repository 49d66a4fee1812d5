"""What a front end is given to draw. Every text is plain, and in the reader's language."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from zv.controller.display.faces import Face
from zv.controller.display.figures import CostGraph, EmptyState, NameList, Podium, ReviewedPosition, ScoreSheet, Tracker
from zv.controller.display.scene import Scene
from zv.controller.text.lines import Line, LineKind
from zv.words.language import _
from zv.words.plain import MOST_NAME

Value = str | int
Labels = Mapping[Any, str] | Iterable[int]  # values with their labels, or plain numbers
Where = Literal[
    "start", "lobby", "page", "help", "dialog", "chat", "game", "lesson", "replay", "overlay", "round", "final"
]
"""What kind of display it is.

- start, lobby, page, help, dialog: a menu, a form or a list.
- chat: a line to type in, which leaves the page below it in sight.
- game, lesson, replay: a card table.
- overlay, round, final: something that lies over a card table.
"""
ActionGroup = Literal["menu", "tool", "top", "felt", "step", "row", "part", "call"]
"""Where an action stands. In a terminal, tool, top, felt and step are all keys in the footer.

- menu: a row of the page's menu.
- tool: a button beside the page or, with options, a filter above it.
- top, felt: a button in a phone's top bar, or in a corner of its table.
- step: a button of a replay. Steps come in pairs, back and then forward, from the smallest step to the largest.
- row: something to do with one row of a grid or menu. The option is the row's key or id.
- part: part of a grid, form or question, which draws it.
- call: an answer to the display's call, which draws it.
"""
ActionRole = Literal["", "main", "answer", "back", "quit", "close", "idle", "point"]
"""What an action means to a front end.

- main: Enter does it, unless there is an answer to give.
- answer: it answers the table's question, with a card or a number as its option.
- back: it leaves the page. close: a row of the menu that does the same. quit: it ends the app.
- point: it moves `Display.pointed` to its option. A display has it if it has a preview, or a sheet to write on.
- idle: it does nothing, and stands where the main action will come.
"""


class Option(Struct, frozen=True):
    value: Value
    label: str
    note: str = ""
    """It is shown while this option is chosen."""
    chance: float | None = None
    """The chance of making the bid, once the coach has given a hint, unless that bid is lost."""
    likely: bool = True
    """It is one of the few numbers that most players would choose from. A small screen shows the others on request."""


class Field(Struct, frozen=True):
    label: str
    value: str = ""
    holds: Literal["text", "secret", "number"] = "text"
    most: int = 200  # characters


class Action(Struct, frozen=True):
    """Something that this person may do now, by `Controller.do(id, option)`."""

    id: str
    label: str
    run: Callable[..., Any]
    """Gets the option, if there is one, and may be async. The controller keeps it from the front end."""
    group: ActionGroup = "menu"
    role: ActionRole = ""
    keys: str = ""
    """The terminal's keys, from `KEYS` in `tui/keys.py`, with spaces between them. The footer shows the first.

    If two actions of a display have the same key, the earlier one gets it.
    """
    icon: str = ""
    """The name of the phone's icon, from `web/templates/art.svg`."""
    rank: int = 0
    """The footer and the top bar sort by this: below 0 what is urgent, 1 to 6 side views, 7 to 9 help and ways out."""
    brief: str = ""
    """The footer's word, if that is not the label. Neighbours with the same word share it."""
    listed: bool = True
    """Whether the footer shows the key."""
    section: str = ""
    """The title of the panel in which a menu's row stands. See `panels_of`."""
    marked: bool | None = None
    """Of rows that exclude each other, whether this is the one that holds."""
    value: str = ""
    """A text that stands beside the label. On a button, it counts what is new there."""
    note: str = ""
    kind: LineKind = "plain"
    options: tuple[Option, ...] = ()
    chosen: Value | None = None
    """The option that holds now, or that is proposed."""
    applied_by: str = ""
    """The id of the action for which this one only makes a choice, as a bot's level is for adding a bot."""
    fields: tuple[Field, ...] = ()
    """With fields, the option is a text for each."""
    warning: str = ""
    """With a warning, the controller asks before it goes ahead. Give one for what cannot be undone."""
    guarded: bool = False
    """A reflex or a held key must not do this."""
    closes_menu: bool = False
    """The menu that offers this action closes, with True, once it has succeeded."""
    moment: str = ""
    """With a moment of its own, it means the same on any page for as long as that lasts, even across a restart."""

    @property
    def chosen_label(self) -> str:
        return next((one.label for one in self.options if one.value == self.chosen), str(self.chosen))


class Call(Struct, frozen=True):
    """What a table needs from the person, or has to tell them. It shows on whichever page is in front."""

    about: str
    """It changes when there is something new to tell, and not while a clock counts down."""
    lines: tuple[Line, ...]
    actions: tuple[Action, ...] = ()
    """The controller moves these to the display's own."""
    waits_for: str = ""
    """If others wait for the person, this identifies what for."""


class Text(Struct, frozen=True):
    lines: tuple[Line, ...]


class LogBlock(Struct, frozen=True):
    """The latest lines of a log. Where room is short, the oldest are left out."""

    lines: tuple[Line, ...]


class Fact(Struct, frozen=True):
    """A label with its value."""

    label: str
    text: str
    kind: LineKind = "plain"


class Headline(Struct, frozen=True):
    """Large text on the felt. A festive one gets confetti."""

    lines: tuple[Line, ...]
    festive: bool = False


class FactList(Struct, frozen=True):
    facts: tuple[Fact, ...]
    stands_out: bool = False


class Column(Struct, frozen=True):
    title: str
    numeric: bool = True
    sorts: str = ""
    """The option of the grid's `sorter` that sorts by this column."""
    sorted: bool = False
    spare: int = 0
    """Where room is short, a column above 0 may be left out, the highest first."""


class Row(Struct, frozen=True):
    cells: tuple[Line, ...]
    key: str = ""
    own: bool = False
    """The row is about the reader."""
    note: str = ""
    """It is shown while the row is pointed at."""


class Grid(Struct, frozen=True):
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    action: str = ""
    """The id of the action that a row leads to, with the row's key for an option."""
    long: bool = False
    """The grid may have more rows than fit. In a main panel it scrolls; beside those, its last rows are left out."""
    sorter: str = ""
    """The id of the action that sorts it. Choosing a column's title does that."""


class Series(Struct, frozen=True):
    label: str
    values: tuple[float, ...]
    seat: int = 0


class Chart(Struct, frozen=True):
    """A line chart. Each series has two values or more. Its panel's title says what it shows."""

    series: tuple[Series, ...]
    first: int = 1
    """The number of the first value."""
    numbered: bool = True
    """Whether those numbers mean anything to the reader, as a round's does."""
    leaders: tuple[int, ...] = ()
    """The `seat` of each series that leads. Only their names are gold."""


class Cards(Struct, frozen=True):
    faces: tuple[Face, ...]
    note: str = ""


class Chair(Struct, frozen=True):
    name: str
    """It is empty while nobody sits there."""
    note: str
    own: bool = False


class Chairs(Struct, frozen=True):
    """The seats of a table, in its lobby."""

    chairs: tuple[Chair, ...]
    lines: tuple[Line, ...] = ()
    """What lies on the table: the game, and its rules in short."""
    action: str = ""
    """The id of the action that a chair leads to, if that offers the chair's index as text."""


class DrawnTable(Struct, frozen=True):
    title: str
    names: tuple[Line, ...]
    own: bool = False
    """The reader sits at this table."""


class Seating(Struct, frozen=True):
    """Who sits at which table of a tournament."""

    tables: tuple[DrawnTable, ...]


class LoneTrick(Struct, frozen=True):
    """One trick on the felt, without the rest of the table."""

    scene: Scene


class QrCode(Struct, frozen=True):
    url: str


class Download(Struct, frozen=True):
    """A file for a person whose device is not the machine that the controller runs on."""

    name: str
    text: str


Block = (
    Text | LogBlock | Headline | FactList | Grid | Chart | Cards | Chairs | Seating | LoneTrick | QrCode | Download
    | ScoreSheet | Podium | ReviewedPosition | CostGraph | NameList | EmptyState
)  # fmt: skip


class Panel(Struct, frozen=True):
    """A titled part of a page."""

    title: str
    blocks: tuple[Block, ...] = ()
    action: str = ""
    """The id of the action that the panel as a whole leads to. A tool that stands here needs no other button."""
    optional: bool = False
    """It is left out where room is short."""


class Display(Struct, frozen=True, kw_only=True):
    """All that one page shows at one moment."""

    where: Where
    title: str
    actions: tuple[Action, ...] = ()
    head: tuple[Block, ...] = ()
    """These blocks stand across the top, without a frame."""
    body: tuple[Block | Panel, ...] = ()
    """The main panels, with the menu below them."""
    aside: tuple[Block | Panel, ...] = ()
    """These stand beside the main panels where there is room, and else in tabs or below them."""
    tracker: Tracker | None = None
    """It stands beside the scene, while the person has it open."""
    scene: Scene | None = None
    proposed: str = ""
    """The row of the menu or grid to start at, if not the first."""
    insists: bool = False
    """No row is proposed, so that an Enter that was typed ahead answers nothing."""
    question: str = ""
    """The question that the answer action answers. It is empty when a card is asked for."""
    advised: bool = False
    """The chosen answer is one that the person asked the coach for."""
    sent: Value | None = None
    """The answer that the person has given, while it is on its way to the host."""
    prompt: tuple[Line, ...] = ()
    """What to tell the person now, the most important first."""
    log: tuple[Line, ...] = ()
    moment: str = ""
    """It changes whenever the same action would come to mean something else."""
    page: int = 0
    """The page's id. The controller fills in this and all below."""
    pointed: str = ""
    """Where the cursor is: the key of a row or of a sheet's cell, or the id of a menu's row."""
    preview: tuple[Panel, ...] | None = None
    """These are about the row that is pointed at, and come before the aside. It is None on a page that has none."""
    notice: Line | None = None
    """How the last action went. It goes by itself."""
    call: Call | None = None
    whereabouts: str = ""
    """Where a tournament is, and the reader in it: `Game 2 of 3, table 1`. It stands on each of its pages."""

    def action(self, id: str) -> Action | None:
        return next((action for action in self.actions if action.id == id), None)

    def with_role(self, role: ActionRole) -> Action | None:
        return next((action for action in self.actions if action.role == role), None)


def do_nothing() -> None:
    pass


def name_field(value: str = "", label: str = "") -> Field:
    return Field(label or _("Name"), value, most=MOST_NAME)


def main_action(label: str, run: Callable[[], object], **details: Any) -> Action:
    return Action("next", label, run, "tool", "main", **details)


def back_action(label: str, run: Callable[[], object]) -> Action:
    return Action("back", label, run, "tool", "back", keys="escape", icon="back", rank=9)


def section(title: str, *actions: Action) -> list[Action]:
    """Put rows of a menu in the panel with this title."""
    return [replace(action, section=title) for action in actions]


def row_actions(
    id: str, label: str, run: Callable[[str], object], rows: Iterable[str], group: ActionGroup = "part", **details: Any
) -> tuple[Action, ...]:
    """One action for the rows with these keys, or none if there are no rows. `run` gets the key."""
    offered = tuple(Option(row, "") for row in rows)
    return (Action(id, label, run, group, options=offered, **details),) if offered else ()


def text(*sentences: str, kind: LineKind = "plain") -> Text:
    return Text(tuple(Line(sentence, kind) for sentence in sentences if sentence))


def cells(*values: object, kind: LineKind = "plain") -> tuple[Line, ...]:
    return tuple(value if isinstance(value, Line) else Line(str(value), kind) for value in values)


def options(labels: Labels) -> tuple[Option, ...]:
    if isinstance(labels, Mapping):
        return tuple(Option(value, label) for value, label in labels.items())
    return tuple(Option(number, str(number)) for number in labels)


def selector(
    id: str, label: str, change: Callable[[Any], object], values: Labels, chosen: Value, **details: Any
) -> Action:
    """An action that chooses one of several values. `change` gets the value."""
    return Action(id, label, change, options=options(values), chosen=chosen, **details)


def switch(id: str, label: str, on: bool, change: Callable[[bool], object], note: str = "", keys: str = "") -> Action:
    both = {"off": _("off"), "on": _("on")}
    return selector(id, label, lambda value: change(value == "on"), both, "on" if on else "off", note=note, keys=keys)
