"""What a front end is given to draw. Every text is plain, and in the reader's language."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from msgspec import Struct

from zv.controller.display.scene import Face, Scene
from zv.controller.text.lines import Line, LineKind
from zv.words.language import _

Value = str | int
Where = Literal[
    "start", "lobby", "page", "help", "dialog",
    "game", "lesson", "replay",
    "overlay", "round", "final",
]  # fmt: skip
"""The first five are menus, forms and lists. The next three show a table. The last three lie over one."""


class Option(Struct, frozen=True):
    value: Value
    label: str
    note: str = ""
    """Shown while this option is chosen."""
    chance: float | None = None
    """After a hint: the chance of making the bid."""


class Field(Struct, frozen=True):
    label: str
    value: str = ""
    holds: Literal["text", "secret", "number"] = "text"
    most: int = 200


@dataclass(frozen=True, slots=True)
class Action:
    """Something that this person may do now, by `Controller.do(id, option)`.

    Where the option of `x` is only a choice for a deed, as a bot's level is for adding one, that deed is `x:go`.
    """

    id: str
    label: str
    run: Callable[..., Any] = field(compare=False, repr=False)
    """The controller's own: a front end never calls it."""
    place: Literal["menu", "tool", "row", "part"] = "menu"
    """A row of the page's menu; a key or a button beside the page; something to do with one row of its grid or menu,
    whose key or id is the option; or part of its grid, form or question."""
    value: str = ""
    """Stands beside the label."""
    note: str = ""
    kind: LineKind = "plain"
    options: tuple[Option, ...] = ()
    chosen: Value | None = None
    """The option that holds now, or that is proposed."""
    fields: tuple[Field, ...] = ()
    """With these, the option is a text for each."""
    warning: str = ""
    """For what cannot be undone. The controller asks before it goes ahead."""
    guarded: bool = False
    """A reflex or a held key must not do this."""


class Text(Struct, frozen=True):
    lines: tuple[Line, ...]
    heading: str = ""


class LogBlock(Struct, frozen=True):
    """Where room is short, the last lines count most."""

    lines: tuple[Line, ...]


class Fact(Struct, frozen=True):
    label: str
    text: str
    kind: LineKind = "plain"


class Headline(Struct, frozen=True):
    lines: tuple[Line, ...]
    festive: bool = False
    podium: tuple[Fact, ...] = ()
    """Up to three names, the best first, each with what stands on its step."""


class FactList(Struct, frozen=True):
    facts: tuple[Fact, ...]
    stands_out: bool = False


class Column(Struct, frozen=True):
    title: str
    numeric: bool = True
    seat: int | None = None
    """Whose column it is, so that it can have the colour of their line in a chart."""


class Row(Struct, frozen=True):
    cells: tuple[Line, ...]
    key: str = ""
    own: bool = False
    """The reader's."""
    note: str = ""
    """Shown while the row is pointed at."""


class Grid(Struct, frozen=True):
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    totals: tuple[Line, ...] = ()
    caption: str = ""
    action: str = ""
    """The action that a row leads to, with its key for an option."""
    long: bool = False
    """It may have more rows than a screen."""


class Series(Struct, frozen=True):
    label: str
    values: tuple[float, ...]
    seat: int = 0


class Chart(Struct, frozen=True):
    """Two values or more for each series."""

    caption: str
    series: tuple[Series, ...]
    first: int = 1
    """The number of the first value."""


class Cards(Struct, frozen=True):
    faces: tuple[Face, ...]
    caption: str = ""
    note: str = ""


class Chair(Struct, frozen=True):
    name: str
    """Empty while nobody sits there."""
    note: str
    own: bool = False


class Chairs(Struct, frozen=True):
    """Around a table, before its game."""

    chairs: tuple[Chair, ...]


class LoneTrick(Struct, frozen=True):
    """A trick, alone."""

    scene: Scene


class QrCode(Struct, frozen=True):
    """To be shown as a QR code."""

    url: str


class Download(Struct, frozen=True):
    """A file for a person whose device is not the machine that the controller runs on."""

    name: str
    text: str


Block = Text | LogBlock | Headline | FactList | Grid | Chart | Cards | Chairs | LoneTrick | QrCode | Download


class Display(Struct, frozen=True, kw_only=True):
    """Three ids of actions have a fixed meaning: `next` is the sensible next thing, `back` and `menu` the way out."""

    where: Where
    title: str
    actions: tuple[Action, ...] = ()
    head: tuple[Block, ...] = ()
    body: tuple[Block, ...] = ()
    """Stands above the menu."""
    aside: tuple[Block, ...] = ()
    """Stands beside it where there is room, and else may wait below."""
    scene: Scene | None = None
    proposed: str = ""
    """The row of the menu or grid to start at, if not the first."""
    question: str = ""
    """What the action `answer` answers, unless that is a card."""
    advised: bool = False
    """The chosen answer is one that the person asked the coach for."""
    prompt: tuple[Line, ...] = ()
    """What to tell the person now, the most important first."""
    log: tuple[Line, ...] = ()
    moment: str = ""
    """Changes whenever the same action would come to mean something else."""
    page: int = 0
    """Which page this is. The controller fills in this and the next two."""
    notice: Line | None = None
    """How the last action went. It goes by itself."""
    banner: str = ""
    """What a table has to tell someone who is looking at another page."""

    def action(self, id: str) -> Action | None:
        return next((action for action in self.actions if action.id == id), None)


def text(*sentences: str, kind: LineKind = "plain", heading: str = "") -> Text:
    return Text(tuple(Line(sentence, kind) for sentence in sentences if sentence), heading)


def cells(*values: object, kind: LineKind = "plain") -> tuple[Line, ...]:
    return tuple(value if isinstance(value, Line) else Line(str(value), kind) for value in values)


def options(labels: Mapping[Any, str] | Iterable[int]) -> tuple[Option, ...]:
    if isinstance(labels, Mapping):
        return tuple(Option(value, label) for value, label in labels.items())
    return tuple(Option(number, str(number)) for number in labels)


def switch(id: str, label: str, on: bool, change: Callable[[bool], object], note: str = "") -> Action:
    both = options({"off": _("off"), "on": _("on")})
    return Action(id, label, lambda value: change(value == "on"), note=note, options=both, chosen=both[on].value)
