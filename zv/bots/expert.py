"""The bot that searches. Its effort is counted in rollouts, never in seconds, so that a seed repeats a result."""

import numpy as np

from zv.bots.base import USUAL_CARDS, Bot
from zv.bots.sampling import imagine
from zv.bots.search import instinct, plausible_bids, try_bids, try_cards
from zv.bots.standings import goal_of
from zv.bots.thumb import hopeful_cards
from zv.game.cards import Card
from zv.game.view import View

BID_DEALS = (128, 384)
"""Every plausible bid meets the first lot of deals, and the best few meet the second as well."""
FINALISTS = 3
CARD_DEALS = 336
CARDS_TRIED = 4
INSTINCT = 0.02
"""The weight of the policy's own opinion. It decides where the rollouts differ by no more than their noise."""
HOPE = 0.5
"""Ducking a trick that the bid needs looks like a blunder, so it has to gain at least this much."""
LONG_HAND = 12


class ExpertBot(Bot):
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
        rounds, goal = imagine(view, sum(BID_DEALS), self._chance()), goal_of(view)
        heat, final = (rounds.take(rows) for rows in np.split(rounds.rows, BID_DEALS[:1]))
        bids = np.array(plausible_bids(view, heat))
        merit = goal(try_bids(heat, view.seat, bids.tolist())[0]).sum(axis=1)
        best = np.argsort(-merit, kind="stable")[:FINALISTS]
        merit = merit[best] + goal(try_bids(final, view.seat, bids[best].tolist())[0]).sum(axis=1)
        return int(bids[best][merit.argmax()])

    def play(self, view: View) -> Card:
        assert view.seat is not None
        if len(view.legal_cards) == 1:
            return view.legal_cards[0]
        rounds, goal = imagine(view, CARD_DEALS, self._chance()), goal_of(view)
        liking = instinct(rounds)
        cards = sorted(liking, key=liking.__getitem__, reverse=True)[:CARDS_TRIED]
        merit = goal(try_cards(rounds, view.seat, cards, goal)[0]).mean(axis=1)
        merit += INSTINCT * np.maximum([liking[card] for card in cards], -5)
        merit += HOPE * np.isin(cards, hopeful_cards(view))
        return cards[int(merit.argmax())]

    def _chance(self) -> np.random.Generator:
        return np.random.default_rng(self.random.getrandbits(64))
