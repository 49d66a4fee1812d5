"""The oldest rule of thumb: what a card is worth in points."""

from zv.game.cards import JOKER, Card
from zv.game.rules import Rules
from zv.game.trick import Omens, blesses, curses
from zv.game.view import View


def hand_worth(view: View) -> float:
    assert view.omens is not None
    return sum(card_worth(card, view.omens, view.rules, view.players) for card in view.hand)


def card_worth(card: Card, omens: Omens, rules: Rules, players: int, height: float | None = None) -> float:
    """The points that a card brings on average. `height` is the share of its suit that it beats."""
    if card == JOKER:
        return 0.0
    wins = ((card.rank - 1.5) / 13 if height is None else height) ** (players - 1)
    return float(wins * trick_worth(card, omens, rules, players))


def trick_worth(card: Card, omens: Omens, rules: Rules, players: int) -> float:
    """The average value of a trick that this card takes, given what the others may throw in."""
    if curses(card, omens, rules):
        return rules.curse_points
    spoilers = (0.09 if rules.omens == "suits" else 0.02) + {"none": 0, "each": 0.1}.get(rules.joker, 0.03)
    clean = (1 - spoilers) ** (players - 1)
    blessed = 1.0 if blesses(card, omens, rules) else 0.1
    return clean * (1 + blessed * (rules.blessing_points - 1)) + (1 - clean) * rules.curse_points / 2
