"""The open question of a table."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.controller.person import (
    serving,
)
from tests.controller.stage import Stage
from tests.game.games import play_out, random_game
from zv.bots.heuristic.rules_of_thumb import NormalBot
from zv.controller.board.question import with_question
from zv.controller.display.display import Display, do_nothing
from zv.controller.display.scene import scene_of
from zv.game.rules import Rules
from zv.game.view import Ask, ask_of, view_of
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


def numbers_offered(view):
    scene = scene_of(view, [m.SeatInfo(name=str(seat)) for seat in range(view.players)])
    shown = with_question(Display(where="game", title="", scene=scene), ask_of(view), view, do_nothing, None)
    action = shown.action("answer")
    return [option.value for option in action.options], [option.value for option in action.options if option.likely]


def test_the_likely_numbers_are_a_short_run_that_gives_nothing_of_the_hand_away():
    for seed in range(30):
        by_round = {}
        for _step, state, _events in random_game(Random(seed)):
            if state.phase in ("bidding", "choosing"):
                view = view_of(state, state.turn[0])
                every, likely = numbers_offered(view)
                assert every == list(ask_of(view).options), "the others are still on offer"
                assert likely == list(range(likely[0], likely[0] + min(6, len(every))))
                assert by_round.setdefault((view.round, view.phase), likely) == likely


@pytest.mark.parametrize("rules", [Rules(), Rules(curse_points=-1), Rules(omens="cards"), Rules(joker="each")])
@pytest.mark.parametrize(("players", "cards"), [(3, 17), (3, 4), (4, 8), (6, 8)])
def test_a_sound_bid_is_mostly_one_of_the_likely_ones(rules, players, cards):
    rules, is_likely = replace(rules, cards=min(cards, rules.hand_sizes(players)[-1])), []
    for seed in range(20):
        moments = play_out(rules, players, Random(seed))
        state = next(state for _step, state, _events in moments if state.phase == "bidding")
        view = view_of(state, state.turn[0])
        is_likely.append(NormalBot().bid(view) in numbers_offered(view)[1])
    assert sum(is_likely) >= 17
