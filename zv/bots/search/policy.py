"""The policy by which every seat plays in a rollout: a small neural network. `tools/tune_policy.py` fits it."""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from zv.bots.search.batch import Batch
from zv.bots.search.features import Choices, Features, features_of
from zv.bots.search.masks import BIT, NO_SUIT, RANK, SUIT, Flags, Floats, Ints, best_per_row, count, unpack

_ORDER = RANK * 4.0 + SUIT % NO_SUIT
_CARDS_AT_ONCE = 384
"""The layers of this many cards fit in the processor's cache, which makes them a third faster."""


class Policy(NamedTuple):
    """The weights of two hidden layers. The first has a row for each feature, in the order of `features_of`."""

    of_turn: Floats
    of_card: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    last: Floats

    def layers(self, turns: Floats, cards: Floats, rows: Ints) -> tuple[Floats, Floats, Floats]:
        """Compute both hidden layers and the scores from matrices of features. `rows` gives the turn of each card."""
        of_turns = turns[:, rows[0] : rows[-1] + 1].T @ self.of_turn
        of_turns += self.first_bias
        first = cards.T @ self.of_card
        first += of_turns.take(rows - rows[0], axis=0)
        first.clip(0, np.inf, out=first)
        second = first @ self.second
        second += self.second_bias
        second.clip(0, np.inf, out=second)
        return first, second, second @ self.last

    def scores(self, choices: Choices) -> Floats:
        """Score how well each card suits a player who is after the margin, as log odds."""
        turns, cards = matrix(choices.of_turn, choices.rows[-1] + 1), matrix(choices.of_card, len(choices.rows))
        parts = (slice(first, first + _CARDS_AT_ONCE) for first in range(0, len(choices.rows), _CARDS_AT_ONCE))
        return np.concatenate([self.layers(turns, cards[:, part], choices.rows[part])[-1] for part in parts])

    def score_legal_cards(self, batch: Batch) -> tuple[Ints, Ints, Floats]:
        """List the row, the index and the score of every legal card. Cards that do the same share a score."""
        rows, cards = unpack(legal := batch.legal())
        choices = batch.choices(legal)
        is_choice = choices[rows] & BIT[cards] != 0
        return rows, cards, self.scores(features_of(batch, choices))[np.cumsum(is_choice) - 1]

    def choose(self, batch: Batch, rng: np.random.Generator | None = None) -> Ints:
        """Pick the card of the seat at turn in each row: the best or, with `rng`, each as often as its odds say."""
        if batch.tricks_left == 1:
            return unpack(batch.hand_at_turn())[1]
        ducks = batch.ducks[batch.seat, batch.rows]
        legal = batch.legal()
        legal = np.where(ducks, legal, batch.choices(legal))
        thinks = (count(legal) > 1) & ~ducks
        chosen = np.empty_like(legal)
        if len(rows := np.flatnonzero(thinks)):
            options = features_of(batch.take(rows), legal[rows])
            scores = self.scores(options) + (rng.gumbel(size=len(options.rows)) if rng else 0)
            chosen[rows] = best_per_row(options.rows, options.cards, scores)
        if len(rows := np.flatnonzero(~thinks)):
            among, cards = unpack(legal[rows])
            chosen[rows] = best_per_row(among, cards, duck_scores(cards, batch.would_win(rows[among], cards)))
        return chosen

    def play_out(self, batch: Batch, rng: np.random.Generator | None = None) -> Batch:
        while batch.tricks_left:
            batch.play(self.choose(batch, rng))
        return batch


def duck_scores(cards: Ints, takes: Flags) -> Floats:
    """Score cards in the order in which `ZeroBot` likes them: the highest that ducks, the joker, the lowest."""
    return np.where(takes, -_ORDER[cards], _ORDER[cards])


def matrix(features: Features, size: int) -> Floats:
    result = np.empty((len(features), size), dtype=np.float32)
    for line, values in enumerate(features.values()):
        result[line] = values
    return result


@cache
def tuned_policy() -> Policy:
    return read_policy(files("zv.bots.search").joinpath("policy.json").read_bytes())


def read_policy(data: bytes) -> Policy:
    layers = json.loads(data)
    weights = (list(layer.values()) if isinstance(layer, dict) else layer for layer in map(layers.get, Policy._fields))
    return Policy(*(np.array(layer, dtype=np.float32) for layer in weights))
