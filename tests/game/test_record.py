import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.game.games import CASES
from zv.game.record import final_state
from zv.game.record_json import read_record
from zv.game.refusal import Refusal
from zv.store.games.record_files import load_record
from zv.words.refusals import SENTENCES, explain

TEXT = (CASES / "legal" / "omen-cards-with-penalty.json").read_text("utf-8")
CLEAN = read_record(TEXT.encode())
quick = settings(derandomize=True, database=None, deadline=None, max_examples=300)


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace('"10H"', '"10♥"')
        .replace('"10S"', '"TS"')
        .replace('"7H"', '"7h"')
        .replace("JOKER", "Joker")
        .encode(),
        TEXT.replace('"dealer": 3', '"dealer": 3.0, "mood": []')
        .replace('"version": 1', '"version": 1, "spells": 7')
        .encode(),
    ],
    ids=["bom", "utf-16", "utf-16-be", "cp1252", "crlf", "typed cards", "other keys"],
)
def test_a_record_reads_the_same_however_it_was_saved(saved, tmp_path):
    (tmp_path / "game.json").write_bytes(saved)
    assert load_record(tmp_path / "game.json") == CLEAN


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"version": 1', '"version": 2', "version 2"),
        ('"cards": 5', '"trump": 5', "no rule 'trump'"),
        ('"cards": 5', '"cards": 5, "cards": 6', "'cards' stands twice"),
        ('"cards": 5', '"cards": NaN', "cards cannot be nan"),
        ('"cards": 5', '"cards": null', "cards cannot be null"),
        ('"zv-game"', '"other"', "not a game record"),
        ('"bids": [0, 0, -2, 3]', '"bids": [0, 0, -2]', "round 1: There are 3 bids"),
        ('"bids": [0, 0, -2, 3]', '"bids": [0, true, -2, 3]', "round 1: The key 'bids'"),
        ('["KD", "QD", "3D", "QS"]', '["KD", "QD", "3D"]', "round 1, trick 3: The trick has 3 cards"),
        ('["KD", "QD", "3D", "QS"]', '["KD", "QD", "3D", "VS"]', "round 1, trick 3: 'VS' is not a card"),
        ('["2C", "4C", "6C", "4H"]', '["2C", "4C", "6C", "4H"], []', "round 1, trick 6: The hands are empty"),
        ('"dealer": 3', '"dealer": -1', "round 1: There is no seat -1"),
        ('"players": [', '"players": [,', "line 5"),
    ],
)
def test_a_faulty_record_is_refused_with_the_place(old, new, said):
    with pytest.raises(Refusal) as caught:
        final_state(read_record(TEXT.replace(old, new).encode()))
    assert said in explain(caught.value)


def accepted_or_explained(data):
    try:
        state = final_state(read_record(data))
    except Refusal as refusal:
        return refusal.code in SENTENCES and explain(refusal).isprintable()
    return len(state.totals) == state.players


@quick
@given(st.binary() | st.text().map(str.encode) | st.integers(1, 50_000).map(lambda depth: b"[" * depth))
def test_any_bytes_give_a_sentence(data):
    assert accepted_or_explained(data)


_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=5)
    | st.sampled_from(["JOKER", "2C", "\ud800"]),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.text(max_size=5), inner, max_size=2),
    max_leaves=6,
)


@quick
@given(st.lists(st.integers(0, 99), min_size=1, max_size=6), _values)
def test_any_change_to_a_record_gives_a_game_or_a_sentence(path, value):
    root = inner = json.loads(TEXT) | {"id": "a", "date": "", "last_round": 3, "spells": []}
    for turn in path:
        if isinstance(inner, dict | list) and inner:
            outer, key = inner, (list(inner) if isinstance(inner, dict) else range(len(inner)))[turn % len(inner)]
            inner = outer[key]
    outer[key] = value
    assert accepted_or_explained(json.dumps(root).encode())
