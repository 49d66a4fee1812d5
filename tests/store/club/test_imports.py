from tests.store.finished_games import played
from tests.store.ranking.counting import count
from zv.game.record import SeatOccupancy
from zv.store.db.database import opened
from zv.store.ranking.accounts import all_accounts


def test_an_import_makes_no_account_for_a_bot(tmp_path):
    count(
        tmp_path,
        played(occupancies=[SeatOccupancy(seat=2, round=1, trick=0, name="Cees", by="bot")]),
        played(1, ("ANNA", "x", "y")),
    )
    with opened(tmp_path) as db:
        assert [(account.name, account.password) for account in all_accounts(db)] == [
            (name, None) for name in ("Anna", "Bram", "x", "y")
        ]
