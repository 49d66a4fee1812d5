"""Reviews, puzzles and the deal of the day, which need no host."""

from datetime import date, timedelta
from random import Random

import pytest

from tests.controller.person import serving
from tests.game.games import play_out
from tests.store.finished_games import whole_try
from zv.bots.coach.coach import advise
from zv.controller.display.display import Chart
from zv.controller.display.figures import ReviewedPosition
from zv.controller.learn.replay import Replay
from zv.controller.learn.training import train
from zv.controller.records.history import show_history
from zv.game.position import position_at
from zv.game.record import record_of, replay
from zv.game.rules import Rules
from zv.game.steps import Bid
from zv.store.games.history import History
from zv.store.profile.training import DailyResult, Training


def training(folder):
    async def flow(user):
        user.game.hurried = True
        await train(user)

    return serving(flow, folder)


def lost_game(seed, rounds=1):
    """Seat 0 bids far too much."""

    def choose(view):
        return (8 if view.seat == 0 else 1) if view.phase == "bidding" else view.legal_cards[0]

    *_steps, (_step, state, _events) = play_out(Rules(cards=4, rounds=rounds), 3, Random(seed), choose)
    return record_of(state, ("Eva", "Bram", "Cees"), id=f"g{seed}", date=f"2026-12-0{seed}T20:00:00")


def reviewing(folder, record, seat=0, **options):
    return serving(lambda user: user.open(Replay(user, record, seat, review=True, **options)), folder)


async def test_a_review_hides_the_better_move_until_it_is_asked_for(tmp_path):
    async with reviewing(tmp_path, lost_game(1)) as eva:
        await eva.see("Luck", "Bid 8 gives away", "bidding too high")
        worst = eva.grid().rows[0]
        assert (worst.cells[4].text, "better than" in eva.text) == ("?", False)
        assert [move.kind for move in eva.block(ReviewedPosition).moves] == ["warning"]
        await eva.do("answers")
        assert "points better than bid 8" in eva.text and len(eva.block(ReviewedPosition).moves) == 2
        await eva.do("answers")
        await eva.do("see", worst.key)
        await eva.offered("show_answer")
        assert "better than" not in eva.text and not eva.display.action("hint")
        await eva.do("show_answer")
        assert "points better than bid 8" in eva.display.prompt[0].text
        await eva.do("back")
        await eva.until(lambda: eva.grid() and eva.grid().rows[0].cells[4].text.startswith("bid "))


async def test_one_key_goes_through_the_mistakes_to_find_see_or_skip_each(tmp_path):
    async with reviewing(tmp_path, lost_game(1, rounds=3), own=True) as eva:
        await eva.see("Luck")
        mistakes = eva.user.pages[-1].job.review.mistakes
        await eva.press("m")
        await eva.see(f"Mistake 1 of {len(mistakes)}", "Bid 8 gives away", "Find a better move.")
        await eva.do("answer", 7)
        await eva.see("Bid 7 gives away", "Try again")
        assert "better than" not in eva.text
        await eva.do("next")
        await eva.do("answer", mistakes[0].verdict.best)
        await eva.see("Well found!", "better than bid 8")
        await eva.do("next")
        await eva.see("Mistake 2 of")
        await eva.do("answer", mistakes[1].verdict.best)
        await eva.see("Well found!")
        await eva.do("next")
        await eva.see("Mistake 3 of")
        await eva.do("show_answer")
        await eva.see("points better than")
        await eva.do("next")
        for number in range(4, len(mistakes) + 1):
            await eva.see(f"Mistake {number} of")
            await eva.do("skip")
        await eva.see(f"Right at the first try: 1 of {len(mistakes)}.")
        await eva.do("answer:0")
        hidden = [row.cells[4].text == "?" for row in eva.grid().rows[: len(mistakes)]]
        assert hidden == [number >= 3 for number in range(len(mistakes))]


async def test_a_replay_and_a_try_say_whose_seat_it_is(tmp_path):
    async with serving(lambda user: user.open(Replay(user, lost_game(1), 0, own=True)), tmp_path) as eva:
        await eva.do("view")
        assert "Eva (you)" in eva.text and " as " not in eva.display.scene.progress
        await eva.do("view")
        scene = eva.display.scene
        assert (scene.progress_brief.endswith("as Bram"), scene.hand, "(you)" in eva.text) == (True, (), False)
        await eva.do("last")
        assert "You " not in eva.text and " takes " in eva.text
        await eva.do("first")
        while (mover := next(seat.name for seat in eva.display.scene.seats if seat.to_move)) == "Eva":
            await eva.do("forward")
        await eva.do("retry")
        await eva.see(f"You play {mover}'s cards.")
        assert eva.display.scene.progress.endswith(f"as {mover}")


