"""The oldest rule of thumb: what a card is worth in points, whatever else is in the hand."""

from zv.game.cards import JOKER, Card
from zv.game.rules import Rules
from zv.game.trick import Omens, blesses, curses
from zv.game.view import View


def hand_worth(view: View) -> float:
    assert view.omens is not None
    return sum(card_worth(card, view.omens, view.rules, view.players) for card in view.hand)


def card_worth(card: Card, omens: Omens, rules: Rules, players: int) -> float:
    """The chance that the card takes a trick, times what that trick is worth once the others have thrown in."""
    wins = 0.0 if card == JOKER else ((card.rank - 1.5) / 13) ** (players - 1)
    if curses(card, omens, rules):
        return wins * rules.curse_points
    clean = (0.7 if rules.omens == "suits" else 0.92) * {"none": 1, "each": 0.68}.get(rules.joker, 0.9)
    blessed = 1.0 if blesses(card, omens, rules) else 0.1
    return wins * (clean * (1 + blessed * (rules.blessing_points - 1)) + (1 - clean) * rules.curse_points / 2)
