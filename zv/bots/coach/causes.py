"""How a difference between two cards comes about: which trick or card does otherwise in their rollouts."""

from typing import NamedTuple

import numpy as np

from zv.bots.coach.difference import sure_lead
from zv.bots.coach.trial import MoveOutcome
from zv.bots.search.masks import Flags
from zv.game.cards import Card

CAUSE_SHARE = 0.5
"""A card is named as the cause of a difference only if it accounts for this share of it."""
LEAST_CAUSE = 0.03
LEAST_GAIN = 0.1
"""In points."""


class Cause(NamedTuple):
    size: float
    """In what share of the deals it makes the difference."""
    kind: str
    """A key of `CAUSES`, or empty."""
    card: Card | None = None


def loses_to_curses(better: MoveOutcome, worse: MoveOutcome) -> bool:
    """Tell whether the worse card's fewer points are mostly those that cursed tricks cost."""
    fewer_points = float(np.mean(better.points - worse.points))
    return _penalties(worse) - _penalties(better) > max(0, CAUSE_SHARE * fewer_points)


def _penalties(one: MoveOutcome) -> float:
    """Work out the points that cursed tricks cost, on average."""
    return -sum(float(points.clip(max=0).mean()) for points in one.by_card.values())


def share(deals: Flags) -> float:
    return float(np.mean(deals))


def goes_over(seat: int, one: MoveOutcome, other: MoveOutcome) -> bool:
    """Tell whether the bids that a seat misses after `one`, and not after the other, are mostly missed from above."""
    over = share(one.over[seat] > 0) - share(other.over[seat] > 0)
    return over >= share(one.over[seat] < 0) - share(other.over[seat] < 0)


def cause_of_missed_bid(better: MoveOutcome, worse: MoveOutcome) -> Cause:
    seat, missed = worse.seat, better.share_made - worse.share_made
    if not goes_over(seat, worse, better):
        return _chief_cause(_lost_points(better, worse), missed, "short")

    def more_often_over(after_worse: Flags, after_better: Flags) -> float:
        more_over = share(after_worse & (worse.over[seat] > 0)) - share(after_better & (better.over[seat] > 0))
        return min(more_over, share(after_worse) - share(after_better))

    good, bad = better.by_card, worse.by_card
    causes = [Cause(more_often_over(bad[worse.card] > 0, good[better.card] > 0), "over_now")]
    causes += [Cause(more_often_over(bad[c] > 0, good[c] > 0), "over_later", c) for c in bad if c != worse.move]
    kept = Cause(more_often_over(bad[better.card] > 0, good[better.card] > 0), "over_kept", better.card)
    chief = _chief_cause(causes, missed, "over")
    return kept if chief.kind == "over_later" and kept.size >= CAUSE_SHARE * chief.size else chief


def cause_of_fewer_points(better: MoveOutcome, worse: MoveOutcome) -> Cause:
    return _chief_cause(_lost_points(better, worse), share(better.points > worse.points) / 2, "")


def rival_who_gains(better: MoveOutcome, worse: MoveOutcome) -> tuple[int | None, str]:
    """Find the rival who gains most by the worse card, and the key of `CAUSES` that says how."""
    points = worse.over - better.over
    gains = {"rival_takes_more": 1.0 * points, "rival_makes_bid": worse.scores - better.scores - points}
    rivals = (seat for seat in range(len(points)) if seat != worse.seat)
    lead, seat, how = max((sure_lead(gain[seat]), seat, how) for seat in rivals for how, gain in gains.items())
    return (seat, how) if lead >= LEAST_GAIN else (None, "")


def _lost_points(better: MoveOutcome, worse: MoveOutcome) -> list[Cause]:
    """List the ways in which the worse card may lead to fewer points."""
    good, bad, played = better.by_card, worse.by_card, worse.card
    now = good[better.card]
    kept = [card for card in bad if card != played]
    return [
        Cause(share(now > 0) - share(bad[played] > 0), "misses_now"),
        Cause(share(bad[played] < 0) - share(now < 0), "penalty_now"),
        Cause(share(good[played] > 0) - share(bad[played] > 0), "spent"),
        *(Cause(share(good[card] > 0) - share(bad[card] > 0), "misses_later", card) for card in kept),
        *(Cause(share(bad[card] < 0) - share(good[card] < 0), "penalty_later", card) for card in kept),
    ]


def _chief_cause(causes: list[Cause], difference: float, otherwise: str) -> Cause:
    chief = max(causes, key=lambda cause: cause.size)
    return chief if chief.size >= max(LEAST_CAUSE, CAUSE_SHARE * difference) else Cause(difference, otherwise)