async def test_beside_other_cards_a_lesson_says_whose_move_it_is_about(tmp_path):
    async with reviewing(tmp_path, lost_game(1)) as eva:
        await eva.see("Luck")
        await eva.do("see", eva.grid().rows[0].key)
        await eva.until(lambda: eva.display.scene and not eva.display.action("next_trick"))
        [own] = eva.display.prompt
        await eva.do("view")
        assert [line.text for line in eva.display.prompt] == [f"Eva · {own.text}"]


async def test_going_back_from_a_lesson_returns_to_the_review_s_list_at_that_row(tmp_path):
    async with reviewing(tmp_path, lost_game(1)) as eva:
        await eva.see("Luck")
        rows = eva.grid().rows
        await eva.do("see", rows[-1].key)
        await eva.until(lambda: eva.display.scene and not eva.display.action("next_trick"))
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
            await eva.see("Luck", "Skill", "with your cards the expert averages")
            worst = eva.grid().rows[0]
            best = eva.user.pages[-1].job.review.lessons[0].verdict.best
            await eva.do("see", worst.key)
            await eva.see("Bid 8 gives away")
            await eva.do("retry")
            await eva.do("answer", best)
            await eva.until(lambda: eva.display.action("retry") and eva.display.prompt[0].kind == "advice")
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
        await eva.offered("next")
        right = eva.display.prompt[0].kind == "advice"
        await eva.do("back")
        await eva.offered("daily")
    assert len(Training(tmp_path).due(tomorrow)) == waiting - 1
    assert len(Training(tmp_path).due(tomorrow + timedelta(1))) == waiting - right


def add_overbids(folder, day, count):
    """Store puzzles in which Eva bid 8."""
    for record in map(lost_game, range(1, count + 1)):
        step = next(at for at, moment in enumerate(replay(record)) if moment.step == Bid(0, 8))
        Training(folder).add(position_at(record, step), day, "bid_high")


async def find_miss_and_skip(eva):
    await eva.see("Puzzle 1 of 3")
    await eva.do("answer", advise(eva.user.pages[-1].view).best)
    await eva.do("next")
    await eva.see("Puzzle 2 of 3")
    await eva.do("show_answer")
    await eva.do("next")
    await eva.see("Puzzle 3 of 3")
    await eva.do("skip")


@pytest.mark.parametrize(
    ("days_ago", "before", "told", "after"),
    [
        (0, "3 for tomorrow", "You were early, so they all come back tomorrow", 3),
        (1, "3 wait for you", "1 comes back tomorrow. 1 that you skipped still waits.", 2),
    ],
)
async def test_going_through_puzzles_ends_with_what_really_comes_back(tmp_path, days_ago, before, told, after):
    add_overbids(tmp_path, date.today() - timedelta(days_ago), 3)
    async with training(tmp_path) as eva:
        await eva.see(before)
        await eva.do("mistakes")
        await find_miss_and_skip(eva)
        await eva.see("Right at the first try: 1 of 3.", told)
    assert len(Training(tmp_path).due(date.today() + timedelta(1))) == after


async def test_after_three_games_train_names_the_commonest_mistake_and_has_puzzles_of_that_kind(tmp_path):
    with History(tmp_path) as history:
        for seed in (1, 2):
            history.keep(lost_game(seed), 0)
    async with training(tmp_path) as eva:
        await eva.see("So far: 2.")
        assert not eva.display.action("habit")
    with History(tmp_path) as history:
        history.keep(lost_game(3), 0)
    add_overbids(tmp_path, date.today() - timedelta(1), 1)
    async with training(tmp_path) as eva:
        await eva.see("Bidding too high", "mistakes in 3 games")
        await eva.do("habit")
        await eva.see("Puzzle 1 of 1")
        await eva.do("skip")
        await eva.until(lambda: eva.display.title == "Puzzle" and eva.display.question)


