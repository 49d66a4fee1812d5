"""How players are thought to bid: near the worth of their hand, or 0 when that is low. Duckers always bid 0."""

import numpy as np

from zv.bots.masks import CARDS, Floats, Ints
from zv.bots.worth import card_worth
from zv.game.rules import Rules
from zv.game.trick import Omens


class Bidding:
    def __init__(self, rules: Rules, omens: Omens, players: int, cards: int) -> None:
        self.worth: Floats = np.array([card_worth(card, omens, rules, players) for card in CARDS])
        """By card. The worth of a hand is their sum."""
        self._allowed = rules.bids(cards, players)
        self._unit = max(2, rules.blessing_points, -rules.curse_points) / 2
        self._spread = self._unit * (0.4 + 0.2 * cards / players)

    def worth_of(self, hands: Ints) -> Floats:
        worth: Floats = (hands[..., None] >> np.arange(len(CARDS)) & 1) @ self.worth
        return worth

    def likelihood(self, bid: int, worth: Floats) -> Floats:
        """The chance of this bid from hands of this worth. No bid is ruled out: people bid anything."""
        passes = self._passes(worth)
        near = np.exp(-0.5 * ((bid - worth) / self._spread) ** 2) * (0.4 / self._spread)
        chance: Floats = passes * (bid == 0) + (1 - passes) * near + 0.01
        return chance

    def draw(self, hands: Ints, chance: np.random.Generator) -> Ints:
        worth = self.worth_of(hands)
        near = np.rint(chance.normal(worth, self._spread)).clip(self._allowed[0], self._allowed[-1])
        return np.where(chance.random(worth.shape) < self._passes(worth), 0, near).astype(np.int64)

    def _passes(self, worth: Floats) -> Floats:
        """The chance that a hand is played for 0."""
        chance: Floats = 1 / (1 + np.exp(2.5 * (np.abs(worth) / self._unit - 1)))
        return chance
