"""Fit the weights in zv/bots/search/policy.json by self-play. Run it after any change to zv/bots/search/features.py.

    OPENBLAS_NUM_THREADS=1 python -m tools.tune_policy

Each step deals many rounds under random rules, and plays them up to a random turn. There it tries every legal card
and plays the round out, which tells what each card was worth. The policy then moves toward the better cards.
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
from zv.bots.search.features import LegalCards, features_of
from zv.bots.search.masks import BIT, CARDS, INDEX, JOKER_BIT, JOKER_INDEX, Floats, Ints, count, row_starts
from zv.bots.search.policy import Policy, matrix
from zv.game.deal import shuffle_and_deal
from zv.game.rules import Rules
from zv.game.trick import Omens

WEIGHTS = Path(__file__).parents[1] / "zv" / "bots" / "search" / "policy.json"
HIDDEN = (192, 96)
STEPS = 13_750
RATE = 0.003
FADE_AFTER = 2250
"""The rate falls so that it would end this many steps after the last."""
SNAPSHOT_EVERY = 250
SNAPSHOTS = 16
"""The result is the mean of the latest snapshots. Each is noisy, and their mean plays better than any of them."""
DEALS = 384
"""The deals of each step."""
UPDATES = 5
"""How often each step learns from recent examples. Learning is cheap; playing is not."""
CHUNK = 48
"""The turns that are stored together in the replay buffer."""
CHUNKS = 24
"""The chunks in one minibatch. They come from as many tables, so that no table's rules pull the weights their way."""
REPLAY_BUFFER = 12_000
"""The number of recent chunks to learn from."""
TEMPERATURE = 0.06
"""A card that is this many points better is e times as likely."""


class Examples(NamedTuple):
    """Turns to learn from: their features, and the margin that each legal card led to."""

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
    share = chance.choice([0, 0.25])
    rules = Rules(**{key: chance.choice(values) for key, values in variations.items() if chance.random() < share})
    players = chance.choice([3, 3, 4, 4, 5, 6])
    sizes = rules.hand_sizes(players)
    return rules, players, chance.choice(sizes if chance.random() < 0.3 else [n for n in sizes if 7 <= n <= 10])


def deal_hands(rules: Rules, omens: Omens, players: int, cards: int, chance: np.random.Generator) -> Ints:
    """Deal `DEALS` times with these omens."""
    own = rules.joker == "each"
    order = chance.random((DEALS, len(BIT)))  # The lowest are dealt.
    order[:, [INDEX[omens.blessing], INDEX[omens.curse]]] = -1 if rules.omens == "cards" else 2
    if rules.joker != "deck":
        order[:, JOKER_INDEX] = -1 if rules.joker == "dealt" else 2
    dealt = chance.permuted(order.argsort(axis=1)[:, : players * (cards - own)], axis=1)
    return np.ascontiguousarray(BIT[dealt].reshape(DEALS, players, -1).sum(axis=2).T) | own * JOKER_BIT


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
    hands = deal_hands(rules, omens, players, cards, chance)
    ducks = chance.random(hands.shape) < chance.choice([0, 0, 0.2, 0.7], size=DEALS)
    bids = rough_bids(rules, omens, hands, chance)
    bids += (chance.random(hands.shape) < 0.15) * chance.integers(1, 3, size=hands.shape)
    return Batch(rules, omens, 0, hands, bids * ~ducks, ducks)


def try_every_card(policy: Policy, batch: Batch) -> Examples:
    batch = batch.take(np.flatnonzero(count(batch.legal()) > 1))
    batch.ducks[batch.seat, batch.rows] = False
    legal = features_of(batch)
    tried = batch.take(legal.rows)
    seats = tried.seat
    tried.play(legal.cards)
    outcome = margins(policy.play_out(tried).scores())[seats, tried.rows]
    rules = batch.rules
    stakes = (rules.exact_bonus + max(2, rules.blessing_points - rules.curse_points)) / 7
    turns, cards = matrix(legal.of_turn, len(batch.rows)), matrix(legal.of_card, len(legal.rows))
    return Examples(turns, cards, legal.rows, (outcome / stakes).astype(np.float32))


def self_play(policy: Policy, batch: Batch, table: Random) -> list[Examples]:
    """Play these rounds, and take examples from three random turns."""
    turns = table.sample(range((batch.tricks_left - 1) * batch.players), 3)
    examples = []
    for turn in range(max(turns) + 1):
        if turn in turns:
            examples.append(try_every_card(policy, batch))
        batch.play(policy.choose(batch))
    return examples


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
    """Backpropagate the gradient of the expected margin plus `TEMPERATURE` times the entropy."""
    turns, cards, rows, outcome = examples
    starts = row_starts(rows)
    first, second, scores = policy.layers(turns, cards, rows)
    scores -= np.maximum.reduceat(scores, starts)[rows]
    chances = np.exp(scores)
    chances /= np.add.reduceat(chances, starts)[rows]
    chances = 0.9 * chances + 0.1 / np.bincount(rows)[rows].astype(np.float32)  # No card is given up for good.
    gain = outcome - TEMPERATURE * scores
    at_scores = chances * (gain - np.add.reduceat(chances * gain, starts)[rows]) / (CHUNK * CHUNKS / 4)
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


def untuned_policy(names: LegalCards, chance: np.random.Generator) -> Policy:
    first, second = HIDDEN
    shapes = [(len(names.of_turn), first), (len(names.of_card), first), first, (first, second), second, second]
    return Policy(*(chance.normal(0, 0.15, shape).astype(np.float32) for shape in shapes))


def save(policy: Policy, names: LegalCards, path: Path) -> None:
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
    names = features_of(random_rounds(table, chance))
    policy = untuned_policy(names, chance)
    adam, recent = Adam(policy), deque[Examples](maxlen=REPLAY_BUFFER)
    snapshots = deque[list[Floats]](maxlen=min(SNAPSHOTS, args.steps // SNAPSHOT_EVERY // 3 + 1))
    for step in range(1, args.steps + 1):
        for examples in self_play(policy, random_rounds(table, chance), table):
            recent += in_chunks(examples)
        for _ in range(UPDATES):
            chunks = joined(table.choices(recent, k=CHUNKS))
            adam.update(gradient(policy, chunks), rate=RATE * (1.01 - step / (args.steps + FADE_AFTER)))
        if step % SNAPSHOT_EVERY == 0 or step == args.steps:
            snapshots.append([layer.astype(np.float64).round(3).astype(np.float32) for layer in policy])
            save(Policy(*(np.mean(layers, axis=0) for layers in zip(*snapshots, strict=True))), names, args.out)
            print(f"step {step} of {args.steps}", flush=True)


if __name__ == "__main__":
    main()
