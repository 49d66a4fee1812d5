"""How a game went, in the same terms for a record and for a paper sheet."""

from msgspec import Struct

from zv.game.places import leading_seats, place_of
from zv.game.presets import preset_of
from zv.game.record import Record, final_state
from zv.game.state import State
from zv.store.games.paper import PaperGame, StoredGame
from zv.words.plain import MOST_NAME, name_key, plain


class Outcome(Struct, frozen=True, kw_only=True):
    totals: tuple[int, ...]
    exact: tuple[int, ...]
    """By seat: the bids that were made."""
    rounds: int
    finished: bool
    preset: str | None
    bots_only: bool
    """Whether it began with one person at most."""

    @property
    def winners(self) -> tuple[int, ...]:
        return leading_seats(self.totals) if self.finished else ()

    def place(self, seat: int) -> int | None:
        """Equal totals share a place. An unfinished game has none."""
        return place_of(self.totals, seat) if self.finished else None


def outcome_of(game: StoredGame, state: State | None = None) -> Outcome:
    """Whoever has the record's final `state` at hand saves a replay."""
    if isinstance(game, PaperGame):
        lines, totals, finished, preset = [(r.bids, r.points) for r in game.rounds], game.totals, True, None
    else:
        state = state or final_state(game)
        lines, totals, finished = [(r.bids, r.points) for r in state.sheet], state.totals, state.phase == "over"
        preset = preset_of(game.rules, state.players)
    return Outcome(
        totals=totals,
        exact=tuple(sum(bids[seat] == points[seat] for bids, points in lines) for seat in range(len(totals))),
        rounds=len(lines),
        finished=finished,
        preset=preset,
        bots_only=sum(name is not None for name in starters(game)) < 2,
    )


def starters(game: StoredGame) -> list[str | None]:
    """By seat: the name of the person who began the game there, or None for a bot."""
    first = {occupancy.seat: occupancy for occupancy in reversed(game.occupancies)} if isinstance(game, Record) else {}
    return [None if seat in first and first[seat].by == "bot" else name for seat, name in enumerate(game.players)]


def seat_names(game: StoredGame) -> tuple[str, ...]:
    """By seat: its player, or each person who had it in turn, as in `Bram → Wim`."""
    occupancies = game.occupancies if isinstance(game, Record) else ()
    names = []
    for seat, first in enumerate(game.players):
        people: dict[str, str] = {}
        for name in (
            first,
            *(occupancy.name for occupancy in occupancies if occupancy.seat == seat and occupancy.by == "person"),
        ):
            people.setdefault(name_key(name), plain(name)[:MOST_NAME])
        names.append(" → ".join(people.values()))
    return tuple(names)
