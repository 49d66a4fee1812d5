"""The moments of a record at which a person had a choice."""

from collections.abc import Iterator

from msgspec import Struct

from zv.game.cards import Card
from zv.game.record import Record, replay
from zv.game.state import new_game
from zv.game.steps import Bid, Play
from zv.game.view import View, view_of


class ChoicePoint(Struct, frozen=True):
    step: int
    view: View
    made: int | Card

    @property
    def trick(self) -> int:
        return 0 if self.view.phase == "bidding" else len(self.view.tricks) + 1


def choices_of(record: Record, seat: int) -> Iterator[ChoicePoint]:
    """The bids and the unforced cards, but for those of a bot that stood in for the seat's person."""
    occupancies = [occupancy for occupancy in record.occupancies if occupancy.seat == seat]
    had_person = any(occupancy.by == "person" for occupancy in occupancies)
    state = new_game(record.rules, len(record.players))
    for index, moment in enumerate(replay(record)):
        step = moment.step
        if isinstance(step, Bid | Play) and step.seat == seat:
            choice = ChoicePoint(index, view_of(state, seat), step.bid if isinstance(step, Bid) else step.card)
            begun = [
                occupancy
                for occupancy in occupancies
                if (occupancy.round, occupancy.trick) <= (choice.view.round, choice.trick)
            ]
            by_bot = had_person and bool(begun) and begun[-1].by == "bot"
            if not by_bot and (isinstance(step, Bid) or len(choice.view.legal_cards) > 1):
                yield choice
        state = moment.state
