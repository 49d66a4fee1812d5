from datetime import date, timedelta

from tests.store.finished_games import played
from zv.game.position import position_at, state_before
from zv.game.rules import Rules
from zv.store.profile.training import GAMES_COUNTED, DailyMoves, DailyResult, Training

TODAY = date(2026, 3, 1)


TOMORROW = TODAY + timedelta(1)


def test_a_training_file_of_version_1_opens(tmp_path):
    (tmp_path / "training").mkdir()
    (tmp_path / "training" / "own.json").write_text(
        '{"version":1,"waiting":{},"solved":["a"],"days":{"2026-03-01":{"bid":1,"points":1,"score":6,"expert":7}}}'
    )
    assert Training(tmp_path).progress().results[TODAY].score == 6


def test_a_mistake_comes_back_until_it_is_put_right_on_a_later_day(tmp_path):
    record, training = played(rules=Rules(rounds=2)), Training(tmp_path)
    step = next(step for step in range(999) if (state := state_before(record, step)).number == 2 and state.round.trick)
    position = position_at(record, step)
    assert position.state.round == state.round
    assert [training.add(position, TODAY) for _ in range(2)] == [True, False]
    [puzzle] = training.due(TODAY, early=True)
    assert (puzzle.position, training.due(TODAY), Training(tmp_path, "phone").due(TOMORROW)) == (position, [], [])
    training.answered(puzzle.id, True, TODAY)
    assert len(training.due(TOMORROW)) == 1
    training.answered(puzzle.id, False, TOMORROW)
    assert training.due(TOMORROW) == []
    training.answered(puzzle.id, True, TOMORROW + timedelta(1))
    assert (training.due(TODAY, early=True), training.solved(), training.add(position)) == ([], 1, False)


def test_the_first_try_of_a_day_stands(tmp_path):
    training, first = Training(tmp_path), DailyResult(1, 2, 2, 6)
    training.keep_try(TODAY, (1, 0))
    assert training.progress().moves_on(TODAY) == DailyMoves(TODAY, under_way=(1, 0))
    assert training.progress().moves_on(TOMORROW) == DailyMoves(TOMORROW)
    training.keep_daily(TODAY, first, (1, 0, "2H"), (0, 0, "3H"))
    training.keep_try(TODAY, (2,))
    training.keep_daily(TODAY, DailyResult(2, 2, 7, 6), (2, 0, "4H"), (0, 0, "3H"))
    progress = training.progress()
    assert (progress.results[TODAY], progress.latest_deal) == (first, DailyMoves(TODAY, (), (1, 0, "2H"), (0, 0, "3H")))
    training.keep_daily(TOMORROW, first)
    assert [training.progress().streak(TODAY + timedelta(days)) for days in range(4)] == [1, 2, 2, 0]


def test_a_habit_shows_after_three_games_counts_each_game_once_and_is_forgotten_in_time(tmp_path):
    training, games = Training(tmp_path), [played(seed=seed) for seed in range(3 + GAMES_COUNTED)]
    for game in (games[0], games[1], games[1]):
        training.count_faults(game, ["points", "bid_high", "bid_high"])
    assert (training.progress().habit(), training.progress().has_counted(games[2])) == (None, False)
    training.count_faults(games[2], [])
    assert (training.progress().habit(), training.progress().fault_counts()) == (
        "bid_high",
        {"bid_high": 4, "points": 2},
    )
    for game in games[3:]:
        training.count_faults(game, ["rivals"])
    assert training.progress().fault_counts() == {"rivals": GAMES_COUNTED}
    assert training.progress().has_counted(games[0])


def test_single_mistakes_are_no_habit(tmp_path):
    for seed, fault in enumerate(["points", "rivals", "bid_low"]):
        Training(tmp_path).count_faults(played(seed=seed), [fault])
    assert Training(tmp_path).progress().habit() is None