async def test_the_deal_of_the_day_ends_beside_the_experts_line_and_the_first_try_stands(tmp_path, monkeypatch):
    train_on(day := date(2026, 12, 25), monkeypatch)
    async with training(tmp_path) as eva:
        await eva.do("daily")
        await eva.see("Bid 0")
        assert not eva.display.action("hint")
        await eva.play_until("To share")
        await eva.see("You bid 0 and took", "Accuracy")
        first, lines = Training(tmp_path).progress().results[day], eva.grid()
        _label, own, _, expert, _ = (cell.text for cell in lines.rows[-1].cells)
        assert (own, expert, len(lines.rows), first.bid) == (str(first.score), str(first.expert), 11, 0)
        await eva.do("review")
        await eva.see("Luck")
        await eva.do("back")
        await eva.do("expert_line")
        await eva.see("Expert (")
        await eva.do("back")
        await eva.do("next")
        await eva.see(f"you {first.score}, the expert {first.expert}")
        await eva.do("daily")
        await eva.do("answer", 5)
        await eva.play_until(f"Your first try counts, and scored {first.score}.")
        assert "To share" not in eva.text
        await eva.do("next")
        await eva.do("daily_result")
        assert (Training(tmp_path).progress().results[day], eva.grid()) == (first, lines)
        await eva.do("next")
        await eva.do("puzzles")
        await eva.see("Find the best")


async def test_a_try_at_the_deal_of_the_day_goes_on_where_it_was_left(tmp_path, monkeypatch):
    train_on(day := date(2026, 12, 25), monkeypatch)
    async with serving(train, tmp_path, name="Bram") as bram:
        bram.user.game.hurried = True
        await bram.do("daily")
        await bram.do("answer", 3)
        await bram.play_until(lambda: bram.display.action("answer") and len(bram.display.scene.hand) == 2)
        left = bram.display.scene
        assert sorted(seat.name for seat in left.seats) == ["Bram", "Cees", "Daan", "Els"]
    async with training(tmp_path) as bram:
        await bram.see("Go on with your try")
        await bram.do("daily")
        await bram.offered("answer")
        assert (bram.display.scene.hand, bram.display.scene.seats) == (left.hand, left.seats)
        await bram.play_until("To share")
    assert Training(tmp_path).progress().results[day].bid == 3


async def test_a_try_counts_for_its_own_day_if_it_is_taken_up_the_next(tmp_path, monkeypatch):
    Training(tmp_path).keep_try(day := date(2026, 12, 25), whole_try(day))
    train_on(day + timedelta(1), monkeypatch)
    async with training(tmp_path) as eva:
        await eva.see("It is yesterday's deal.")
        await eva.do("daily")
        await eva.see("Zegen & Vloek 2026-12-25")
        await eva.do("next")
        await eva.see("Play the deal of the day", "Days in a row 1")


async def test_a_try_that_another_window_finished_first_is_practice(tmp_path):
    async with training(tmp_path) as eva:
        await eva.do("daily")
        await eva.see("Bid 0")
        Training(tmp_path).keep_daily(date.today(), DailyResult(1, 1, 6, 7))
        await eva.play_until("Your first try counts, and scored 6.")


async def test_a_stored_try_that_does_not_fit_the_deal_starts_afresh(tmp_path):
    Training(tmp_path).keep_try(date.today(), (1, 1, 1, 1, "no card"))
    async with training(tmp_path) as eva:
        await eva.do("daily")
        await eva.see("Bid 0")


async def test_a_deal_that_is_finished_after_midnight_counts_for_its_own_day_and_shows_its_score(tmp_path, monkeypatch):
    train_on(day := date(2026, 12, 31), monkeypatch)
    async with training(tmp_path) as eva:
        await eva.do("daily")
        await eva.see("Bid 0")
        train_on(day + timedelta(1), monkeypatch)
        await eva.play_until("Zegen & Vloek 2026-12-31")
        await eva.do("next")
        await eva.see("Play the deal of the day")
        await eva.user.files.settled()
        assert list(Training(tmp_path).progress().results) == [day]


async def test_a_damaged_training_is_set_aside_and_starts_afresh(tmp_path):
    (tmp_path / "training").mkdir()
    (tmp_path / "training" / "own.json").write_text("{")
    async with training(tmp_path) as eva:
        await eva.see("A damaged file was moved", "Play the deal of the day")
