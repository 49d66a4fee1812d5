"""A score pad for a game with real cards."""

import csv
import io
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from zv.game.cards import DECK
from zv.game.places import leading_seats
from zv.game.refusal import Refusal
from zv.game.rules import MOST_ROUNDS, RULES, Rules, starting_rules
from zv.store.disk.files import write_atomically
from zv.store.disk.json_file import VersionedFile, owners_path
from zv.store.games.paper import PaperGame, PaperRound
from zv.store.spreadsheets.parse import MOST_POINTS
from zv.words.plain import check_distinct, clean_name

VERSION = 1

Cells = tuple[int | None, ...]


class PadRound(Struct, frozen=True):
    bids: Cells
    points: Cells

    @property
    def complete(self) -> bool:
        return None not in (*self.bids, *self.points)


class Pad(Struct, frozen=True):
    """The bids and points so far. Rounds and seats count from 0, and writing in the round after the last adds it."""

    players: tuple[str, ...]
    bonus: int
    date: str
    """When it was begun, in ISO 8601."""
    rounds: tuple[PadRound, ...] = ()
    id: str = ""
    """A host knows by this that the pad was handed in before. It is given when the pad is first handed in."""
    handed_in: Literal["never", "changed since", "as it is"] = "never"

    def __post_init__(self) -> None:
        if any(len(cells) != len(self.players) for line in self.rounds for cells in (line.bids, line.points)):
            raise ValueError("a round has a cell for each player")

    def with_bid(self, round: int, seat: int, bid: int | None) -> Self:
        return self._with_cell(round, seat, "bids", bid)

    def with_points(self, round: int, seat: int, points: int | None) -> Self:
        return self._with_cell(round, seat, "points", points)

    def without_round(self, round: int) -> Self:
        return replace(self, rounds=tuple(line for index, line in enumerate(self.rounds) if index != round))

    def scores(self, round: int) -> Cells:
        rules = Rules(exact_bonus=self.bonus)
        cells = zip(self.rounds[round].bids, self.rounds[round].points, strict=True)
        return tuple(None if bid is None or points is None else rules.score(bid, points) for bid, points in cells)

    @property
    def totals(self) -> tuple[int, ...]:
        scores = [self.scores(round) for round in range(len(self.rounds))]
        return tuple(sum(line[seat] or 0 for line in scores) for seat in range(len(self.players)))

    @property
    def leaders(self) -> tuple[int, ...]:
        return leading_seats(self.totals) if any(line.complete for line in self.rounds) else ()

    @property
    def next_cell(self) -> tuple[int, int, Literal["bid", "points"]]:
        """The first empty cell: its round, its seat, and what goes in it."""
        for round, line in enumerate(self.rounds):
            if None in line.bids:
                return round, line.bids.index(None), "bid"
            if None in line.points:
                return round, line.points.index(None), "points"
        return len(self.rounds), 0, "bid"

    @property
    def file_name(self) -> str:
        return f"zv-sheet-{self.date[:19].replace('T', '-').replace(':', '')}.csv"

    @property
    def likely_numbers(self) -> range:
        """The points that a player can take in a round under the standard rules, if the whole deck is dealt."""
        cards = len(DECK) // len(self.players)
        return range(cards * Rules().curse_points, cards * Rules().blessing_points + 1)

    def game(self) -> PaperGame:
        """Return the game as the pad shows it. A round with some of its points, and not all, is refused."""
        rounds = []
        for round, line in enumerate(self.rounds):
            if line.complete:
                rounds.append(PaperRound(_numbers(line.bids), _numbers(line.points)))
            elif _numbers(line.points):
                raise Refusal("pad_unfinished", number=round + 1, name=self.players[self.scores(round).index(None)])
        if not rounds:
            raise Refusal("pad_empty")
        return PaperGame(players=self.players, totals=self.totals, rounds=tuple(rounds), date=self.date[:10])

    def spreadsheet(self) -> bytes:
        """Write the complete rounds as CSV for `zv import`. A heading starts with a word, so no name is a formula."""
        complete = self.game().rounds
        text = io.StringIO()
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        by_player = (f"{word}: {name}" for name in self.players for word in ("bid", "took"))
        writer.writerow(["date", "round", "bonus", *by_player])
        for number, line in enumerate(complete, 1):
            cells = (cell for pair in zip(line.bids, line.points, strict=True) for cell in pair)
            writer.writerow([self.date[:10], number, self.bonus, *cells])
        # Dutch Excel splits at a semicolon, also within these quotes. An invisible mark keeps what follows text.
        return text.getvalue().replace(";", ";\N{WORD JOINER}").encode("utf-8-sig")

    def _with_cell(self, round: int, seat: int, kind: Literal["bids", "points"], value: int | None) -> Self:
        if not 0 <= round <= min(len(self.rounds), MOST_ROUNDS - 1) or seat not in range(len(self.players)):
            raise Refusal("pad_no_such_cell")
        if value is not None and abs(value) > MOST_POINTS:
            raise Refusal("pad_bad_number", most=MOST_POINTS)
        empty = (None,) * len(self.players)
        line = self.rounds[round] if round < len(self.rounds) else PadRound(empty, empty)
        cells = getattr(line, kind)
        line = replace(line, **{kind: (*cells[:seat], value, *cells[seat + 1 :])})
        return replace(self, rounds=(*self.rounds[:round], line, *self.rounds[round + 1 :]))


def _numbers(cells: Cells) -> tuple[int, ...]:
    return tuple(cell for cell in cells if cell is not None)


def pad_of(game: PaperGame) -> Pad:
    """Write a game of rounds on a pad, with the bonus that its totals were worked out with."""
    exact_bids = sum(bid == points for line in game.rounds for bid, points in zip(line.bids, line.points, strict=True))
    bonuses = sum(game.totals) - sum(sum(line.points) for line in game.rounds)
    rounds = tuple(PadRound(line.bids, line.points) for line in game.rounds)
    return Pad(game.players, bonuses // exact_bids if exact_bids else Rules().exact_bonus, game.date or "", rounds)


class PadFile(VersionedFile[Pad]):
    def __init__(self, folder: Path, owner: str = "") -> None:
        super().__init__(owners_path(folder / "pads", owner), Pad, VERSION)


def new_pad(players: Sequence[str], bonus: int = 5) -> Pad:
    names = tuple(map(clean_name, players))
    if bonus not in (bonuses := RULES["exact_bonus"].numbers):
        raise Refusal("pad_bad_bonus", least=bonuses[0], most=bonuses[-1])
    starting_rules(Rules(), len(names))
    check_distinct(names)
    return Pad(names, bonus, datetime.now().isoformat(timespec="seconds"))


def save_spreadsheet(pad: Pad, folder: Path) -> Path:
    """Write the pad as a spreadsheet. Saving the same pad again gives the same file."""
    write_atomically(folder / pad.file_name, pad.spreadsheet())
    return folder / pad.file_name
