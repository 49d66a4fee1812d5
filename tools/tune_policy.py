"""Fit the weights in zv/bots/search/policy.json by self-play. Run it after any change to zv/bots/search/features.py.

    OPENBLAS_NUM_THREADS=1 python -m tools.tune_policy

Each step deals many rounds under random rules, and plays them out. At every turn it also tries some of the cards that
the policy passes over, and plays those rounds out too. The policy's scores are then fitted to what the cards led to.
"""

import argparse
import json
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from zv.bots.heuristic.rules_of_thumb import card_worth
from zv.bots.search.batch import Batch, margins, point_scale
from zv.bots.search.features import Choices, features_of
from zv.bots.search.masks import BIT, CARDS, INDEX, JOKER_BIT, JOKER_INDEX, Flags, Floats, Ints, count, row_starts
from zv.bots.search.policy import Policy, matrix
from zv.game.deal import shuffle_and_deal
from zv.game.rules import Rules
from zv.game.trick import Omens

WEIGHTS = Path(__file__).parents[1] / "zv" / "bots" / "search" / "policy.json"
HIDDEN = (192, 96)
STEPS = 15_000
RATE = 0.002
"""The learning rate of the first step. It falls evenly to almost nothing."""
AVERAGED_SHARE = 1 / 8
"""The result is a moving average over about this share of the steps, which takes out much of their noise."""
DEALS = 192
"""The deals of each step."""
UPDATES = 8
"""How often each step learns from recent examples. Learning is cheap; playing is not."""
CHUNK = 48
"""The turns that are stored together in the replay buffer."""
CHUNKS = 24
"""The chunks in one minibatch. They come from as many tables, so that no table's rules pull the weights their way."""
REPLAY_BUFFER = 24_000
"""The number of recent chunks to learn from."""
TEMPERATURE = 0.06
"""A card that is this many points better is e times as likely."""
CURIOSITY = 4.0
"""A card that scores this much under the played one is tried e times less often. Close calls teach the most."""
LONG_SHOTS = 0.1
"""This chance is added for every card, so that none is given up for good."""
FOCUS = 0.4
"""In the loss, a card's weight falls by this exponent for each unit that it scores under the best."""


class Examples(NamedTuple):
    """Turns to learn from: their features, and the margin that each tried card led to."""

    turns: Floats
    cards: Floats
    rows: Ints
    margins: Floats


def random_table(chance: Random) -> tuple[Rules, int, int]:
    """Draw rules, players and cards: mostly the standard game, and every variation now and then."""
    variations = {
        "joker": ["deck", "each", "each", "none"],
        "joker_lead": ["free"],
        "omens": ["cards"],
        "same_suit": ["curse"],
        "blessing_points": [1, 3, 3, 5, 10],
        "curse_points": [-1, -1, -1, -2, -3, -10],
        "exact_bonus": [0, 2, 10, 10, 30],
    }
    share = chance.choice([0, 0, 0.3])
    rules = Rules(**{key: chance.choice(values) for key, values in variations.items() if chance.random() < share})
    players = chance.choice([3, 3, 3, 3, 4, 4, 4, 4, 5, 6])
    sizes = rules.hand_sizes(players)
    return rules, players, chance.choice(sizes if chance.random() < 0.3 else [n for n in sizes if 7 <= n <= 10])


def deal_hands(rules: Rules, omens: Omens, shape: tuple[int, int, int], chance: np.random.Generator) -> Ints:
    """Deal with these omens. The `shape` is the number of deals, of players and of cards."""
    deals, players, cards = shape
    own = rules.joker == "each"
    order = chance.random((deals, len(BIT)))  # The lowest are dealt.
    order[:, [INDEX[omens.blessing], INDEX[omens.curse]]] = -1 if rules.omens == "cards" else 2
    if rules.joker != "deck":
        order[:, JOKER_INDEX] = -1 if rules.joker == "dealt" else 2
    dealt = chance.permuted(order.argsort(axis=1)[:, : players * (cards - own)], axis=1)
    return np.ascontiguousarray(BIT[dealt].reshape(deals, players, -1).sum(axis=2).T) | own * JOKER_BIT


