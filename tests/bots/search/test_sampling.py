"""The expert samples only deals that can be, and favours those that explain what it saw."""

from random import Random

import numpy as np
import pytest

from tests.bots.positions import at_turn, position, random_round
from zv import JOKER, Card
from zv.bots import memory
from zv.bots.search.masks import BIT, CARDS, INDEX
from zv.bots.search.sampling import sample_rounds
from zv.game.deal import check_deal
from zv.game.steps import Deal

HANDS = ["2C 3D 9D KC", "AH KH 5C 9C", "4C 6D 8S 3H"]


def sampled(state, size=1000):
    return sample_rounds(at_turn(state), size, np.random.default_rng(1))


def share(rounds, seat, card):
    return (rounds.hands[seat] & BIT[INDEX[Card(card)]] != 0).mean()


@pytest.mark.parametrize("seed", range(60))
def test_every_sampled_deal_could_have_been_dealt_and_played_so(seed):
    state = Random(seed).choice(random_round(seed)[:-1])
    view, rounds = at_turn(state), sampled(state, 6)
    for row in rounds.rows:
        held = [[card for card in CARDS if hand >> INDEX[card] & 1] for hand in rounds.hands[:, row].tolist()]
        assert set(held[view.seat]) == set(view.hand)
        assert not any(card.suit == suit for seat, suit in memory.voids(view) for card in held[seat])
        for seat, card in memory.plays(view):
            held[seat].append(card)
        check_deal(Deal(view.omens, tuple(map(tuple, held))), view.rules, view.players, view.cards)
        for known, bid in zip(view.bids, rounds.bids[:, row], strict=True):
            assert bid == known or (known is None and bid in view.legal_bids)


def test_before_any_bid_every_unseen_card_is_as_likely():
    rounds = sampled(position(HANDS), 4000)
    for card in ("AH", "2S", JOKER):
        assert share(rounds, 1, card) == pytest.approx(4 / 47, abs=0.025)


def test_a_high_bid_suggests_high_blessings():
    rounds = sampled(position(HANDS, bids=(0, 4)))
    assert share(rounds, 1, "AH") > 3 * share(rounds, 0, "AH")


def test_a_player_who_ducks_low_probably_holds_no_higher_card_that_ducks():
    rounds = sampled(position(["9H 2C 3C 4C", "5C 6C 2D 3H", "2H 3D 4D AC"], bids=(2, 0, 2), plays="9H 3H"))
    assert share(rounds, 1, "8H") < 0.5 * share(rounds, 1, "8C")


def test_a_rivals_style_is_read_from_its_play():
    hands = ["2C AD 5D 9S", "3C 4C 4D 2S", "KC 6D 7D 3S"]
    led_its_lowest, led_an_ace = (sampled(position(hands, bids=(0, 1, 0), plays=lead)) for lead in ("2C", "AD"))
    assert not led_an_ace.ducks[1].any()
    assert led_its_lowest.ducks[0].mean() > 0.3 > 0.15 > led_an_ace.ducks[0].mean()


def test_duckers_come_in_flocks():
    hands = ["2C AD 5D 9S", "3C 4C 4D 2S", "KC 6D 7D 3S", "5C 8D 9D 4S"]
    among_zeros, alone = (sampled(position(hands, bids=(0, bid, bid))).ducks[0].mean() for bid in (0, 1))
    assert among_zeros > 2 * alone
