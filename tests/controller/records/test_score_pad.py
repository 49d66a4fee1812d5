"""The score pad for a game with real cards."""

from tests.controller.person import joining, serving
from tests.host.harness import command
from zv.cli import main
from zv.controller.display.figures import ScoreSheet
from zv.controller.records import score_pad
from zv.store.club.corrections import list_games
from zv.store.profile.pad import PadFile


def keep_score(user):
    return score_pad.keep_score(user, None)


async def test_the_score_pad_does_the_sums_is_corrected_and_outlasts_a_restart(tmp_path, capsys):
    async with serving(keep_score, tmp_path) as pad:
        await pad.type("Anna, Bram", "5")
        await pad.see("3 to 6 players")
        await pad.type("Anna, Bram; Cees", "-1")
        await pad.see("The bonus for an exact bid runs from 0 to")
        await pad.type("Anna, Bram; Cees", "5")
        await pad.write("2 0 drie")
        assert pad.display.notice.kind == "warning"
        await pad.write("3 2 1 2 0 4 1")
    async with serving(keep_score, tmp_path) as pad:
        await pad.see("Round 2: what did Anna take?")
        await pad.write("0 4 3")
        await pad.see("Anna leads")
        assert pad.block(ScoreSheet).totals == (12, 10, 5)
        await pad.do("point", "0.1.bid")
        await pad.write("1")
        await pad.see("Bram leads")
        await pad.do("export")
        await pad.type(str(tmp_path / "out"))
    assert main(["import", str(next((tmp_path / "out").glob("*.csv")))]) == 0


async def test_a_slip_is_questioned_a_bid_is_corrected_and_what_is_saved_is_what_is_shown(tmp_path):
    async with serving(keep_score, tmp_path) as pad:
        await pad.type("Anna Bram Cees", "")
        await pad.write("2 0 3")
        await pad.do("point", "0.1.bid")
        await pad.write("1 99")
        await pad.see("No ordinary round can bring 99 for Anna")
        await pad.do("no")
        await pad.see("Round 1: what did Anna take?")
        await pad.write("2 1 2 0 0 0 0")
        await pad.do("point", "1.2.took")
        await pad.write("4")
        assert pad.display.pointed == "1.1.took" and not pad.display.prompt
        await pad.do("point", "0.0.bid")
        await pad.see("Round 2 lacks the bid or the points of Bram")
        for id in ("export", "hand_in"):
            await pad.do(id)
            assert (pad.display.title, pad.display.notice.text[:13]) == ("Score pad", "Round 2 lacks")
        assert pad.block(ScoreSheet).totals == (12, 6, 6)


async def test_a_terminal_at_a_table_hands_its_pad_in_and_hears_what_became_of_it(club, monkeypatch):
    monkeypatch.setattr(score_pad, "_ASK_SECONDS", 0.06)
    await club.open()
    async with joining(club, "Anna") as anna:
        await anna.go("menu more pad")
        await anna.type("Anna Bram Cees", "5")
        await anna.write("2 0 3 2 1 2")
        await anna.do("hand_in")
        await anna.see("It counts once the host's operator accepts it.")
        await command(club.options.folder, "pads", "--accept", anna.user.pages[-1].pad.id)
        await anna.see("Accepted: this game counts")
        assert [game.totals for game in list_games(club.options.folder)] == [(7, 1, 2)]
        await anna.do("point", "0.1.bid")
        await anna.write("1")
        await anna.see("Changed since you handed it in")


async def test_any_cell_is_written_or_wiped_and_the_cursor_goes_on_to_the_next_empty_one(tmp_path):
    def cells():
        return [[(one.bid, one.took, one.total) for one in line.entries] for line in pad.block(ScoreSheet).rounds]

    async with serving(keep_score, tmp_path) as pad:
        await pad.type("Anna Bram Cees", "5")
        await pad.see("Round 1: what does Anna bid?")
        pad.controller.point("0.1.bid")
        await pad.see("Round 1: what does Bram bid?")
        await pad.write("1 −0")
        assert pad.display.pointed == "0.0.took"
        await pad.write("2 1 1")
        assert pad.display.pointed == "0.0.bid", "the cell that was skipped comes before a new round"
        await pad.write("2 3")
        assert cells() == [[(2, 2, 7), (1, 1, 6), (0, 1, 1)], [(3, None, None), (None,) * 3, (None,) * 3]]
        assert [line.dealer for line in pad.block(ScoreSheet).rounds] == [0, 1]
        await pad.write("0 0 3 1 0")
        assert cells()[1] == [(3, 3, 15), (0, 1, 7), (0, 0, 6)]
        pad.controller.point("7.0.bid")
        assert pad.display.pointed == "2.0.bid"
        pad.controller.point("0.0.took")
        await pad.do("write", "")
        assert (pad.display.pointed, cells()[0][0]) == ("0.0.took", (2, None, None))
        await pad.go("delete yes")
        assert cells()[0] == [(3, 3, 8), (0, 1, 1), (0, 0, 5)] and len(cells()) == 2
    assert PadFile(tmp_path).load().totals == (8, 1, 5)


async def test_numbers_that_follow_each_other_at_once_each_get_their_own_cell(tmp_path):
    async with serving(keep_score, tmp_path) as pad:
        await pad.type("Anna Bram Cees", "5")
        await pad.offered("write")
        for number in "123120":
            pad.controller.do("write", number)
        assert pad.block(ScoreSheet).totals == (6, 7, 0)