def rough_bids(rules: Rules, omens: Omens, hands: Ints, chance: np.random.Generator) -> Ints:
    """Bid more loosely than good players do, as the policy must make the best of any bid."""
    players, cards = len(hands), int(hands[0, 0]).bit_count()
    by_card = np.array([card_worth(card, omens, rules, players) for card in CARDS])
    worth = (hands[..., None] >> np.arange(len(CARDS)) & 1) @ by_card
    unit, allowed = point_scale(rules) / 2, rules.bids(cards, players)
    near = np.rint(chance.normal(worth, unit * (0.4 + 0.2 * cards / players))).clip(allowed[0], allowed[-1])
    zero = 1 / (1 + np.exp(2.5 * (np.abs(worth) / unit - 1)))
    return np.where(chance.random(worth.shape) < zero, 0, near).astype(np.int64)


def random_rounds(table: Random, chance: np.random.Generator) -> Batch:
    rules, players, cards = random_table(table)
    omens = shuffle_and_deal(rules, players, cards, table).omens
    hands = deal_hands(rules, omens, (DEALS, players, cards), chance)
    ducks = chance.random(hands.shape) < chance.choice([0, 0, 0.2, 0.7], size=DEALS)
    bids = rough_bids(rules, omens, hands, chance)
    bids += (chance.random(hands.shape) < 0.15) * chance.integers(1, 3, size=hands.shape)
    return Batch(rules, omens, 0, hands, bids * ~ducks, ducks)


def self_play(policy: Policy, batch: Batch, chance: np.random.Generator) -> Examples:
    """Play these rounds out. A card that is tried instead of the policy's branches off as one more row of the batch.

    So the played card needs no rollout of its own: its round goes on anyway.
    """
    deals = len(batch.rows)
    turns, seats, lines = [], [], []
    while batch.tricks_left > 1:
        sources, cards = batch.rows, policy.choose(batch)
        distinct = batch.choices(batch.legal())
        thinks = (count(distinct) > 1) & ~batch.ducks[batch.seat, batch.rows]
        if len(thinkers := np.flatnonzero(thinks[:deals])):
            choices = features_of(batch.take(thinkers), distinct[thinkers])
            rows = thinkers[choices.rows]
            is_played = choices.cards == cards[rows]
            scores = policy.scores(choices)
            odds = np.exp((scores - scores[is_played][choices.rows]) / CURIOSITY) + LONG_SHOTS
            branches = ~is_played & (chance.random(len(odds)) < odds)
            tried = branches | is_played & np.isin(rows, rows[branches])
            turns.append(features_of_tried(choices, tried))
            seats.append(batch.seat[rows[tried]])
            lines.append(np.where(is_played, rows, len(batch.rows) + np.cumsum(branches) - 1)[tried])
            sources, cards = np.hstack([sources, rows[branches]]), np.hstack([cards, choices.cards[branches]])
        batch = batch.take(sources)
        batch.play(cards)
    rules = batch.rules
    stakes = (rules.exact_bonus + max(2, rules.blessing_points - rules.curse_points)) / 7
    outcome = margins(policy.play_out(batch).scores())[np.hstack(seats), np.hstack(lines)]
    return joined(turns)._replace(margins=(outcome / stakes).astype(np.float32))


def features_of_tried(choices: Choices, tried: Flags) -> Examples:
    """Keep the cards that are tried, and their turns. Their margins are not known yet."""
    kept, rows = np.unique(choices.rows[tried], return_inverse=True)
    turns, cards = matrix(choices.of_turn, choices.rows[-1] + 1), matrix(choices.of_card, len(tried))
    return Examples(turns[:, kept], cards[:, tried], rows, np.zeros(len(rows)))


def in_chunks(examples: Examples) -> Iterator[Examples]:
    turns, cards, rows, outcome = examples
    for first in range(0, turns.shape[1], CHUNK):
        own = slice(*np.searchsorted(rows, [first, first + CHUNK]))
        yield Examples(turns[:, first : first + CHUNK], cards[:, own], rows[own] - first, outcome[own])


