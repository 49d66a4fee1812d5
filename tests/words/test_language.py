import pytest

from zv.game.cards import Card
from zv.game.refusal import Refusal
from zv.words.cards import card_name
from zv.words.language import speak, speaking, system_language, with_own_decimals
from zv.words.refusals import explain


def test_dutch_has_its_own_cards_numbers_and_refusals():
    speak("nl")
    assert [card_name(Card(code)) for code in ("JC", "QD", "KH", "AS")] == ["B♣", "V♦", "H♥", "A♠"]
    assert with_own_decimals("1.5 punt.") == "1,5 punt."
    assert explain(Refusal("not_your_turn")) == "Je bent niet aan de beurt."


@pytest.mark.parametrize(("setting", "language"), [("nl_BE.UTF-8", "nl"), ("fr_FR", "en"), ("C", "en")])
def test_the_system_language(monkeypatch, setting, language):
    monkeypatch.setenv("LANG", setting)
    assert system_language() == language


def test_the_system_language_may_be_a_list(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "fy:nl")
    monkeypatch.setenv("LANG", "en_GB.UTF-8")
    assert system_language() == "nl"
    monkeypatch.setenv("LANGUAGE", "fy")
    monkeypatch.setenv("LANG", "nl_NL.UTF-8")
    assert system_language() == "nl"


def test_one_reader_s_language_leaves_the_others_alone():
    with speaking(lambda: "nl"):
        assert card_name(Card("QD")) == "V♦"
    assert card_name(Card("QD")) == "Q♦"
