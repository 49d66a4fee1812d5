"""What the table's widgets are given to show."""

from msgspec import Struct

from zv.game.cards import Card
from zv.game.state import SheetRow
from zv.game.trick import Trick
from zv.game.view import View
from zv.net.messages import SeatInfo


class Scene(Struct, frozen=True):
    view: View
    seats: tuple[SeatInfo, ...]
    sheet: tuple[SheetRow, ...] = ()
    taken: Trick | None = None
    """A finished trick that still lies on the table."""
    hands: tuple[tuple[Card, ...], ...] = ()
    """Everyone's cards, in a replay with open hands."""

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def lying(self) -> dict[int, Card]:
        """The cards on the table by seat, in the order played."""
        leader, cards = (self.taken.leader, self.taken.cards) if self.taken else (self.view.leader, self.view.trick)
        return {(leader + place) % self.view.players: card for place, card in enumerate(cards)}


def just_taken(view: View) -> Trick | None:
    """The trick that was finished last, until the next is led."""
    return view.tricks[-1] if view.tricks and not view.trick else None
