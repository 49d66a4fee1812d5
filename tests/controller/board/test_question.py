"""The open question of a table."""

from msgspec.structs import replace

from tests.controller.person import (
    serving,
)
from tests.controller.stage import Stage
from zv.game.rules import Rules
from zv.game.view import Ask, view_of
from zv.net import messages as m


async def test_an_ask_that_only_a_later_host_knows_is_a_choice_among_its_options(tmp_path):
    stage = Stage(Rules(), ("Anna", "Bram", "Cees"))
    async with serving(stage.flow, tmp_path) as anna:
        await anna.see("Anna (you")
        stage.change_seat(1, bot=True, level="grandmaster")
        await anna.see("Bram (bot, grandmaster)")
        stage.change(stage="playing")
        state = stage.moments[stage.find(lambda state: state.phase == "bidding")][1]
        stage.send(m.Update(game="g1", step=3, view=replace(view_of(state, 0)), ask=Ask(7, "swap", ("keep", "pass"))))
        await anna.see("asks for a choice: swap")
        moment = anna.display.moment
        anna.controller.do("answer", "cheat")
        anna.controller.do("answer", "keep", moment="an earlier one")
        anna.controller.do("answer", "pass", moment=moment)
        assert await stage.next(m.Move) == m.Move("g1", 7, "pass")
