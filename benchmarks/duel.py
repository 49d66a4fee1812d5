"""The table in docs/bots.md: a duel of the expert's network with that of an earlier release.

python -m benchmarks.duel
python -m benchmarks.duel --weights new.json    # try other weights before they go into the package

Each deal is played out twice with the same rough bids. The old network plays every seat the first time, and all but
one seat the second. There is no search, so this tells in a minute what the arena needs hours for.
"""

import argparse
import os
import sys
from pathlib import Path
from random import Random
from typing import NamedTuple

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

from benchmarks import released
from benchmarks.reasons import VARIATIONS
from tools.tune_policy import deal_hands, rough_bids
from zv.bots.search.batch import Batch, margins
from zv.bots.search.masks import Floats
from zv.bots.search.policy import Policy, read_policy, tuned_policy
from zv.game.deal import shuffle_and_deal
from zv.game.rules import Rules

STANDARD = {"3 × 10": (3, 10, 0.10), "4 × 8": (4, 8, 0.05), "6 × 8": (6, 8, 0)}
"""Players, cards, and the least gain that is wanted."""
_BATCH = 384
"""So many deals share their open cards."""
_ONLY_OF_BIDS = ("standard", "bidding=secret")


class Network(NamedTuple):
    """Weights, with the code that computes their features."""

    policy: Policy
    batch: type[Batch] = Batch


def gains(new: Network, old: Network, rules: Rules, players: int, cards: int, deals: int, seed: int) -> Floats:
    """Return, for each deal, the margin that the first seat gains by playing as `new`."""
    table, chance = Random(seed), np.random.default_rng(seed)
    gained = []
    for number in range(-(-deals // _BATCH)):
        omens = shuffle_and_deal(rules, players, cards, table).omens
        hands = deal_hands(rules, omens, (_BATCH, players, cards), chance)
        bids, ducks = rough_bids(rules, omens, hands, chance), np.zeros(hands.shape, dtype=np.bool_)
        dealt = rules, omens, number % players, hands, bids, ducks
        with_old = old.policy.play_out(old.batch(*dealt))
        gained.append(margins(_scores_with_one_new(new, old, dealt) - with_old.scores())[0])
    return np.concatenate(gained)


def _scores_with_one_new(new: Network, old: Network, dealt: tuple) -> Floats:
    """Each network follows the play in a batch of its own."""
    own, others = new.batch(*dealt), old.batch(*dealt)
    while own.tricks_left:
        cards = np.empty_like(own.seat)
        for policy, batch, at_turn in ((new.policy, own, own.seat == 0), (old.policy, others, own.seat != 0)):
            if len(rows := np.flatnonzero(at_turn)):
                cards[rows] = policy.choose(batch.take(rows))
        own.play(cards)
        others.play(cards)
    return own.scores()


def main() -> int:
    parser = argparse.ArgumentParser(description="Let two networks duel, and print the table of docs/bots.md.")
    parser.add_argument("--weights", type=Path, help="the challenger (default: the package's own)")
    parser.add_argument("--deals", type=int, default=92_160, help="for each table; a variation gets a quarter")
    parser.add_argument("--seed", type=int, default=3141)
    args = parser.parse_args()
    new = Network(read_policy(args.weights.read_bytes()) if args.weights else tuned_policy())
    old = Network(released.module("policy").tuned_policy(), released.module("batch").Batch)

    rows = [(name, Rules(), *table, args.deals) for name, table in STANDARD.items()]
    for name, rules in VARIATIONS.items():
        if name not in _ONLY_OF_BIDS:
            rows.append((f"4 × 8, `{name}`", Rules(**rules), 4, 8, 0, args.deals // 4))
    print(f"| table | gain over `{released.COMMIT}` | target |\n|---|---|---|")
    missed = 0
    for name, rules, players, cards, target, deals in rows:
        gained = gains(new, old, rules, players, cards, deals, args.seed)
        gain, error = gained.mean(), gained.std() / len(gained) ** 0.5
        missed += (is_missed := gain < target)
        print(f"| {name} | {gain:+.3f} ± {error:.3f} | {target:+.2f}{' MISSED' if is_missed else ''} |", flush=True)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
