import errno
import os

from zv.game.refusal import Refusal
from zv.words.language import speaking
from zv.words.refusals import explain


def test_a_refusal_from_a_host_cannot_break_its_sentence():
    assert explain(Refusal("name_taken", name="\x1b[2J{x}")).startswith("Someone at this table is called {x}.")
    assert "called ?" in explain(Refusal("name_taken"))
    assert "(from_the_future)" in explain(Refusal("from_the_future"))


def test_a_usual_cause_from_the_system_is_translated():
    with speaking(lambda: "nl"):
        sentence = explain(Refusal("cannot_read", path="x.csv", cause=os.strerror(errno.ENOENT)))
    assert sentence == "Kan x.csv niet lezen: dat bestand of die map bestaat niet."
