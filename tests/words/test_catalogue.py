import ast
import re
from string import Formatter

from tools.catalogue import LANGUAGES as CATALOGUES
from tools.catalogue import PACKAGE, read, source_messages
from zv.words.language import LANGUAGES
from zv.words.refusals import SENTENCES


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
    shunned += r"|zuiverheid|\bkunde|aan(ge)?stoten|ligt voor|jij bent\."
    assert [text for text in texts if re.search(shunned, text, re.IGNORECASE)] == []


def test_every_refusal_has_a_sentence_and_its_details():
    for path in PACKAGE.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Refusal":
                given = {keyword.arg for keyword in call.keywords}
                if isinstance(call.args[0], ast.Constant) and None not in given:
                    assert {name for name, _spec in blanks(SENTENCES[call.args[0].value])} <= given, (path, call.lineno)


def test_dutch_adds_no_word_for_points_that_the_english_lacks():
    """Such a blank is filled with `5 points`, and would read `5 punten punten`."""
    for message in read(PACKAGE / "words" / "locales" / "nl"):
        for english, dutch in zip(forms(message.id), forms(message.string), strict=True):
            for name in re.findall(r"\{(\w+)\} punt", dutch):
                assert re.search(rf"\{{{name}\}} (more )?point", english), dutch
