"""The table in docs/coach.md: how many hints and poor moves get a reason, and whether those hold on fresh deals.

python -m benchmarks.reasons
python -m benchmarks.reasons --read 100 30    # print so many hints and mistakes beside their cards
"""

import argparse
import os
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from random import Random
from typing import NamedTuple

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

from zv.bots.base import answer
from zv.bots.coach.advice import Verdict
from zv.bots.coach.coach import advise, judge
from zv.bots.coach.reasons import FACTS, BidOrCard, Reason
from zv.bots.coach.trial import MoveOutcome, Trial
from zv.bots.loader import load_bot
from zv.bots.memory import plays
from zv.controller.board import coaching
from zv.game.play import apply, chance_step
from zv.game.rules import Rules
from zv.game.state import new_game
from zv.game.view import View, answer_step, view_of
from zv.words.cards import card_label

VARIATIONS = {
    "standard": {},
    "joker=deck": {"joker": "deck"},
    "joker=each": {"joker": "each"},
    "joker=none": {"joker": "none"},
    "joker_lead=free": {"joker_lead": "free"},
    "omens=cards": {"omens": "cards"},
    "same_suit=curse": {"same_suit": "curse"},
    "blessing_points=5": {"blessing_points": 5},
    "curse_points=-1": {"curse_points": -1},
    "exact_bonus=0": {"exact_bonus": 0},
    "exact_bonus=10": {"exact_bonus": 10},
    "bidding=secret": {"bidding": "secret"},
}
NAMES = ("Anna", "Bram", "Cees", "Daan", "Els", "Fien")
TIES = ("same", "close", "no_bonus")
FRESH_EFFORT = 2
CHANCE_TOLERANCE = 0.1
POINTS_TOLERANCE = 0.3
"""For the standard game. It grows with the points that are at stake."""


class Claim(NamedTuple):
    """One thing that a reason says, held against fresh deals."""

    about: str
    """`figure` is a number that it gives, and `direction` which of two moves does more of something."""
    holds: bool


def decisions(variation: str, seed: object) -> Iterator[tuple[View, BidOrCard]]:
    """Yield unforced moves of the easy bot, one from each round. Those have 3 to 6 players and 5 to 8 cards."""
    for number in count():
        chance = Random(f"{seed} {variation} {number}")
        bot = load_bot("easy", chance.getrandbits(32))
        state = new_game(Rules(cards=chance.randint(5, 8), rounds=1, **VARIATIONS[variation]), chance.randint(3, 6))
        choices = []
        while state.phase != "over":
            if (step := chance_step(state, chance)) is None:
                view = view_of(state, state.turn[0])
                step = answer_step(state.phase, view.seat, move := answer(bot, view))
                choices += [(view, move)] if state.phase == "bidding" or len(view.legal_cards) > 1 else []
            state, _ = apply(state, step)
        yield chance.choice(choices)


def hint_and_verdict(view: View, made: BidOrCard) -> tuple[Verdict, Verdict]:
    advice = advise(view)
    return advice.best_verdict, advice.verdict(made) or judge(view, made)


def claims(verdict: Verdict, fresh: Trial) -> Iterator[Claim]:
    better = fresh.outcome(verdict.move if verdict.grade == "best" else verdict.best)
    rival = next((reason.move for reason in verdict.reasons if reason.move != better.move), None)
    for reason in verdict.reasons:
        if reason.kind not in FACTS:
            one = fresh.outcome(reason.move)
            other = better if one is not better else rival is not None and fresh.outcome(rival)
            yield from _claims_of(reason, one, other, fresh.view.rules)


def _claims_of(reason: Reason, one: MoveOutcome, other: MoveOutcome, rules: Rules) -> Iterator[Claim]:
    kind = reason.kind.removeprefix("safer_")
    if reason.chance:
        yield Claim("figure", abs(reason.chance - one.chance) <= CHANCE_TOLERANCE)
    if "safer" in reason.kind:
        yield Claim("direction", one.chance > other.chance)
    if measure := _CHANCES.get(kind) or _POINTS.get(kind):
        stakes = max(1, rules.blessing_points / 2, rules.exact_bonus / 5)
        tolerance = CHANCE_TOLERANCE if kind in _CHANCES else POINTS_TOLERANCE * stakes
        yield Claim("figure", abs(reason.figure - measure(one, other, reason)) <= tolerance)
        if reason.other_figure is not None:
            ahead = measure(one, other, reason) - measure(other, one, reason)
            yield Claim("direction", ahead * (reason.figure - reason.other_figure) > 0)
    if kind in ("too_low", "too_high"):
        yield Claim("direction", one.chance < other.chance)
    if kind in ("dangerous_card", "dangerous_suit"):
        yield Claim("direction", np.any(_card_puts_over(one, reason)))
    if event := _MORE_OFTEN.get(reason.cause):
        yield Claim("direction", np.mean(event(one, reason)) > np.mean(event(other, reason)))
    if least := _AT_LEAST.get(reason.cause):
        yield Claim("direction", np.mean(least[1](one, reason)) >= least[0])


def _card_puts_over(one: MoveOutcome, reason: Reason):
    return (one.over[one.seat] > 0) & (one.by_card[reason.card] > 0)


