import pytest

from tests.store.ranking.counting import count, paper, ratings
from zv.game.refusal import Refusal
from zv.store.db.database import opened
from zv.store.ranking.ranking import local_ranking
from zv.store.ranking.results import recount
from zv.store.ranking.seasons import season_names, start_season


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
