"""The blocks that say what a thing of this game is. Each front end lays them out for its own medium."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from zv.controller.display.faces import Face
from zv.controller.display.scene import Scene
from zv.controller.text.lines import Line, LineKind
from zv.game.cards import Suit


class SheetEntry(Struct, frozen=True):
    """One player's round. What is not known yet is None."""

    bid: int | None = None
    took: int | None = None
    score: int | None = None
    total: int | None = None
    """The running total, with this round."""

    @property
    def exact(self) -> bool:
        return self.bid is not None and self.bid == self.took


class SheetRound(Struct, frozen=True):
    entries: tuple[SheetEntry, ...]
    dealer: int | None = None


class SheetCell(NamedTuple):
    """A place on a score sheet where a number can be written. Rounds and seats count from 0."""

    round: int
    seat: int
    part: Literal["bid", "took"]

    @property
    def key(self) -> str:
        return f"{self.round}.{self.seat}.{self.part}"


class ScoreSheet(Struct, frozen=True):
    """Bid, took, score and running total, for each player in each round."""

    names: tuple[str, ...]
    rounds: tuple[SheetRound, ...]
    totals: tuple[int, ...]
    own: int | None = None
    """The reader's seat."""
    action: str = ""
    """The id of the action that writes a number, if the sheet can be written on.

    Its one field goes to the cell that is pointed at, by `SheetCell.key`. An empty text wipes that cell.
    """

    def cells(self) -> Iterator[SheetCell]:
        """The cells in the order in which they are filled in: a round's bids, and then its points."""
        parts: tuple[Literal["bid", "took"], ...] = ("bid", "took")
        for round in range(len(self.rounds)):
            yield from (SheetCell(round, seat, part) for part in parts for seat in range(len(self.names)))


class PodiumStep(Struct, frozen=True):
    place: int
    """From 1. Players who are level have the same place."""
    place_name: str
    name: str
    figure: str
    own: bool = False


class Podium(Struct, frozen=True):
    """How a game, an evening or a tournament stands: a headline, and its players in order of place."""

    lines: tuple[Line, ...]
    steps: tuple[PodiumStep, ...]
    festive: bool = False
    """Someone has won, which is celebrated."""


class TrackedCard(Struct, frozen=True):
    rank: str
    state: Literal["gone", "mine", "unseen"]


class TrackedSuit(Struct, frozen=True):
    suit: Suit
    sign: str
    mark: str
    """The sign of the blessing or of the curse, if the whole suit brings one."""
    cards: tuple[TrackedCard, ...]
    """From the ace down."""
    out: str
    """Who has shown that they have none of it, as in `out: Bram`. It may be empty."""


class Tracker(Struct, frozen=True):
    """Where the cards of a round are, as far as the reader can know."""

    title: str
    suits: tuple[TrackedSuit, ...]
    states: tuple[TrackedCard, ...]
    """A sample of each state, with the word for it in place of a rank."""
    jokers: str
    """What has become of the jokers; empty in a game without."""


class MarkedMove(Struct, frozen=True):
    label: str
    """What is said of it: `played`, `better`, or `bid 3`."""
    kind: LineKind
    face: Face | None = None
    """The card in the hand, if the move is no bid."""


class ReviewedPosition(Struct, frozen=True):
    """The table just before a decision, with the move that was made and, if there is one, a better move."""

    scene: Scene
    moves: tuple[MarkedMove, ...]


class CostBar(Struct, frozen=True):
    key: str
    """The key of its decision's row. Choosing the bar points at that."""
    round: int
    cost: float
    kind: LineKind


class CostGraph(Struct, frozen=True):
    """What each decision of a game cost, in the order of play."""

    bars: tuple[CostBar, ...]
    top: float
    """The cost at the top of the scale. No bar is higher."""
    top_label: str
    round_label: str
    """A round's name under the graph, with `{round}` for its number."""


class NameList(Struct, frozen=True):
    """The entrants of a tournament. The reader's name is of the kind `news`."""

    names: tuple[Line, ...]


class EmptyState(Struct, frozen=True):
    """A page that has nothing to list says what would fill it. Its main action is the first step."""

    title: str
    text: str
