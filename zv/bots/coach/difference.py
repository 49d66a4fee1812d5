"""What the lead of one move over another is made of, and which part of it counts most."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from zv.bots.coach.trial import MoveOutcome
from zv.bots.search.masks import Floats
from zv.game.cards import Card, Suit
from zv.game.view import View

Topic = Literal["bid", "points", "rival_bid", "rivals"]

SAFER_BY = 0.05
"""A move is called safer than another if its chance of making the bid is this much higher."""
ONE_RIVAL_SHARE = 0.4
"""One rival's bid is told in place of all rivals' scores if it makes up this share of their difference."""


class Difference(NamedTuple):
    """The part of the margin in which one move leads another most."""

    topic: Topic
    seat: int | None = None
    """The rival whose bid it is about."""


def main_difference(view: View, better: MoveOutcome, worse: MoveOutcome) -> Difference:
    """Split the lead into the mover's bonus, the mover's points and the rivals' scores, and pick the largest part."""
    bonus = view.rules.exact_bonus

    def bonus_gained(seat: int) -> Floats:
        gained: Floats = bonus * (1.0 * (better.over[seat] == 0) - (worse.over[seat] == 0))
        return gained

    parts: dict[Topic, Floats] = {
        "bid": bonus_gained(better.seat),
        "points": 1.0 * (better.points - worse.points),
        "rivals": worse.rivals_score - better.rivals_score,
    }
    largest = max(part.mean() for part in parts.values())
    large = [topic for topic, part in parts.items() if part.mean() >= largest - abs(largest) / 2]
    topic = max(large, key=lambda one: sure_lead(parts[one]))
    if topic != "rivals" or view.phase == "bidding":
        return Difference(topic)
    seats = [seat for seat in range(view.players) if seat != better.seat]
    spoiled = {seat: -bonus_gained(seat) / len(seats) for seat in seats}
    seat = max(seats, key=lambda seat: sure_lead(spoiled[seat]))
    is_one_rival = sure_lead(spoiled[seat]) > ONE_RIVAL_SHARE * parts["rivals"].mean()
    return Difference("rival_bid", seat) if is_one_rival else Difference("rivals")


def sure_lead(by_deal: Floats) -> float:
    """Return the mean less its standard error, so that of two like differences the steadier one is told."""
    return float(by_deal.mean() - by_deal.std() / len(by_deal) ** 0.5)


def is_safer(one: MoveOutcome, than: MoveOutcome) -> bool:
    return one.chance > than.chance + SAFER_BY


def suit_to_blame(card: Card | None, held: Iterable[Card]) -> Suit | None:
    """Give the suit of a card that takes too much, if a higher one is held too: to name the lower reads as false."""
    return card.suit if card and any(other.suit == card.suit and other > card for other in held) else None
