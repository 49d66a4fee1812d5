"""The bot that searches. Its effort is counted in rollouts, never in seconds, so that a seed repeats a result."""

from collections.abc import Callable

import numpy as np

from zv.bots.base import USUAL_CARDS, Bot
from zv.bots.heuristic.rules_of_thumb import hopeful_cards
from zv.bots.search.batch import Batch
from zv.bots.search.masks import Floats, Ints
from zv.bots.search.sampling import any_round, imagine
from zv.bots.search.search import alike_cards, instinct, plausible_bids, try_bids, try_cards
from zv.bots.search.win_chance import goal_of, is_closing
from zv.game.cards import Card
from zv.game.view import View

BID_HEATS = (96, 256, 448)
CARD_HEATS = (112, 256, 448)
"""The deals of each heat. After a heat, the answers that are clearly behind drop out."""
FINALISTS = 3
DOUBT = 1.4
"""An answer stays in while it is within this many standard errors of the best."""
CARDS_TRIED = 5
UNTHINKABLE = -14.0
"""A card that the policy scores this far under its favourite is not tried, unless the standings may call for it."""
INSTINCT = 0.012
"""The weight of the policy's own opinion. It decides where the rollouts differ by no more than their noise."""
HOPE = 0.25
"""Ducking a trick that the bid needs looks like a blunder, so it has to gain at least this much."""
LEAST_EFFORT = 0.2
"""Below this it plays its cards by the policy alone, and bids after a single short heat."""
LONG_HAND = 12


class ExpertBot(Bot):
    def __init__(self, effort: float = 1) -> None:
        self._effort = effort

    def choose_cards(self, view: View) -> int:
        """Long hands reward skill and swing the scores, so it deals them when behind, and usual ones when ahead."""
        assert view.seat is not None
        behind = max(view.totals) - view.totals[view.seat]
        if behind > view.rules.exact_bonus:
            cards = LONG_HAND
        elif behind or view.round == 1:
            cards = self.random.randrange(USUAL_CARDS, LONG_HAND - 1)
        else:
            cards = USUAL_CARDS
        return min(cards, view.hand_sizes[-1])

    def bid(self, view: View) -> int:
        assert view.seat is not None
        seat, goal, heats = view.seat, goal_of(view), self._heats(view, BID_HEATS)
        bids = np.array(plausible_bids(view, heats[0]))

        def merit(rounds: Batch, left: Ints) -> Floats:
            return goal(try_bids(rounds, seat, bids[left].tolist())[0])

        return int(bids[_race(heats, merit, np.zeros(len(bids)))])

    def play(self, view: View) -> Card:
        assert view.seat is not None
        distinct = list(dict.fromkeys(alike_cards(view).values()))
        if len(distinct) == 1:
            return distinct[0]
        seat, goal, liking = view.seat, goal_of(view), instinct(any_round(view))
        cards = sorted(distinct, key=liking.__getitem__, reverse=True)[:CARDS_TRIED]
        cards = [card for card in cards if liking[card] - liking[cards[0]] > UNTHINKABLE or is_closing(view)]
        if len(cards) == 1 or self._effort < LEAST_EFFORT:
            return cards[0]

        def merit(rounds: Batch, left: Ints) -> Floats:
            return goal(try_cards(rounds, seat, [cards[place] for place in left], goal)[0])

        head_start = INSTINCT * np.maximum([liking[card] for card in cards], -8)
        head_start += HOPE * np.isin(cards, hopeful_cards(view))
        return cards[_race(self._heats(view, CARD_HEATS), merit, head_start)]

    def _heats(self, view: View, sizes: tuple[int, ...]) -> list[Batch]:
        """A long play-out gets fewer deals, so that no move takes long."""
        share = self._effort * min(1, 25 / (len(view.hand) * view.players))
        deals = [max(2, round(size * share)) for size in sizes] if self._effort >= LEAST_EFFORT else [sizes[0] // 4]
        rounds = imagine(view, sum(deals), np.random.default_rng(self.random.getrandbits(64)))
        return [rounds.take(rows) for rows in np.split(rounds.rows, np.cumsum(deals)[:-1])]


def _race(heats: list[Batch], merit: Callable[[Batch, Ints], Floats], head_start: Floats) -> int:
    """The place of the best answer. `merit` gives that of some of them, by answer and deal."""
    left = np.arange(len(head_start))
    merits = np.empty((len(left), 0))
    for number, rounds in enumerate(heats):
        if len(left) == 1:
            break
        merits = np.hstack([merits, merit(rounds, left) + head_start[left, None]])
        order = np.argsort(-merits.mean(axis=1), kind="stable")[: FINALISTS + (number == 0)]
        behind = merits[order[0]] - merits[order]
        in_doubt = behind.mean(axis=1) < DOUBT * behind.std(axis=1) / behind.shape[1] ** 0.5
        in_doubt[0] = True
        left, merits = left[order[in_doubt]], merits[order[in_doubt]]
    return int(left[0])
