from datetime import date, timedelta

import pytest

from tests.store.finished_games import played
from tests.store.ranking.counting import count, paper, ratings
from zv.game.ranking import PROVISIONAL_GAMES, Versus
from zv.game.record import final_state
from zv.game.refusal import Refusal
from zv.store.db.database import opened
from zv.store.ranking.ladders import note_correction
from zv.store.ranking.players import game_record, player_page
from zv.store.ranking.results import rating_changes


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


def test_a_page_has_the_rating_after_each_of_the_latest_sixty_games(tmp_path):
    after = []
    for day in range(62):
        count(tmp_path, paper(day % 7, 3, day % 5, date=(date(2020, 1, 1) + timedelta(day // 2)).isoformat()))
        page = player_page(tmp_path, "Anna")
        after.append(page.rating)
        assert (page.ratings, page.provisional) == (tuple(after[-60:]), len(after) < PROVISIONAL_GAMES)
    with opened(tmp_path) as db:
        note_correction(db)
    assert player_page(tmp_path, "Anna") == page


def test_a_change_is_provisional_for_the_first_games_in_the_order_of_their_dates(tmp_path):
    count(tmp_path, *(played(day, id=f"g{day}", date=f"2020-01-0{day}") for day in (4, 2, 3, 1)))
    with opened(tmp_path) as db:
        marks = [{change.provisional for change in rating_changes(db, f"g{day}")} for day in (1, 2, 3, 4)]
    assert marks == [{True}, {True}, {False}, {False}]
