"""How every seat plays inside a rollout: a small network scores each legal card. `tools/tune_policy.py` fits it."""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from zv.bots.search.batch import Batch
from zv.bots.search.features import Choices, Features, choices
from zv.bots.search.masks import NO_SUIT, RANK, SUIT, Flags, Floats, Ints, best_per_row, count, spread

_ORDER = RANK * 4.0 + SUIT % NO_SUIT


class Policy(NamedTuple):
    """Two hidden layers. The first has a row of weights for each feature, in the order of `zv.bots.search.features`."""

    of_turn: Floats
    of_card: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    last: Floats

    def layers(self, turns: Floats, cards: Floats, rows: Ints) -> tuple[Floats, Floats, Floats]:
        """Both hidden layers and the scores, for matrices of features."""
        first = cards.T @ self.of_card
        first += (turns.T @ self.of_turn + self.first_bias).take(rows, axis=0)
        first.clip(0, np.inf, out=first)
        second = first @ self.second
        second += self.second_bias
        second.clip(0, np.inf, out=second)
        return first, second, second @ self.last

    def scores(self, legal: Choices) -> Floats:
        """How well each legal card suits a player who is after the margin, as log odds."""
        turns, cards = matrix(legal.of_turn, legal.rows[-1] + 1), matrix(legal.of_card, len(legal.rows))
        return self.layers(turns, cards, legal.rows)[-1]

    def choose(self, batch: Batch, chance: np.random.Generator | None = None) -> Ints:
        """The card that the seat at turn plays, in each row. With `chance`, a card is as likely as its odds."""
        legal = batch.legal()
        thinks = (count(legal) > 1) & ~batch.ducks[batch.seat, batch.rows]
        chosen = np.empty_like(legal)
        if len(rows := np.flatnonzero(thinks)):
            options = choices(batch.take(rows))
            scores = self.scores(options) + (chance.gumbel(size=len(options.rows)) if chance else 0)
            chosen[rows] = best_per_row(options.rows, options.cards, scores)
        if len(rows := np.flatnonzero(~thinks)):
            among, cards = spread(legal[rows])
            chosen[rows] = best_per_row(among, cards, duck_scores(cards, batch.takes(rows[among], cards)))
        return chosen

    def play_out(self, batch: Batch, chance: np.random.Generator | None = None) -> Batch:
        while batch.tricks_left:
            batch.play(self.choose(batch, chance))
        return batch


def duck_scores(cards: Ints, takes: Flags) -> Floats:
    """The order in which `ZeroBot` likes its cards: the highest that ducks, the joker, the lowest."""
    return np.where(takes, -_ORDER[cards], _ORDER[cards])


def matrix(features: Features, size: int) -> Floats:
    result = np.empty((len(features), size), dtype=np.float32)
    for line, values in enumerate(features.values()):
        result[line] = values
    return result


@cache
def tuned_policy() -> Policy:
    layers = json.loads(files("zv.bots.search").joinpath("policy.json").read_bytes())
    weights = (list(layer.values()) if isinstance(layer, dict) else layer for layer in map(layers.get, Policy._fields))
    return Policy(*(np.array(layer, dtype=np.float32) for layer in weights))
