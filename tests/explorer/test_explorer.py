"""A short run of the explorer. `.ci/run` goes on until all is reached, and `.ci/full` for a thousand evenings."""

from collections import Counter
from pathlib import Path

import pytest

from tests.explorer.old_faults import REMOVALS, ROOT
from tests.explorer.reach import Reach, places
from tests.explorer.run import explore
from tests.explorer.texts import fault_in
from tests.explorer.world import World


def test_a_few_evenings_show_no_fault(monkeypatch):
    reach, began_in = Reach(monkeypatch), Path.cwd()
    totals = sum(explore(range(3), World(monkeypatch), reach), Counter())
    assert totals["actions"] > 500 and len(places()) > len(reach.found()) > 100
    assert Path.cwd() == began_in, "later tests run there"


def test_every_fix_that_can_be_taken_out_is_in_the_source_once():
    assert [one.name for one in REMOVALS if (ROOT / "zv" / one.file).read_text("utf-8").count(one.fix) != 1] == []


@pytest.mark.parametrize(
    ("text", "language", "fault"),
    [
        ("U74kt Bram?", "en", "a table's id"),
        ("De regel cards=dealer kan niet.", "nl", "for machines"),
        ("The rule exact_bonus cannot be -1.", "en", "for machines"),
        ("Geen plek: the table is full.", "nl", "other language"),
        ("Terug to the table", "en", "other language"),
        ("Others type zv join 10.0.0.2 --table u74kt", "en", ""),
    ],
)
def test_what_does_not_belong_in_a_text(text, language, fault):
    found = fault_in(text, language, ("u74kt",))
    assert fault in found and bool(found) == bool(fault)
