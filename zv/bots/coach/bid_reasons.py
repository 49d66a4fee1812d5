"""Why one bid is better than another: the cards that bring its points, the one in danger, and its neighbours."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from zv.bots.coach.advice import Fault
from zv.bots.coach.difference import is_safer, main_difference, suit_to_blame
from zv.bots.coach.facts import against_bid, for_ducking
from zv.bots.coach.reasons import Reason
from zv.bots.coach.trial import MoveOutcome
from zv.game.cards import Card, Suit
from zv.game.view import View

DANGER = 0.06
"""A card is called dangerous if it takes a trick too many in this share of the deals."""
OFTEN = 0.25
MOSTLY = 0.6
SURE = 0.85
"""A card that brings its points this often needs no warning."""


class BidReasons:
    """Words the comparisons between the bids of one view."""

    def __init__(self, view: View) -> None:
        self._view = view

    def for_best(self, best: MoveOutcome, others: list[MoveOutcome], worse: list[MoveOutcome]) -> list[Reason]:
        """Count a best bid up, and compare it with its neighbours, its best rival, and a bid that is safer."""
        if not self._view.rules.exact_bonus:
            return [Reason("no_bonus", best.move), *_count(best)]
        below = [one for one in others if int(one.move) < int(best.move)][-1:]
        above = [one for one in others if int(one.move) > int(best.move)][:1]
        safest = [one for one in [max(others, key=lambda one: one.chance, default=best)] if is_safer(one, best)]
        runner_up = sorted(others, key=lambda one: one.margin.mean())[-1:]
        reasons = _count(best)
        if best.move == 0:
            reasons += [replace(fact, spare=True) for fact in islice(for_ducking(self._view), 1)]
        for other in dict.fromkeys([*below, *above, *runner_up, *safest]):
            if other not in worse:
                reasons.append(Reason("as_good", other.move, chance=other.chance))
            elif other.margin.mean() < best.margin.mean():
                reasons.append(self._shortcoming(best, other))
        return reasons

    def compare(self, better: MoveOutcome, worse: MoveOutcome) -> list[Reason]:
        """Count the better bid up, and tell where the worse one goes wrong."""
        facts = against_bid(self._view, int(worse.move), too_low=self.fault(better, worse) == "bid_low")
        shortcoming = _with_cause(self._shortcoming(better, worse), worse)
        return [*_count(better), shortcoming, *(replace(fact, spare=True) for fact in islice(facts, 1))]

    def fault(self, better: MoveOutcome, worse: MoveOutcome) -> Fault:
        return "bid_low" if int(worse.move) < int(better.move) else "bid_high"

    def _shortcoming(self, better: MoveOutcome, worse: MoveOutcome) -> Reason:
        topic = main_difference(self._view, better, worse).topic
        if topic == "bid":
            kind = "too_low" if self.fault(better, worse) == "bid_low" else "too_high"
            return Reason(kind, worse.move, chance=worse.chance)
        kind = "fewer_points" if topic == "points" else "more_for_rivals"
        lead = better.points - worse.points if topic == "points" else worse.rivals_score - better.rivals_score
        kind = f"safer_{kind}" if is_safer(worse, better) else kind
        return Reason(kind, worse.move, chance=worse.chance, figure=float(lead.mean()))


def _count(bid: MoveOutcome) -> list[Reason]:
    count = _likeliest_way(bid)
    if count is None:
        return []
    kind = "counts_on" if count else "counts_on_nothing"
    told = sorted(count.items(), key=lambda item: (item[1], item[0].rank), reverse=True)
    return [Reason(kind, bid.move, chance=bid.chance, count=tuple(told)), *islice(_dangers(bid, count), 1)]


def _likeliest_way(bid: MoveOutcome) -> dict[Card, int] | None:
    """Of the ways in which the bid was made, find the one whose cards each most often do as they did there."""
    made = bid.over[bid.seat] == 0
    if not made.any():
        return None
    points = np.array(list(bid.by_card.values()))[:, made]
    log_odds = np.zeros(points.shape[1])
    for of_card in points:
        _, which, times = np.unique(of_card, return_inverse=True, return_counts=True)
        log_odds += np.log(times[which])
    way = points[:, log_odds.argmax()].tolist()
    return {card: value for card, value in zip(bid.by_card, way, strict=True) if value}


def _dangers(bid: MoveOutcome, count: dict[Card, int]) -> Iterator[Reason]:
    """Yield the counted card that fails most and the other card that overshoots most, the greater danger first."""
    over = bid.over[bid.seat]
    dangers = []
    if scores := {card: float(np.mean(bid.by_card[card] > 0)) for card, points in count.items() if points > 0}:
        card = min(scores, key=scores.__getitem__)
        if scores[card] < SURE:
            kind = "unsure_card" if len(scores) > 1 else "only_card"
            dangers.append((np.mean(over < 0), Reason(kind, bid.move, card, figure=scores[card])))
    if (culprit := _overshooting(bid, count)).share >= DANGER:
        reason = Reason("dangerous_suit" if culprit.suit else "dangerous_card", bid.move, culprit.card, culprit.suit)
        dangers.append((np.mean(over > 0), reason))
    return (reason for _, reason in sorted(dangers, key=lambda danger: -danger[0]))


class _Culprit(NamedTuple):
    card: Card | None
    suit: Suit | None
    """It is named in place of the card, if there is one."""
    share: float


def _overshooting(bid: MoveOutcome, count: dict[Card, int]) -> _Culprit:
    """Find the uncounted card that most often takes points in a round that ends above the bid, and how often."""
    is_over = bid.over[bid.seat] > 0
    shares = {card: float(np.mean((took > 0) & is_over)) for card, took in bid.by_card.items() if card not in count}
    card, share = max(shares.items(), key=lambda item: item[1], default=(None, 0))
    return _Culprit(card, suit_to_blame(card, shares), share)


def _with_cause(shortcoming: Reason, bid: MoveOutcome) -> Reason:
    if shortcoming.kind == "too_high" and np.mean(bid.over[bid.seat] < 0) >= MOSTLY:
        return replace(shortcoming, cause="mostly_short")
    card, suit, share = _overshooting(bid, _likeliest_way(bid) or {})
    if shortcoming.kind == "too_low" and share >= OFTEN:
        return replace(shortcoming, cause="suit_over" if suit else "card_over", card=card, suit=suit)
    return shortcoming
