"""The expert bot. Its effort is counted in rollouts, never in seconds, so that a seed repeats a result."""

from collections.abc import Callable

import numpy as np

from zv.bots.base import USUAL_CARDS, Bot
from zv.bots.heuristic.rules_of_thumb import hopeful_cards
from zv.bots.search.batch import Batch
from zv.bots.search.masks import Floats, Ints
from zv.bots.search.sampling import any_possible_round, sample_rounds
from zv.bots.search.search import equivalent_cards, plausible_bids, policy_scores, try_bids, try_cards
from zv.bots.search.win_chance import is_closing, utility_of
from zv.game.cards import Card
from zv.game.view import View

BID_BATCHES = (64, 192)
CARD_BATCHES = (64, 192)
"""The number of deals in each batch of a race. After a batch, the answers that are clearly behind drop out."""
FINALISTS = 3
DROP_AT_STANDARD_ERRORS = 1.4
CARDS_TRIED = 5
PRUNE_BELOW = -14.0
"""A card that the policy scores this far under its favourite is not tried, except in the closing rounds."""
POLICY_WEIGHT = 0.012
"""The weight of the policy's own opinion. It decides where the rollouts differ by no more than their noise."""
HOPE = 0.25
"""Ducking a trick that the bid needs looks like a blunder, so it has to gain at least this many points."""
LEAST_EFFORT = 0.2
"""Below this effort it plays its cards by the policy alone, and bids after a single small batch."""
LONG_HAND = 12


class ExpertBot(Bot):
    """Tries its best few answers in sampled deals. `effort` scales the number of deals."""

    def __init__(self, effort: float = 1) -> None:
        self._effort = effort

    def choose_cards(self, view: View) -> int:
        """Deal long hands when behind, as they reward skill and swing the scores, and usual ones when ahead."""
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
        utility = utility_of(view)
        batches = self._sample_batches(view, BID_BATCHES)
        bids = np.array(plausible_bids(view, batches[0]))

        def merit(rounds: Batch, left: Ints) -> Floats:
            assert view.seat is not None
            return utility(try_bids(rounds, view.seat, bids[left].tolist()).scores()).reshape(len(left), -1)

        return int(bids[_race(batches, merit, np.zeros(len(bids)))])

    def play(self, view: View) -> Card:
        distinct = list(dict.fromkeys(equivalent_cards(view).values()))
        if len(distinct) == 1:
            return distinct[0]
        utility = utility_of(view)
        scores = policy_scores(any_possible_round(view))
        cards = sorted(distinct, key=scores.__getitem__, reverse=True)[:CARDS_TRIED]
        cards = [card for card in cards if scores[card] - scores[cards[0]] > PRUNE_BELOW or is_closing(view)]
        if len(cards) == 1 or self._effort < LEAST_EFFORT:
            return cards[0]

        def merit(rounds: Batch, left: Ints) -> Floats:
            assert view.seat is not None
            ends = try_cards(rounds, view.seat, [cards[place] for place in left], utility)
            return utility(ends.scores()).reshape(len(left), -1)

        head_starts = np.array([head_start(scores[card]) for card in cards])
        head_starts += HOPE * np.isin(cards, hopeful_cards(view))
        return cards[_race(self._sample_batches(view, CARD_BATCHES), merit, head_starts)]

    def _sample_batches(self, view: View, sizes: tuple[int, ...]) -> list[Batch]:
        """Sample the deals for a race. A long hand gets fewer, so that no move takes long."""
        share = self._effort * min(1, 25 / (len(view.hand) * view.players))
        deals = [max(2, round(size * share)) for size in sizes] if self._effort >= LEAST_EFFORT else [sizes[0] // 3]
        rounds = sample_rounds(view, sum(deals), np.random.default_rng(self.random.getrandbits(64)))
        return [rounds.take(rows) for rows in np.split(rounds.rows, np.cumsum(deals)[:-1])]


def head_start(policy_score: float) -> float:
    """Turn the policy's score of a card, which is 0 for its favourite, into points."""
    return POLICY_WEIGHT * max(policy_score, -8)


def _race(batches: list[Batch], merit: Callable[[Batch, Ints], Floats], head_starts: Floats) -> int:
    """Find the index of the best answer by racing. `merit` rates the answers that are left, by answer and deal."""
    left = np.arange(len(head_starts))
    merits = np.empty((len(left), 0))
    for number, rounds in enumerate(batches):
        if len(left) == 1:
            break
        merits = np.hstack([merits, merit(rounds, left) + head_starts[left, None]])
        order = np.argsort(-merits.mean(axis=1), kind="stable")[: FINALISTS if number else FINALISTS + 1]
        behind = merits[order[0]] - merits[order]
        in_doubt = behind.mean(axis=1) < DROP_AT_STANDARD_ERRORS * behind.std(axis=1) / behind.shape[1] ** 0.5
        in_doubt[0] = True
        left, merits = left[order[in_doubt]], merits[order[in_doubt]]
    return int(left[0])
