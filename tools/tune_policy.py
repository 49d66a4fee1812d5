"""Fit the weights in zv/bots/policy.json by self-play. Run it after any change to zv/bots/features.py.

    python tools/tune_policy.py

Each step deals many rounds under random rules, and plays them up to a random turn. There it tries every legal card
and plays the round out, which tells what each card was worth. The policy then moves toward the better cards.
"""

import argparse
import json
from collections import deque
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from zv.bots.batch import Batch, margins
from zv.bots.bidding import Bidding
from zv.bots.features import Choices, choices
from zv.bots.masks import BIT, INDEX, JOKER_BIT, JOKER_INDEX, Floats, Ints, count, row_starts
from zv.bots.policy import Policy, matrix, tuned_policy
from zv.game.deal import shuffle_and_deal
from zv.game.rules import Rules
from zv.game.trick import Omens

WEIGHTS = Path(__file__).parents[1] / "zv" / "bots" / "policy.json"
HIDDEN = (48, 24)
DEALS = 384
"""Per step."""
CLIMBS = 4
"""How often each step learns from a few recent examples. Learning is cheap; playing is not."""
TEMPERATURE = 0.06
"""A card that is this many points better is e times as likely."""


class Examples(NamedTuple):
    turns: Floats
    cards: Floats
    rows: Ints
    margins: Floats


def random_table(chance: Random) -> tuple[Rules, int, int]:
    """Rules, players and cards: mostly the standard game, and every variation now and then."""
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
    """`DEALS` deals with these omens."""
    own = rules.joker == "each"
    order = chance.random((DEALS, len(BIT)))  # The lowest are dealt.
    order[:, [INDEX[omens.blessing], INDEX[omens.curse]]] = -1 if rules.omens == "cards" else 2
    if rules.joker != "deck":
        order[:, JOKER_INDEX] = -1 if rules.joker == "dealt" else 2
    dealt = chance.permuted(order.argsort(axis=1)[:, : players * (cards - own)], axis=1)
    return np.ascontiguousarray(BIT[dealt].reshape(DEALS, players, -1).sum(axis=2).T) | own * JOKER_BIT


def random_rounds(table: Random, chance: np.random.Generator) -> Batch:
    rules, players, cards = random_table(table)
    omens = shuffle_and_deal(rules, players, cards, table).omens
    hands = deal_hands(rules, omens, players, cards, chance)
    ducks = chance.random(hands.shape) < chance.choice([0, 0, 0.2, 0.7], size=DEALS)
    bids = Bidding(rules, omens, players, cards).draw(hands, chance)
    bids += (chance.random(hands.shape) < 0.15) * chance.integers(1, 3, size=hands.shape)
    return Batch(rules, omens, 0, hands, bids * ~ducks, ducks)


def try_every_card(policy: Policy, batch: Batch) -> Examples:
    batch = batch.take(np.flatnonzero(count(batch.legal()) > 1))
    batch.ducks[batch.seat, batch.rows] = False
    legal = choices(batch)
    tried = batch.take(legal.rows)
    seats = tried.seat
    tried.play(legal.cards)
    outcome = margins(policy.play_out(tried).scores())[seats, tried.rows]
    rules = batch.rules
    stakes = (rules.exact_bonus + max(2, rules.blessing_points - rules.curse_points)) / 7
    turns, cards = matrix(legal.of_turn, len(batch.rows)), matrix(legal.of_card, len(legal.rows))
    return Examples(turns, cards, legal.rows, (outcome / stakes).astype(np.float32))


def self_play(policy: Policy, batch: Batch, table: Random) -> list[Examples]:
    """Examples from three random turns of these rounds."""
    turns = table.sample(range((batch.tricks_left - 1) * batch.players), 3)
    examples = []
    for turn in range(max(turns) + 1):
        if turn in turns:
            examples.append(try_every_card(policy, batch))
        batch.play(policy.choose(batch))
    return examples


def gradient(policy: Policy, examples: Examples) -> Policy:
    """Of the expected margin plus `TEMPERATURE` times the entropy, by backpropagation."""
    turns, cards, rows, outcome = examples
    starts = row_starts(rows)
    first, second, scores = policy.layers(turns, cards, rows)
    scores -= np.maximum.reduceat(scores, starts)[rows]
    chances = np.exp(scores)
    chances /= np.add.reduceat(chances, starts)[rows]
    chances = 0.9 * chances + 0.1 / np.bincount(rows)[rows].astype(np.float32)  # No card is given up for good.
    gain = outcome - TEMPERATURE * scores
    at_scores = chances * (gain - np.add.reduceat(chances * gain, starts)[rows]) / DEALS
    at_second = np.outer(at_scores, policy.last) * (second > 0)
    at_first = at_second @ policy.second.T * (first > 0)
    return Policy(
        of_turn=turns[:, rows] @ at_first,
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

    def climb(self, slopes: list[Policy], rate: float) -> None:
        for layer, mean, square, *parts in zip(self.policy, self.means, self.squares, *slopes, strict=True):
            slope = sum(parts)
            mean += 0.1 * (slope - mean)
            square += 0.005 * (slope * slope - square)
            layer += rate * (mean / (np.sqrt(square) + 1e-6) - 0.003 * layer)


def untuned_policy(names: Choices, chance: np.random.Generator) -> Policy:
    first, second = HIDDEN
    shapes = [(len(names.of_turn), first), (len(names.of_card), first), first, (first, second), second, second]
    return Policy(*(chance.normal(0, 0.15, shape).astype(np.float32) for shape in shapes))


def save(policy: Policy, names: Choices, path: Path) -> None:
    """JSON with a line for each row of weights, and the first layer's rows under the names of their features."""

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
    parser.add_argument("--steps", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", action="store_true", help="start from the present weights")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()

    table, chance = Random(args.seed), np.random.default_rng(args.seed)
    names = choices(random_rounds(table, chance))
    policy = tuned_policy() if args.resume else untuned_policy(names, chance)
    adam, recent = Adam(policy), deque[Examples](maxlen=3000)
    for step in range(1, args.steps + 1):
        recent += self_play(policy, random_rounds(table, chance), table)
        for _ in range(CLIMBS):
            slopes = [gradient(policy, table.choice(recent)) for _ in range(4)]
            adam.climb(slopes, rate=0.004 * (1.02 - step / args.steps))
        if step % 250 == 0 or step == args.steps:
            save(policy, names, args.out)
            print(f"step {step} of {args.steps}", flush=True)


if __name__ == "__main__":
    main()
