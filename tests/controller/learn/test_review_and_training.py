"""Reviews, puzzles and the deal of the day, which need no host."""

from datetime import date, timedelta
from random import Random

from tests.controller.person import (
    serving,
)
from tests.game.games import play_out
from zv.controller.display.display import Chart
from zv.controller.learn.replay import Replay
from zv.controller.learn.training import train
from zv.controller.records.history import show_history
from zv.game.record import record_of
from zv.game.rules import Rules
from zv.store.games.history import History
from zv.store.profile.training import Training


def training(folder):
    async def flow(user):
        user.game.hurried = True
        await train(user)

    return serving(flow, folder)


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


async def test_going_back_from_a_lesson_returns_to_the_review_s_list_at_that_row(tmp_path):
    async with serving(lambda user: user.open(Replay(user, lost_game(1), 0, review=True)), tmp_path) as eva:
        await eva.see("Luck")
        rows = eva.grid().rows
        await eva.do("see", rows[-1].key)
        await eva.until(lambda: eva.display.scene and eva.display.prompt[0].kind == "good")
        await eva.do("forward")
        await eva.do("back")
        assert (eva.grid().rows, eva.display.proposed) == (rows, rows[-1].key) and "Luck" in eva.text
        await eva.do("back")
        await eva.finished


def train_on(day, monkeypatch):
    monkeypatch.setattr("zv.controller.learn.training.date", type("Day", (date,), {"today": staticmethod(lambda: day)}))


async def test_from_a_lost_game_to_its_worst_move_to_a_retry_and_to_it_again_the_next_day(tmp_path, monkeypatch):
    with History(tmp_path) as history:
        for seed in (1, 2):
            history.keep(lost_game(seed), 0)
    async with serving(show_history, tmp_path) as eva:
        eva.user.game.hurried = True
        for row in range(2):
            await eva.offered("replay")
            await eva.do("replay", eva.grid().rows[row].key)
            await eva.do("review")
            await eva.see("Luck", "Skill", "with your cards the expert scores")
            worst = eva.grid().rows[0]
            assert worst.cells[2].text == "bid 8" and "points better than bid 8" in repr(eva.display.preview)
            await eva.do("see", worst.key)
            await eva.see("points better than bid 8")
            await eva.do("retry")
            await eva.do("answer", int(worst.cells[4].text.removeprefix("bid ")))
            await eva.until(lambda: eva.display.action("retry") and eva.display.prompt[0].kind == "good")
            await eva.do("play_on")
            await eva.play_until("After round 1")
            for _page in range(5):
                await eva.do("back")
        await eva.until(lambda: "Your accuracy" in eva.text and eva.block(Chart))

    tomorrow = date.today() + timedelta(1)
    train_on(tomorrow, monkeypatch)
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


async def test_the_deal_of_the_day_ends_beside_the_experts_score_and_the_first_try_stands(tmp_path, monkeypatch):
    train_on(day := date(2026, 12, 25), monkeypatch)
    async with training(tmp_path) as eva:
        await eva.do("daily")
        await eva.see("Bid 0")
        assert not eva.display.action("hint")
        await eva.play_until("To share")
        first = Training(tmp_path).progress().results[day]
        assert f"you {first.score}, the expert {first.expert}" in eva.text and first.bid == 0
        await eva.do("daily")
        await eva.do("answer", 5)
        await eva.play_until("This try")
        assert Training(tmp_path).progress().results[day] == first
        await eva.do("puzzles")
        await eva.see("Find the best")


async def test_a_deal_that_is_finished_after_midnight_counts_for_its_own_day_and_shows_its_score(tmp_path, monkeypatch):
    train_on(day := date(2026, 12, 31), monkeypatch)
    async with training(tmp_path) as eva:
        await eva.do("daily")
        await eva.see("Bid 0")
        train_on(day + timedelta(1), monkeypatch)
        await eva.play_until("There is a new deal now")
        await eva.user.files.settled()
        result = Training(tmp_path).progress().results[day]
        await eva.see(f"you scored {result.score}, the expert {result.expert}.", "Play the deal of the day")


async def test_a_damaged_training_is_set_aside_and_starts_afresh(tmp_path):
    (tmp_path / "training").mkdir()
    (tmp_path / "training" / "own.json").write_text("{")
    async with training(tmp_path) as eva:
        await eva.see("A damaged file was moved", "Play the deal of the day")
