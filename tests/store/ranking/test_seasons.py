import time

import pytest

from tests.store.ranking.counting import count, paper, ratings
from zv.game.refusal import Refusal
from zv.store.club.corrections import correcting
from zv.store.db.database import opened
from zv.store.ranking.ranking import local_ranking
from zv.store.ranking.results import recount
from zv.store.ranking.seasons import remove_latest_season, rename_season, season_names, start_season


def test_a_season_starts_afresh_and_the_old_one_stays(tmp_path):
    with opened(tmp_path) as db:
        start_season(db, "Winter")
        count(tmp_path, paper(9, 5, 1))
        winter = ratings(tmp_path)
        start_season(db, "Lente")
        count(tmp_path, paper(1, 5, 9), paper(7, 7, 7, date="2001-01-01"))
        with pytest.raises(Refusal, match="season_exists"):
            start_season(db, " LENTE")
        for _ in range(2):
            assert ratings(tmp_path, season="winter") == winter
            assert ratings(tmp_path, season="Lente")["Cees"] == winter["Anna"]
            assert recount(db) == 3
    assert (season_names(tmp_path), local_ranking(tmp_path)[0].games) == (["Winter", "Lente"], 3)
    with pytest.raises(Refusal, match="unknown_season"):
        local_ranking(tmp_path, season="Zomer")


def test_a_season_that_was_started_while_the_clock_ran_a_week_fast_gets_todays_games(tmp_path):
    with opened(tmp_path) as db:
        start_season(db, "Winter")
        db.execute("UPDATE seasons SET began = began + 7 * 86400")
    count(tmp_path, paper(9, 5, 1))
    assert [row.value for row in local_ranking(tmp_path, season="Winter")] == [1, 0, 0]
    with opened(tmp_path) as db:  # and it stays begun, so that tomorrow's pad of today's game goes to it too
        assert db.execute("SELECT began <= ? FROM seasons", (time.time(),)).fetchall() == [(1,)]


def test_a_season_with_a_first_day_is_as_if_it_had_begun_then_and_can_be_taken_back(tmp_path):
    games = [paper(month, 5, 3, date=f"2020-0{month}-01") for month in range(1, 9)]
    late, early = tmp_path / "late", tmp_path / "early"
    count(late, *games)
    for folder in (late, early):
        with correcting(folder) as db:
            start_season(db, "Winter", "1-2-2020")
            start_season(db, "Summer", "2020-06-01")
            with pytest.raises(Refusal, match="season_too_early"):
                start_season(db, "Spring", "2020-04-01")
    count(early, *games)
    assert [ratings(late, season=one) for one in ("Winter", "Summer")] == [
        ratings(early, season=one) for one in ("Winter", "Summer")
    ]
    with correcting(late) as db:
        remove_latest_season(db, "summer")
        rename_season(db, "Winter", "2020")
    count(clean := tmp_path / "clean", *games[1:])
    assert (season_names(late), ratings(late, season="2020")) == (["2020"], ratings(clean))