def joined(chunks: list[Examples]) -> Examples:
    turns, cards, rows, outcomes = zip(*chunks, strict=True)
    firsts = np.cumsum([0, *(chunk.shape[1] for chunk in turns[:-1])])
    renumbered = [own + first for own, first in zip(rows, firsts, strict=True)]
    return Examples(np.hstack(turns), np.hstack(cards), np.hstack(renumbered), np.hstack(outcomes))


def gradient(policy: Policy, examples: Examples) -> Policy:
    """Backpropagate the weighted squared error between the scores and the margins, each less its turn's mean."""
    turns, cards, rows, outcome = examples
    starts = row_starts(rows)
    first, second, scores = policy.layers(turns, cards, rows)
    weights = np.exp(FOCUS * (scores - np.maximum.reduceat(scores, starts)[rows])) + 0.05
    error = outcome - TEMPERATURE * scores
    error -= (np.add.reduceat(weights * error, starts) / np.add.reduceat(weights, starts))[rows]
    at_scores = weights * error / (CHUNK * CHUNKS / 2)
    at_second = np.outer(at_scores, policy.last) * (second > 0)
    at_first = at_second @ policy.second.T * (first > 0)
    return Policy(
        of_turn=turns.take(rows, axis=1) @ at_first,
        of_card=cards @ at_first,
        first_bias=at_first.sum(axis=0),
        second=first.T @ at_second,
        second_bias=at_second.sum(axis=0),
        last=at_scores @ second,
    )


class Adam:
    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self.means = [np.zeros_like(layer) for layer in policy]
        self.squares = [np.full_like(layer, 1e-4) for layer in policy]

    def update(self, gradients: Policy, rate: float) -> None:
        for layer, mean, square, grad in zip(self.policy, self.means, self.squares, gradients, strict=True):
            mean += 0.1 * (grad - mean)
            square += 0.005 * (grad * grad - square)
            layer += rate * (mean / (np.sqrt(square) + 1e-6) - 0.01 * layer)


def untuned_policy(names: Choices, chance: np.random.Generator) -> Policy:
    first, second = HIDDEN
    shapes = [(len(names.of_turn), first), (len(names.of_card), first), first, (first, second), second, second]
    return Policy(*(chance.normal(0, 0.15, shape).astype(np.float32) for shape in shapes))


def save(policy: Policy, names: Choices, path: Path) -> None:
    """Write JSON with a line for each row of weights, and the first layer's rows under the names of their features."""

    def line(weights: Floats) -> str:
        return json.dumps([round(weight, 3) for weight in weights.tolist()], separators=(",", ":"))

    def block(name: str, layer: Floats) -> str:
        if name in ("of_turn", "of_card"):
            named = zip(getattr(names, name), layer, strict=True)
            return "{\n" + ",\n".join(f'"{feature}": {line(row)}' for feature, row in named) + "\n}"
        return line(layer) if layer.ndim == 1 else "[\n" + ",\n".join(map(line, layer)) + "\n]"

    path.write_text("{\n" + ",\n".join(f'"{name}": {block(name, w)}' for name, w in policy._asdict().items()) + "\n}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the expert's rollout policy by self-play.")
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()

    table, chance = Random(args.seed), np.random.default_rng(args.seed)
    sample = random_rounds(table, chance)
    names = features_of(sample, sample.legal())
    policy = untuned_policy(names, chance)
    adam, recent = Adam(policy), deque[Examples](maxlen=REPLAY_BUFFER)
    average = Policy(*(layer.copy() for layer in policy))
    for step in range(1, args.steps + 1):
        recent += in_chunks(self_play(policy, random_rounds(table, chance), chance))
        for _ in range(UPDATES):
            chunks = joined(table.choices(recent, k=CHUNKS))
            adam.update(gradient(policy, chunks), rate=RATE * (1.05 - step / args.steps))
        for mean, layer in zip(average, policy, strict=True):
            mean += (layer - mean) / max(1, step * AVERAGED_SHARE)
        if step % 250 == 0 or step == args.steps:
            save(average, names, args.out)
            print(f"step {step} of {args.steps}", flush=True)


if __name__ == "__main__":
    main()
