"""The score pad for a game with real cards."""

from tests.controller.person import (
    serving,
)
from zv.cli import main
from zv.controller.records.score_pad import keep_score


async def test_the_score_pad_does_the_sums_is_corrected_and_outlasts_a_restart(tmp_path, capsys):
    async with serving(keep_score, tmp_path) as pad:
        await pad.type("Anna, Bram", "5")
        await pad.see("3 to 6 players")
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
