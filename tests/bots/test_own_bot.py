"""Someone's own bot: the example in the docs, and each way of getting one wrong."""

import doctest
import re
import sys
from pathlib import Path

import pytest

import zv
from tests.bots.positions import at_turn, position
from zv.bots.base import answer
from zv.bots.loader import load_bot
from zv.cli import main
from zv.game.refusal import Refusal
from zv.words.refusals import explain

MANUAL = (Path(__file__).parents[2] / "docs" / "bots.md").read_text("utf-8")
HANDS = ["9H 9C JC 8D", "5H 5C 6C 7D", "8H KH 2D 3C"]
BIDDING, PLAYING = at_turn(position(HANDS)), at_turn(position(HANDS, (0, 0, 0), "9H"))


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield
    sys.modules.pop("mybot", None)


def write_bot(bid="0", play="view.legal_cards[0]", more=""):
    methods = f"    def bid(self, view): return {bid}\n    def play(self, view): return {play}\n"
    Path("mybot.py").write_text(f"import zv\nclass Mine(zv.Bot):\n{methods}{more}")


def sentence(call, *arguments):
    with pytest.raises(Refusal) as caught:
        call(*arguments)
    return explain(caught.value)


def test_the_example_in_the_docs_plays(capsys):
    code = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    assert len([line for line in code.splitlines() if line]) <= 10
    Path("mybot.py").write_text(code)
    command = re.search(r"^zv (arena mybot.*)", MANUAL, re.MULTILINE)[1].split()
    assert main([*command, "--jobs", "1", "--games", "4"]) == 0
    assert command[1] in capsys.readouterr().out


def test_the_docs_list_the_public_api():
    listed = MANUAL.partition("## The Python API")[2]
    view = [name for name in dir(zv.View) if not name.startswith("_")]
    assert [name for name in [*zv.__all__, *view] if not re.search(rf"`{name}\b", listed)] == []
    assert doctest.testmod(zv.bots.base).failed == 0


@pytest.mark.parametrize("spec", ["mybot:Mine", " mybot.py:Mine ", "./mybot.py:Mine", "./mybot:Mine"])
def test_a_module_may_be_named_as_a_shell_completes_it(spec):
    write_bot()
    assert type(load_bot(spec)).__name__ == "Mine"


def test_a_bot_with_its_own_init_has_seeded_chance():
    write_bot("self.random.choice(view.legal_bids)", more="    def __init__(self): self.random.random()\n")
    bids = [[answer(load_bot("mybot:Mine", seed), BIDDING) for seed in range(9)] for _ in range(2)]
    assert bids[0] == bids[1]
    assert len(set(bids[0])) > 1


def test_a_card_may_be_given_by_its_code_and_a_bid_as_any_integer():
    write_bot("__import__('numpy').int64(2)", "'5h'")
    bid, card = (answer(load_bot("mybot:Mine"), view) for view in (BIDDING, PLAYING))
    assert (bid, type(bid), card.rank) == (2, int, 5)


@pytest.mark.parametrize(
    ("code", "view", "words"),
    [
        ("{}['ace']", BIDDING, "Mine failed in bid: KeyError: 'ace' (mybot.py, line 3)"),
        ("__import__('sys').exit(3)", PLAYING, "Mine failed in play: SystemExit: 3"),
        ("9", BIDDING, "Mine returned 9 from bid, but must return a whole number from 0 to 8"),
        ("1.0", BIDDING, "returned 1.0"),
        ("True", BIDDING, "returned True"),
        ("None", PLAYING, "Mine played None, but must play one of view.legal_cards: 5H"),
        ("zv.Card('5C')", PLAYING, "played '5C'"),
        ("'nonsense'", PLAYING, "played 'nonsense'"),
    ],
)
def test_a_wrong_answer_gets_a_clear_sentence(code, view, words):
    write_bot(code, code)
    assert words in sentence(answer, load_bot("mybot:Mine"), view)


@pytest.mark.parametrize(
    ("source", "spec", "words"),
    [
        ("", "exprt", "There is no bot 'exprt'"),
        ("", "mybot:", "There is no bot"),
        ("", "nowhere:Mine", "There is no module 'nowhere'"),
        ("", "mybot:Mine", "has no class 'Mine'"),
        ("\nimport nowhere", "mybot:Mine", "No module named 'nowhere' (mybot.py, line 2)"),
        ("def (", "mybot:Mine", "SyntaxError: invalid syntax (mybot.py, line 1)"),
        ("class Mine: pass", "mybot:Mine", "subclass of zv.Bot"),
        ("import zv\nclass Mine(zv.Bot):\n def bid(self, view): pass", "mybot:Mine", "has no method play"),
    ],
)
def test_a_bot_that_cannot_load_gets_a_clear_sentence(source, spec, words):
    Path("mybot.py").write_text(source)
    assert words in sentence(load_bot, spec)
