"""The score pad for a game with real cards."""

from tests.controller.person import joining, serving
from tests.host.harness import command
from zv.cli import main
from zv.controller.records import score_pad
from zv.store.club.corrections import list_games


def keep_score(user):
    return score_pad.keep_score(user, None)


async def test_the_score_pad_does_the_sums_is_corrected_and_outlasts_a_restart(tmp_path, capsys):
    async with serving(keep_score, tmp_path) as pad:
        await pad.type("Anna, Bram", "5")
        await pad.see("3 to 6 players")
        await pad.type("Anna, Bram; Cees", "-1")
        await pad.see("The bonus for an exact bid runs from 0 to")
        await pad.type("Anna, Bram; Cees", "5")
        await pad.do("next")
        await pad.type("2", "0", "drie")
        await pad.until(lambda: pad.display.notice and pad.display.notice.kind == "warning")
        await pad.type("2", "0", "3")
        await pad.type("2", "1", "2")
        await pad.do("next")
        await pad.type("0", "4", "1")
        await pad.do("back")
    async with serving(keep_score, tmp_path) as pad:
        await pad.do("next")
        await pad.see("the points taken")
        await pad.type("0", "4", "3")
        await pad.see("Anna leads")
        assert [cell.text for cell in pad.grid().totals] == ["=", "12", "10", "5"]
        await pad.do("fill_in", "0")
        await pad.type("2", "1", "3")
        await pad.type("2", "1", "2")
        await pad.see("Bram leads")
        await pad.do("export")
        await pad.type(str(tmp_path / "out"))
    assert main(["import", str(next((tmp_path / "out").glob("*.csv")))]) == 0


async def test_a_slip_is_questioned_a_bid_is_corrected_and_what_is_saved_is_what_is_shown(tmp_path):
    async with serving(keep_score, tmp_path) as pad:
        await pad.type("Anna Bram Cees", "")
        await pad.do("next")
        await pad.type("2", "0", "3")
        await pad.do("back")
        await pad.do("bids")
        await pad.type("2", "1", "3")
        await pad.do("next")
        await pad.type("99", "1", "2")
        await pad.see("99 for Anna is more than a round can bring")
        await pad.do("no")
        assert [field.value for field in (await pad.offered("submit")).fields] == ["99", "1", "2"]
        await pad.type("2", "1", "2")
        await pad.do("next")
        await pad.type("0", "0", "0")
        await pad.type("0", "", "4")
        await pad.see("Round 2 lacks the bid or the points of Bram")
        for id in ("export", "hand_in"):
            await pad.do(id)
            assert (pad.display.title, pad.display.notice.text[:13]) == ("Score pad", "Round 2 lacks")
        assert [cell.text for cell in pad.grid().totals] == ["=", "12", "6", "6"]


async def test_a_terminal_at_a_table_hands_its_pad_in_and_hears_what_became_of_it(club, monkeypatch):
    monkeypatch.setattr(score_pad, "_ASK_SECONDS", 0.06)
    await club.open()
    async with joining(club, "Anna") as anna:
        await anna.do("menu")
        await anna.do("pad")
        await anna.type("Anna Bram Cees", "5")
        await anna.do("next")
        await anna.type("2", "0", "3")
        await anna.type("2", "1", "2")
        await anna.do("hand_in")
        await anna.see("It counts once the host's operator accepts it.")
        await command(club.options.folder, "pads", "--accept", anna.user.pages[-1].pad.id)
        await anna.see("Accepted: this game counts")
        assert [game.totals for game in list_games(club.options.folder)] == [(7, 1, 2)]
        await anna.do("fill_in", "0")
        await anna.type("2", "1", "3")
        await anna.do("back")
        await anna.see("Changed since you handed it in")
