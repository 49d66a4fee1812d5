import pytest

from tests.store.finished_games import played
from tests.store.ranking.counting import count, paper, ratings
from zv.game.ranking import Versus
from zv.game.record import final_state
from zv.game.refusal import Refusal
from zv.store.ranking.players import game_record, player_page


def test_a_page_has_the_form_the_record_against_the_reader_and_the_games(tmp_path):
    record = played(id="a", date="2020-01-01")
    count(tmp_path, record, *(paper(30, total, 40, date=f"2021-01-{total}") for total in (10, 30, 31)))
    totals, page = final_state(record).totals, player_page(tmp_path, "anna", "Bram")
    assert totals[0] != totals[1]
    assert page.form == (1 + sum(total > totals[0] for total in totals), 2, 2, 3)
    assert page.versus == Versus(1 + (totals[0] > totals[1]), 1, 1 + (totals[0] < totals[1]))
    assert sum(game.rating_change for game in page.games) == pytest.approx(ratings(tmp_path)["Anna"])
    assert [game.has_record for game in page.games] == [False, False, False, True]
    assert game_record(tmp_path, page.games[-1].id) == record
    with pytest.raises(Refusal, match="no_replay"):
        game_record(tmp_path, page.games[0].id)
