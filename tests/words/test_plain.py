import pytest

from zv.game.refusal import Refusal
from zv.words.plain import clean_name, name_key, plain


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  Anna \t de\nWit ", "Anna de Wit"),
        ("\x1b[31mAnna\x1b]2;title\x07", "Anna"),
        ("An\u202ena\u2066\x9b\x00", "Anna"),
        ("Danie\u0308lle", "Daniëlle"),
        ("[b]李[/] 😀", "[b]李[/] 😀"),
        ("👍\U0001f3fd❤\ufe0f", "👍❤"),
        ("x" + "\u0301" * 50, "x" + "\u0301" * 3),
    ],
)
def test_plain(typed, shown):
    assert plain(typed) == shown


@pytest.mark.parametrize("typed", ["", " ", "\u200b\u3164", "\u0301", "x" * 21])
def test_what_is_no_name(typed):
    with pytest.raises(Refusal, match="name_"):
        clean_name(typed)


def test_names_that_differ_in_case_or_form_are_one_name():
    assert len({name_key(name) for name in ("Daniëlle", "DANIE\u0308LLE", "Ｄaniëlle", "Dani\u200dëlle")}) == 1
    assert name_key("Danielle") != name_key("Daniëlle")
