"""What needs no host: the coach, training and the score pad; and a host that says new things."""

from datetime import date, timedelta
from random import Random

from msgspec.structs import replace

from tests.controller.person import serving
from tests.controller.stage import Stage
from tests.game.games import play_out
from zv.cli import main
from zv.controller.display.display import Chart
from zv.controller.display.score_grids import best_moments
from zv.controller.learn.replay import Replay
from zv.controller.learn.training import Train
from zv.controller.records.history import show_history
from zv.controller.records.score_pad import keep_score
from zv.game.record import record_of
from zv.game.rules import Rules
from zv.game.state import SheetRow
from zv.game.view import Ask, view_of
from zv.net import messages as m
from zv.store.games.history import History
from zv.store.profile.training import Training


def training(folder):
    async def errand(user):
        user.hurried = True
        await user.open(Train(user))

    return serving(errand, folder)


def lost_game(seed):
    """Seat 0 bids far too much."""

    def choose(view):
        return (8 if view.seat == 0 else 1) if view.phase == "bidding" else view.legal_cards[0]

    *_steps, (_step, state, _events) = play_out(Rules(cards=4, rounds=1), 3, Random(seed), choose)
    return record_of(state, ("Eva", "Bram", "Cees"), id=f"g{seed}", date=f"2026-12-0{seed}T20:00:00")


async def test_a_review_that_opens_first_leads_to_the_chosen_move(tmp_path):
    async with serving(lambda user: user.open(Replay(user, lost_game(1), 0, review=True)), tmp_path) as eva:
        await eva.see("Luck")
        await eva.do("see", eva.grid().rows[0].key)
        await eva.offered("retry")
        await eva.until(lambda: "points better than bid 8" in eva.display.prompt[0].text)


async def test_from_a_lost_game_to_its_worst_move_to_a_retry_and_to_it_again_the_next_day(tmp_path, monkeypatch):
    with History(tmp_path) as history:
        for seed in (1, 2):
            history.keep(lost_game(seed), 0)
    async with serving(show_history, tmp_path) as eva:
        eva.user.hurried = True
        for row in range(2):
            await eva.offered("replay")
            await eva.do("replay", eva.grid().rows[row].key)
            await eva.do("review")
            await eva.see("Luck", "Skill", "with your cards the expert scores")
            worst = eva.grid().rows[0]
            assert worst.cells[1].text == "bid 8" and "points better than bid 8" in worst.note
            await eva.do("see", worst.key)
            await eva.see("points better than bid 8")
            await eva.do("retry")
            await eva.do("answer", int(worst.cells[3].text.removeprefix("bid ")))
            await eva.until(lambda: eva.display.action("retry") and eva.display.prompt[0].kind == "good")
            await eva.do("play_on")
            await eva.play_until("After round 1")
            for _page in range(3):
                await eva.do("back")
        await eva.until(lambda: any(isinstance(one, Chart) and "accuracy" in one.caption for one in eva.display.body))

    tomorrow = date.today() + timedelta(1)
    monkeypatch.setattr(
        "zv.controller.learn.training.date", type("Day", (date,), {"today": staticmethod(lambda: tomorrow)})
    )
    waiting = len(Training(tmp_path).due(tomorrow))
    assert waiting >= 2
    async with training(tmp_path) as eva:
        await eva.do("mistakes")
        await eva.see("Find the best")
        if not eva.display.question:
            await eva.do("answer")
        else:
            await eva.do("answer", 8)
        await eva.offered("retry")
        right = eva.display.prompt[0].kind == "good"
        await eva.do("back")
        await eva.offered("daily")
    assert len(Training(tmp_path).due(tomorrow)) == waiting - 1
    assert len(Training(tmp_path).due(tomorrow + timedelta(1))) == waiting - right


async def test_the_deal_of_the_day_ends_beside_the_experts_score_and_the_first_try_stands(tmp_path):
    async with training(tmp_path) as eva:
        await eva.do("daily")
        await eva.see("Bid 0")
        assert not eva.display.action("hint")
        await eva.play_until("To share")
        first = Training(tmp_path).daily(date.today())
        assert f"you {first.score}, the expert {first.expert}" in eva.text and first.bid == 0
        await eva.do("daily")
        await eva.do("answer", 5)
        await eva.play_until("This try")
        assert Training(tmp_path).daily(date.today()) == first
        await eva.do("puzzles")
        await eva.see("Find the best")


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


async def test_an_ask_that_only_a_later_host_knows_is_a_choice_among_its_options(tmp_path):
    stage = Stage(Rules(), ("Anna", "Bram", "Cees"))
    async with serving(stage.errand, tmp_path) as anna:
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


def test_the_best_moments_are_those_that_stand_out():
    def row(*scores):
        points = tuple(score % 5 for score in scores)
        bids = tuple(took if score >= 5 else 9 for took, score in zip(points, scores, strict=True))
        return SheetRow(dealer=0, cards=4, bids=bids, points=points, scores=scores)

    assert list(best_moments([row(0, 6, 1), row(8, 1, 1), row(5, 1, 1)], ("Anna", "Bram", "Cees"), [0])) == [
        "Best round: Anna, with 8 points in round 2.",
        "Sharpest bids: Anna, exactly right in 2 of 3 rounds.",
        "Comeback: Anna was 6 behind after round 1.",
    ]
    assert list(best_moments([row(5, 5, 1), row(1, 1, 5)], ("Anna", "Bram", "Cees"), [0, 1, 2]))[:1] == [
        "Comeback: Cees was 4 behind after round 1."
    ]
