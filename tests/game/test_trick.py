import pickle

import pytest

from zv.game.cards import DECK, JOKER, Card
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.game.trick import Omens, legal_cards, trick_value, trick_winner

OMENS = Omens(Card("7H"), Card("QS"))


def cards(text):
    return tuple(map(Card, text.split()))


@pytest.mark.parametrize(
    ("trick", "rules", "winner", "value"),
    [
        ("5C KC 9C", {}, 1, 1),
        ("5C AD 9C", {}, 2, 1),
        ("5H 2H AC", {}, 0, 2),
        ("5C AH 3C", {}, 0, 2),
        ("5H AS KH", {}, 2, 0),
        ("2H JOKER 3D", {}, 0, 0),
        ("JOKER 2S AH", {}, 1, 0),
        ("JOKER KD AH", {}, 0, 0),
        ("JOKER KD AH", {"joker_lead": "free"}, 1, 0),
        ("2S JOKER AD", {}, 0, 0),
        ("5H AH KH", {"omens": "cards"}, 1, 1),
        ("5H 7H AS", {"omens": "cards"}, 1, 2),
        ("7H QS 8H", {"omens": "cards", "curse_points": -3}, 2, -3),
        ("JOKER KD AS", {"omens": "cards"}, 1, 0),
        ("JOKER JOKER JOKER", {"joker": "each"}, 0, 0),
        ("JOKER JOKER JOKER", {"joker": "each", "joker_lead": "free"}, 0, 0),
        ("JOKER JOKER 2D", {"joker": "each", "joker_lead": "free"}, 2, 0),
        ("JOKER JOKER 2D", {"joker": "each"}, 0, 0),
    ],
)
def test_worked_tricks(trick, rules, winner, value):
    played = cards(trick)
    assert (trick_winner(played, OMENS, Rules(**rules)), trick_value(played, OMENS, Rules(**rules))) == (winner, value)


def test_open_cards_of_one_suit_curse_it_and_bless_nothing():
    omens, rules = Omens(Card("7H"), Card("QH")), Rules(same_suit="curse")
    assert [trick_value(cards(trick), omens, rules) for trick in ("2H 3H 4H", "2S 3S 4S")] == [0, 1]


@pytest.mark.parametrize(
    ("hand", "trick", "rules", "legal"),
    [
        ("2C 3D JOKER", "", {}, "2C 3D JOKER"),
        ("2C 3D JOKER", "5C", {}, "2C JOKER"),
        ("2C 3D JOKER", "5S", {}, "2C 3D JOKER"),
        ("2C 3S", "JOKER", {}, "3S"),
        ("2C 3S", "JOKER", {"joker_lead": "free"}, "2C 3S"),
        ("2C 3S", "JOKER 9C", {"joker_lead": "free"}, "2C"),
        ("2C 3S", "JOKER", {"omens": "cards"}, "2C 3S"),
    ],
)
def test_what_may_be_played(hand, trick, rules, legal):
    assert legal_cards(cards(hand), cards(trick), OMENS, Rules(**rules)) == cards(legal)


@pytest.mark.parametrize("typed", ["10H", "10h", "TH", "th", "10♥", "10♥\ufe0f", " 10 H ", "T♡"])
def test_a_card_as_people_type_it(typed):
    assert Card(typed) is Card("10H")


@pytest.mark.parametrize("typed", ["", "1H", "11H", "7X", "H", "JOKERS", "VH"])
def test_what_is_no_card(typed):
    with pytest.raises(Refusal, match="not_a_card"):
        Card(typed)


def test_cards_sort_by_rank_and_survive_a_pickle():
    assert sorted(cards("AC 10D JOKER 9S JH")) == list(cards("JOKER 9S 10D JH AC"))
    assert all(pickle.loads(pickle.dumps(card)) is card for card in (*DECK, JOKER))
