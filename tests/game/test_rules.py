from typing import Literal, get_args, get_origin, get_type_hints

import pytest

from zv.game.presets import PRESETS, preset_of
from zv.game.refusal import Refusal
from zv.game.rules import DEFAULTS, PLAYERS, RULES, Rules, parse_rule, read_rules, starting_rules, write_rules


@pytest.mark.parametrize(
    ("omens", "jokers", "most"),
    [
        ("suits", "dealt deck", [17, 12, 10, 8]),
        ("suits", "each", [17, 13, 11, 9]),
        ("suits", "none", [16, 12, 10, 8]),
        ("cards", "dealt deck none", [17, 13, 10, 8]),
        ("cards", "each", [18, 14, 11, 9]),
    ],
)
def test_the_most_cards(omens, jokers, most):
    for joker in jokers.split():
        assert [Rules(omens=omens, joker=joker).hand_sizes(players) for players in PLAYERS] == [
            range(4, n + 1) for n in most
        ]


@pytest.mark.parametrize(
    ("rules", "least", "most"),
    [
        ({}, 0, 10),
        ({"curse_points": -3, "blessing_points": 4}, -15, 20),
        ({"omens": "cards", "curse_points": -3}, -6, 6),
        ({"omens": "cards", "curse_points": -3, "joker": "none"}, -3, 6),
        ({"omens": "cards", "curse_points": -3, "joker": "each"}, -15, 6),
    ],
)
def test_the_bids_with_five_cards_and_six_players(rules, least, most):
    assert Rules(**rules).bids(5, 6) == range(least, most + 1)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("rounds=5", ("rounds", 5)),
        (" Joker-Lead = FREE ", ("joker_lead", "free")),
        ("curse_points=−2", ("curse_points", -2)),
        ("joker=none", ("joker", "none")),
        ("target=none", ("target", None)),
    ],
)
def test_a_rule_as_people_type_it(text, rule):
    assert parse_rule(text) == rule


@pytest.mark.parametrize(
    ("values", "code"),
    [
        ({"trump": "H"}, "unknown_rule"),
        ({"joker": "two"}, "bad_rule"),
        ({"joker": ["each"]}, "bad_rule"),
        ({"cards": 3}, "bad_rule"),
        ({"rounds": True}, "bad_rule"),
        ({"rounds": "3"}, "bad_rule"),
        ({"curse_points": 1}, "bad_rule"),
        ({"exact_bonus": None}, "bad_rule"),
        ({"rounds": 2, "target": 20}, "rounds_and_target"),
    ],
)
def test_wrong_rules_are_refused(values, code):
    with pytest.raises(Refusal, match=code):
        read_rules(values)


def test_the_length_is_fixed_when_the_game_starts():
    assert (starting_rules(Rules(), 5).rounds, starting_rules(Rules(target=9), 5).rounds) == (5, None)
    with pytest.raises(Refusal, match="too_many_cards"):
        starting_rules(Rules(cards=11), 5)


def test_a_stored_game_is_known_by_its_preset():
    assert all(preset_of(starting_rules(rules, 4), 4) == name for name, rules in PRESETS.items())
    assert preset_of(Rules(joker="none", joker_lead="free"), 4) == "no-joker"
    assert preset_of(Rules(rounds=3), 4) is None


@pytest.mark.parametrize("key", RULES)
def test_a_rules_description_covers_its_type(key):
    rule, hint = RULES[key], get_type_hints(Rules)[key]
    members = [hint, *get_args(hint)]
    assert list(rule.words) == [word for one in members if get_origin(one) is Literal for word in get_args(one)]
    assert bool(rule.numbers) == bool(rule.summary) == (int in members)
    assert [value for value, word in rule.words.items() if not word.summary] == [DEFAULTS[key]] * bool(rule.words)


def test_the_standard_game_is_written_with_the_keys_that_every_release_reads():
    released = "joker joker_lead omens same_suit blessing_points curse_points exact_bonus cards bidding rounds target"
    assert list(write_rules(Rules())) == released.split()


def test_a_later_rule_is_written_only_when_it_is_chosen(monkeypatch):
    monkeypatch.setattr("zv.game.rules._FIRST_RELEASE", list(RULES)[:10])
    assert "target" not in write_rules(Rules())
    assert write_rules(Rules(target=50))["target"] == 50
