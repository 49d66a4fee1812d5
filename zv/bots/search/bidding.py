"""A model of how players bid: near the worth of their hand, or 0 when that is low. Duckers always bid 0."""

import numpy as np

from zv.bots.heuristic.rules_of_thumb import card_worth
from zv.bots.search.batch import point_scale
from zv.bots.search.masks import CARDS, Floats, Ints
from zv.game.cards import JOKER, Card
from zv.game.rules import Rules
from zv.game.trick import Omens, blesses, curses

STYLES = ((0.75, 1.3), (0.25, 0.7))
"""The share of careful players and of bold ones, each with the worth under which they bid 0."""
STRETCH = 1.45
"""High cards help each other, so a hand with one more of them gains more than that card's worth."""


class BidModel:
    def __init__(self, rules: Rules, omens: Omens, players: int, cards: int) -> None:
        self._allowed = rules.bids(cards, players)
        self._unit = point_scale(rules) / 2
        self._spread = self._unit * (0.35 + 0.19 * cards / players)
        plain = np.array([card_worth(card, omens, rules, players) for card in CARDS])
        support = self._unit * np.array([_support(card, omens, rules) for card in CARDS])
        self.card_worths: Floats = plain + support - support.mean()
        self._mean_worth = cards * plain.mean()

    def likelihood(self, bid: int, worth: Floats) -> Floats:
        """Return the chance of this bid from hands of this worth. No bid is ruled out: people bid anything."""
        zero = self._chance_of_zero(worth)
        near = np.exp(-0.5 * ((bid - self._mean_bid(worth)) / self._spread) ** 2) * (0.4 / self._spread)
        return zero * (bid == 0) + (1 - zero) * near + 0.005

    def draw(self, hands: Ints, rng: np.random.Generator) -> Ints:
        worth = (hands[..., None] >> np.arange(len(CARDS)) & 1) @ self.card_worths
        near = np.rint(rng.normal(self._mean_bid(worth), self._spread)).clip(self._allowed[0], self._allowed[-1])
        return np.where(rng.random(worth.shape) < self._chance_of_zero(worth), 0, near).astype(np.int64)

    def _mean_bid(self, worth: Floats) -> Floats:
        bid: Floats = self._mean_worth + STRETCH * (worth - self._mean_worth) + 0.1 * self._unit
        return bid

    def _chance_of_zero(self, worth: Floats) -> Floats:
        size = np.minimum(np.abs(worth) / self._unit, 9)
        careful, bold = (share / (1 + np.exp(4.5 * (size - limit))) for share, limit in STYLES)
        chance: Floats = careful + bold
        return chance


def _support(card: Card, omens: Omens, rules: Rules) -> float:
    """Estimate what a card adds to the others: a way out of an unwanted trick, or a curse that no rival holds."""
    if card == JOKER:
        return 0.3
    if rules.omens == "cards":
        return 0
    if blesses(card, omens, rules):
        return 0.35 * ((14.5 - card.rank) / 13) ** 3 - 0.2
    return 0.12 if curses(card, omens, rules) else 0
