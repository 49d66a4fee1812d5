"""Why one card is better than another: the difference that counts most in their rollouts, and the facts that agree."""

from collections.abc import Iterator

from msgspec.structs import replace

from zv.bots.coach.advice import LEAST_COST, Fault
from zv.bots.coach.causes import (
    cause_of_fewer_points,
    cause_of_missed_bid,
    goes_over,
    loses_to_curses,
    rival_who_gains,
    share,
)
from zv.bots.coach.difference import Difference, is_safer, main_difference, suit_to_blame, sure_lead
from zv.bots.coach.facts import Argument, can_make_bid, card_arguments
from zv.bots.coach.reasons import Reason
from zv.bots.coach.trial import MoveOutcome
from zv.bots.memory import SeatKnowledge, would_win
from zv.bots.search.search import equivalent_cards
from zv.game.view import View

NEXT_TO_NOTHING = 0.05
"""A card that averages fewer points is not said to play for them."""
_NEARLY = LEAST_COST["inaccuracy"]
_ENDS_THE_BID = ("overshoots", "gives_up")


class CardReasons:
    """Words the comparisons between the cards of one view."""

    def __init__(self, view: View, *, plays_for_bid: bool) -> None:
        self._view = view
        self._plays_for_bid = plays_for_bid

    def for_best(self, best: MoveOutcome, others: list[MoveOutcome], worse: list[MoveOutcome]) -> list[Reason]:
        """Compare a best card with the safest card if it gives up safety, and else with its best rival."""
        safest = max(others, key=lambda one: one.chance, default=best)
        rivals = sorted((one for one in worse if _lead(best, one) > 0), key=lambda one: _lead(best, one))
        if self._plays_for_bid and is_safer(safest, best) and _lead(best, safest) > -_NEARLY:
            *reasons, safer = self.compare(best, safest)
            return [*reasons, safer if safest in worse else replace(safer, kind="safer_as_good")]
        if rivals:  # One that is nearly as good has little to teach.
            return self.compare(best, next((one for one in rivals if _lead(best, one) >= _NEARLY), rivals[0]))
        if worse:
            return self._describe(best)
        if not others:
            return [Reason("forced", best.move)]
        is_same = len(set(equivalent_cards(self._view).values())) == 1
        return [Reason("same" if is_same else "close", best.move), *self._describe(best)]

    def compare(self, better: MoveOutcome, worse: MoveOutcome) -> list[Reason]:
        """Tell what speaks for the better card, and then what speaks against the worse."""
        main = main_difference(self._view, better, worse)
        ahead, behind = self._figures(main, better, worse)
        pros = [*self._aim(main, better), *self._facts(main, better, worse, speak_for=True), ahead]
        cons = [*self._facts(main, worse, better, speak_for=False), behind]
        if main.topic == "bid" and not worse.chance and cons[0].kind in _ENDS_THE_BID:
            cons = [replace(cons[0], spare=False)]  # It leaves nothing for a figure to add.
        if self._plays_for_bid and is_safer(worse, better):
            cons.append(Reason("safer", worse.move, chance=worse.chance, other_figure=better.chance))
        return pros + cons

    def fault(self, better: MoveOutcome, worse: MoveOutcome) -> Fault:
        topic = main_difference(self._view, better, worse).topic
        if topic in ("rival_bid", "rivals"):
            return "rivals"
        if topic == "bid" and goes_over(worse.seat, worse, better):
            return "too_many"
        needs_nothing = topic == "bid" and SeatKnowledge(self._view).need <= 0
        if needs_nothing or loses_to_curses(better, worse):
            return "penalty"
        return "too_few" if topic == "bid" else "points"

    def _describe(self, one: MoveOutcome) -> list[Reason]:
        """Tell what a card does, where there is no worse one to compare it with."""
        does = [argument.reason for argument in self._arguments(one) if argument.speaks_for][:1]
        if not does and would_win(one.card, self._view):
            does = [Reason("takes_now", one.move, figure=share(one.takes_this_trick))]
        does = [replace(reason, spare=True) for reason in does]
        if self._plays_for_bid:
            return [*does, Reason("own_bid", one.move, figure=one.chance)]
        if (points := float(one.points.mean())) < NEXT_TO_NOTHING:
            return [Reason("little_left", one.move, cause=self._why_not_the_bid()), *does]
        aim = Reason("for_points", one.move, cause=self._why_not_the_bid())
        return [aim, *does, Reason("own_points", one.move, figure=points)]

    def _aim(self, main: Difference, better: MoveOutcome) -> Iterator[Reason]:
        """Say what there is left to play for."""
        if not self._plays_for_bid and main.topic != "bid":
            kind = {"points": "for_points", "rival_bid": "against_bid", "rivals": "against_rivals"}[main.topic]
            if main.topic == "points" and better.points.mean() < NEXT_TO_NOTHING:
                kind = "limits_loss"
            yield Reason(kind, better.move, seat=main.seat, cause=self._why_not_the_bid())

    def _why_not_the_bid(self) -> str:
        return "no_bonus" if not self._view.rules.exact_bonus else "nearly_lost" if can_make_bid(self._view) else "lost"

    def _figures(self, main: Difference, better: MoveOutcome, worse: MoveOutcome) -> tuple[Reason, Reason]:
        """Give the figure that decides for both cards, with its cause."""

        def figure_of(one: MoveOutcome) -> float:
            if main.topic == "bid":
                return one.chance
            if main.seat is not None:
                return share(one.over[main.seat] == 0)
            return float((one.points if main.topic == "points" else one.rivals_score).mean())

        kind = {"bid": "own_bid", "points": "own_points", "rival_bid": "rivals_bid", "rivals": "rivals_scores"}
        ahead, behind = (
            Reason(kind[main.topic], one.move, seat=main.seat, figure=figure_of(one), other_figure=figure_of(other))
            for one, other in ((better, worse), (worse, better))
        )
        if main.seat is not None:
            return replace(ahead, cause="rival_over" if goes_over(main.seat, better, worse) else "rival_short"), behind
        if main.topic == "rivals":
            seat, how = rival_who_gains(better, worse)
            return ahead, replace(behind, seat=seat, cause=how)
        cause = cause_of_missed_bid(better, worse) if main.topic == "bid" else cause_of_fewer_points(better, worse)
        kept = [card for card in self._view.hand if card != worse.move]
        if cause.kind == "over_later" and (suit := suit_to_blame(cause.card, kept)):
            return ahead, replace(behind, cause="over_in_suit", card=cause.card, suit=suit)
        return ahead, replace(behind, cause=cause.kind, card=cause.card)

    def _facts(self, main: Difference, one: MoveOutcome, other: MoveOutcome, *, speak_for: bool) -> list[Reason]:
        """Pick the most telling fact that sets this card apart from the other, and that the rollouts bear out."""
        better, worse = (one, other) if speak_for else (other, one)
        shared = {_essence(argument.reason) for argument in self._arguments(other)}
        about_rivals = main.topic in ("rival_bid", "rivals")
        for argument in sorted(self._arguments(one), key=lambda argument: (argument.rival is not None) != about_rivals):
            seat = one.seat if argument.rival is None else argument.rival
            gain = (better.scores[seat] - worse.scores[seat]) * (1 if seat == one.seat else -1)
            if argument.speaks_for == speak_for and _essence(argument.reason) not in shared and sure_lead(gain) > 0:
                return [replace(argument.reason, spare=True)]
        return []

    def _arguments(self, one: MoveOutcome) -> list[Argument]:
        return card_arguments(self._view, one.card, plays_for_bid=self._plays_for_bid)


def _essence(reason: Reason) -> object:
    """What a fact says, whichever card it is about. A high card that ducks says more than a low one."""
    return reason.kind, reason.seat, reason.suit if reason.kind in ("keeps_top", "empties_suit") else None


def _lead(one: MoveOutcome, over: MoveOutcome) -> float:
    return float(one.margin.mean() - over.margin.mean())
