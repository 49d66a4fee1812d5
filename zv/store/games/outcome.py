"""Summing up a finished or broken-off game."""

from collections.abc import Sequence

from msgspec import Struct

from zv.game.places import leading_seats, place_of
from zv.game.presets import preset_of
from zv.game.record import Record, final_state
from zv.game.state import State
from zv.store.games.paper import PaperGame, StoredGame
from zv.words.plain import name_key, shown_name

THEN = " → "
"""It stands between the people who had one seat in turn."""


class Outcome(Struct, frozen=True, kw_only=True, gc=False):
    """How a game went, in the same terms for a record and for a game on paper."""

    names: tuple[str, ...]
    """The `seat_names`."""
    totals: tuple[int, ...]
    exact_bids: tuple[int, ...]
    rounds: int
    finished: bool
    preset: str | None
    bots_only: bool
    """Whether it began with one person at most."""
    paper: bool

    @property
    def winners(self) -> tuple[int, ...]:
        return leading_seats(self.totals) if self.finished else ()

    def place(self, seat: int) -> int | None:
        return place_of(self.totals, seat) if self.finished else None


def outcome_of(game: StoredGame, state: State | None = None) -> Outcome:
    """Sum up a game. Passing a record's final `state` saves a replay."""
    if isinstance(game, PaperGame):
        sheet = [(row.bids, row.points) for row in game.rounds]
        totals = game.totals
    else:
        state = state or final_state(game)
        sheet = [(row.bids, row.points) for row in state.sheet]
        totals = state.totals
    return Outcome(
        names=seat_names(game),
        totals=totals,
        exact_bids=tuple(sum(bids[seat] == points[seat] for bids, points in sheet) for seat in range(len(totals))),
        rounds=len(sheet),
        finished=state is None or state.phase == "over",
        preset=preset_of(game.rules, len(totals)) if isinstance(game, Record) else None,
        bots_only=sum(name is not None for name in starters(game)) < 2,
        paper=isinstance(game, PaperGame),
    )


def starters(game: StoredGame) -> list[str | None]:
    """List by seat the name of the person who began the game there, or None for a bot."""
    first = {occupancy.seat: occupancy for occupancy in reversed(game.occupancies)} if isinstance(game, Record) else {}
    return [None if seat in first and first[seat].by == "bot" else name for seat, name in enumerate(game.players)]


def seat_names(game: StoredGame) -> tuple[str, ...]:
    """Name each seat after its player, or after each person who had it in turn, as in `Bram → Wim`."""
    occupancies = game.occupancies if isinstance(game, Record) else ()
    names = []
    for seat, first in enumerate(game.players):
        later = (one.name for one in occupancies if one.seat == seat and one.by == "person")
        people: dict[str, str] = {}
        for name in (first, *later):
            people.setdefault(name_key(name), shown_name(name))
        names.append(THEN.join(people.values()))
    return tuple(names)


def result_line(players: Sequence[str], totals: Sequence[int]) -> str:
    """Write a game's result with the winner first, as in `Bram 18, Anna 12, Cees 9`."""
    ranked = sorted(zip(players, totals, strict=False), key=lambda pair: -pair[1])
    return ", ".join(f"{name} {total}" for name, total in ranked)
