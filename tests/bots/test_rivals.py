from zv.bots.rivals import names_with


def test_no_rival_has_the_player_s_name():
    assert names_with("Eva", 4) == ("Eva", "Bram", "Cees", "Daan")
    assert names_with("bram", 3) == ("bram", "Cees", "Daan")
    assert len(set(names_with("Daan", 4))) == 4