_CHANCES = {
    "own_bid": lambda one, _other, _reason: one.chance,
    "rivals_bid": lambda one, _other, reason: np.mean(one.over[reason.seat] == 0),
    "takes_now": lambda one, _other, _reason: np.mean(one.takes_this_trick),
    **dict.fromkeys(("unsure_card", "only_card"), lambda one, _other, reason: np.mean(one.by_card[reason.card] > 0)),
}
_POINTS = {
    "own_points": lambda one, _other, _reason: one.points.mean(),
    "rivals_scores": lambda one, _other, _reason: one.rivals_score.mean(),
    "fewer_points": lambda one, other, _reason: other.points.mean() - one.points.mean(),
    "more_for_rivals": lambda one, other, _reason: one.rivals_score.mean() - other.rivals_score.mean(),
}
_MORE_OFTEN = {
    "over": lambda one, _reason: one.over[one.seat] > 0,
    "over_now": lambda one, _reason: (one.over[one.seat] > 0) & (one.by_card[one.move] > 0),
    "over_later": _card_puts_over,
    "over_kept": _card_puts_over,
    "over_in_suit": _card_puts_over,
    "short": lambda one, _reason: one.over[one.seat] < 0,
    "misses_now": lambda one, _reason: one.by_card[one.move] <= 0,
    "misses_later": lambda one, reason: one.by_card[reason.card] <= 0,
    "spent": lambda one, reason: one.by_card[reason.move] <= 0,
    "penalty_now": lambda one, _reason: one.by_card[one.move] < 0,
    "penalty_later": lambda one, reason: one.by_card[reason.card] < 0,
    "rival_over": lambda one, reason: one.over[reason.seat] > 0,
    "rival_makes_bid": lambda one, reason: one.over[reason.seat] == 0,
    "rival_takes_more": lambda one, reason: one.over[reason.seat],
    "rival_short": lambda one, reason: one.over[reason.seat] < 0,
}
_AT_LEAST = {
    "card_over": (0.15, _card_puts_over),
    "suit_over": (0.15, _card_puts_over),
    "mostly_short": (0.5, _MORE_OFTEN["short"]),
    "nearly_lost": (0.95, lambda one, _reason: one.over[one.seat] != 0),
    "lost": (1, lambda one, _reason: one.over[one.seat] != 0),
}


def tally(variation: str, positions: int, seed: object) -> Counter[str]:
    counts = Counter[str]()
    for view, made in islice(decisions(variation, seed), positions):
        hint, verdict = hint_and_verdict(view, made)
        is_tie = any(reason.kind in TIES for reason in hint.reasons)
        counts.update(hints=1, hints_told=bool(hint.reasons), ties=is_tie)
        counts.update(poor=not verdict.right, poor_told=not verdict.right and bool(verdict.reasons))
        fresh = Trial(view, FRESH_EFFORT, seed=1)
        for claim in (*claims(hint, fresh), *(() if verdict.right else claims(verdict, fresh))):
            counts.update({claim.about: 1, f"{claim.about}_holds": int(claim.holds)})
    return counts


def _row(name: str, counts: Counter[str]) -> str:
    def share(part: str, whole: str) -> str:
        return f"{counts[part] / max(1, counts[whole]):.1%} of {counts[whole]}"

    shares = {"hints_told": "hints", "poor_told": "poor", "figure_holds": "figure", "direction_holds": "direction"}
    ties = f"{counts['ties'] / counts['hints']:.0%}"
    return f"| {name} | {' | '.join(share(*pair) for pair in shares.items())} | {ties} |"


def _position(variation: str, view: View) -> str:
    def cards(some) -> str:
        return " ".join(map(card_label, some))

    seats = zip(NAMES, view.bids, view.points, strict=False)
    played = [f"{NAMES[seat][0]}:{card_label(card)}" for seat, card in plays(view)]
    tricks = [" ".join(played[first : first + view.players]) for first in range(0, len(played), view.players)]
    hand = sorted(view.hand, key=lambda card: (card.suit or "", card.rank))
    return (
        f"{variation}; blessing {card_label(view.omens.blessing)}, curse {card_label(view.omens.curse)}; "
        f"{', '.join(f'{name} {points}/{bid}' for name, bid, points in seats)}\n"
        f"  played: {' | '.join(tricks)}\n  {NAMES[view.seat]} holds {cards(hand)}"
    )


def print_sample(hints: int, mistakes: int, seed: int) -> None:
    """Draw each position from a random variation, half of them from the standard game."""
    chance = Random(seed)
    sources = {variation: decisions(variation, f"read {seed}") for variation in VARIATIONS}
    told = Counter[str]()
    while told["hint"] < hints or told["mistake"] < mistakes:
        variation = chance.choice(["standard", chance.choice(list(VARIATIONS))])
        view, made = next(sources[variation])
        hint, verdict = hint_and_verdict(view, made)
        kind = "hint" if told["hint"] < hints else "mistake"
        if kind == "hint" or verdict.is_mistake:
            told[kind] += 1
            words = coaching.hint(hint, NAMES) if kind == "hint" else coaching.lesson(verdict, NAMES)
            print(f"{kind} {told[kind]}: {_position(variation, view)}\n  > {words}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the coach's reasons, and print the table of docs/coach.md.")
    parser.add_argument("--positions", type=int, default=170, help="for each variation")
    parser.add_argument("--seed", type=int, default=1618)
    parser.add_argument("--read", type=int, nargs=2, metavar=("HINTS", "MISTAKES"), help="print these, and no table")
    args = parser.parse_args()
    if args.read:
        print_sample(*args.read, args.seed)
        return
    print("| rules | hints with a reason | poor moves with one | figures that hold | directions that hold | ties |")
    print("|---" * 6 + "|")
    total = Counter[str]()
    for variation in VARIATIONS:
        total += (counts := tally(variation, args.positions, args.seed))
        print(_row(variation if variation == "standard" else f"`{variation}`", counts), flush=True)
    print(_row("all", total))


if __name__ == "__main__":
    main()
