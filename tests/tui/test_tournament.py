"""A tournament in the smallest windows, with the longest names and numbers."""

import pytest
from msgspec.structs import replace

from tests.controller.stage import Stage
from tests.tui.driver import running
from tests.tui.test_snapshots import LONG_NAMES
from zv.game.rules import Rules
from zv.net import messages as m

WHERE = "Potje 12 van 20, tafel 15"


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (100, 30)])
async def test_the_game_and_the_table_stand_on_every_screen_and_cut_no_sentence(size, tmp_path, monkeypatch):
    monkeypatch.setattr("zv.tui.guard.REFLEX_SECONDS", 0)
    monkeypatch.setattr("zv.tui.guard.REPEAT_SECONDS", 0)
    monkeypatch.setattr("zv.controller.table.at_table.DRAW_SECONDS", 60)
    rules, names = Rules(cards=10, rounds=2), LONG_NAMES[:5]
    stage = Stage(rules, names, pace=6)
    stage.table = replace(stage.table, tournament="t", place=m.TournamentPlace(game=12, games=20, table=15))
    own = m.TournamentTable(id=stage.table.id, players=names, totals=(0,) * 5, round=1, done=False)
    tables = (*(replace(own, id=f"t{at}", players=tuple("ABCDE")) for at in range(14)), own)
    info = m.TournamentInfo(id="t", stage="playing", rules=rules, games=20, game=12, name=names[0], tables=tables)

    async with running(stage.flow, tmp_path, size, language="nl", animations=False) as app:

        async def check(text):
            await app.see(text, WHERE)
            await app.settle()
            assert set(app.cut) <= set(names), app.text

        stage.show(stage.find(lambda state: state.phase == "bidding" and state.turn == (0,)))
        stage.send(replace(info, entered=True))
        await check("Je speelt aan tafel 15")
        await app.press("enter")
        await check("Bied 0")
        stage.show(stage.find(lambda state: len(state.round.trick) > 1 and state.turn == (0,)))
        await check("Enter spelen")
        await app.press("escape")
        await check("Instellingen")
        await app.press("escape")
        stage.show(-1)
        await app.until(lambda: "Enter verder" in app.text)
        await app.press("enter")
        await check("De eindstand")
