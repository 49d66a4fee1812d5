import ast
import re
from string import Formatter

import pytest

from tools.catalogue import LANGUAGES as CATALOGUES
from tools.catalogue import PACKAGE, read, source_messages
from zv.game.cards import Card
from zv.game.refusal import Refusal
from zv.words.cards import card_name
from zv.words.language import LANGUAGES, speak, speaking, system_language, with_own_decimals
from zv.words.refusals import SENTENCES, explain


def forms(text):
    return text if isinstance(text, tuple) else (text,)


def blanks(text):
    return {(name, spec) for _text, name, spec, _conversion in Formatter().parse(text) if name}


def test_every_language_has_every_message_with_the_same_blanks():
    assert {"en", *(path.stem for path in CATALOGUES)} == set(LANGUAGES)
    source = {(message.id, message.context) for part in source_messages().values() for message in part if message.id}
    for path in CATALOGUES:
        translated = {(message.id, message.context): message for message in read(path) if message.id}
        assert translated.keys() == source, "run: python -m tools.catalogue"
        for message in translated.values():
            for english, own in zip(forms(message.id), forms(message.string), strict=True):
                assert own and not message.fuzzy, english
                assert blanks(own) == blanks(english), english


def test_dutch_says_je_and_has_one_word_for_each_thing():
    texts = [
        text for message in read(PACKAGE / "words" / "locales" / "nl") if message.id for text in forms(message.string)
    ]
    shunned = r"\b(u|uw|nat|zicht|belletje|af(ge)?roepen|zolang|eigenaar|tip|het spel (begint|stopt|wacht))\b"
    assert [text for text in texts if re.search(shunned, text, re.IGNORECASE)] == []


def test_every_refusal_has_a_sentence_and_its_details():
    for path in PACKAGE.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Refusal":
                given = {keyword.arg for keyword in call.keywords}
                if isinstance(call.args[0], ast.Constant) and None not in given:
                    assert {name for name, _spec in blanks(SENTENCES[call.args[0].value])} <= given, (path, call.lineno)


def test_dutch_has_its_own_cards_numbers_and_refusals():
    speak("nl")
    assert [card_name(Card(code)) for code in ("JC", "QD", "KH", "AS")] == ["B♣", "V♦", "H♥", "A♠"]
    assert with_own_decimals("1.5 punt.") == "1,5 punt."
    assert explain(Refusal("not_your_turn")) == "Je bent niet aan de beurt."


def test_a_refusal_from_a_host_cannot_break_its_sentence():
    assert explain(Refusal("name_taken", name="\x1b[2J{x}")).startswith("Someone at this table is called {x}.")
    assert "called ?" in explain(Refusal("name_taken"))
    assert "(from_the_future)" in explain(Refusal("from_the_future"))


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
