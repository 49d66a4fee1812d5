"""One moment of a record, from which to ask for a hint or to play on."""

from msgspec import Struct
from msgspec.structs import replace

from zv.game.cards import Card
from zv.game.record import Record, ReplayStep, replay
from zv.game.refusal import Refusal
from zv.game.state import State, new_game
from zv.game.steps import Bid, Deal, Play
from zv.game.view import View, view_of

NAMELESS = "?"
"""In a generated position, the name of the seat that whoever tries it takes."""


class Position(Struct, frozen=True):
    """The moment just before a bid or a card. `step` is its index in `replay(record)`."""

    record: Record
    step: int

    @property
    def state(self) -> State:
        return state_before(self.record, self.step)

    @property
    def seat(self) -> int:
        """The seat that is about to move."""
        return self._move.seat

    @property
    def view(self) -> View:
        return view_of(self.state, self.seat)

    @property
    def names(self) -> tuple[str, ...]:
        return self.record.players

    @property
    def made(self) -> int | Card:
        move = self._move
        return move.bid if isinstance(move, Bid) else move.card

    @property
    def _move(self) -> Bid | Play:
        for moment in _moments(self.record, self.step + 1)[self.step :]:
            if isinstance(moment.step, Bid | Play):
                return moment.step
        raise Refusal("not_now")


def state_before(record: Record, step: int) -> State:
    """The game just before this step of `replay(record)`, or at its end if there are no more."""
    moments = _moments(record, step)
    return moments[-1].state if moments else new_game(record.rules, len(record.players))


def position_at(record: Record, step: int) -> Position:
    """Cut this step's round out as a game of its own, so that no totals bear on the best move."""
    moments = _moments(record, step + 1)
    dealt = max(index for index, moment in enumerate(moments) if isinstance(moment.step, Deal))
    played = record.rounds[moments[-1].state.number - 1]
    rules = replace(record.rules, rounds=1, target=None, cards=len(played.hands[0]))
    return Position(Record(rules=rules, players=record.players, rounds=(played,)), 1 + step - dealt)


def _moments(record: Record, most: int) -> list[ReplayStep]:
    return [moment for _, moment in zip(range(most), replay(record), strict=False)]
