"""What a club has before the evening begins, so that every page has something to show."""

from datetime import date, timedelta
from functools import cache
from pathlib import Path
from random import Random
from shutil import copytree
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from tests.game.games import play_out
from tests.store.finished_games import whole_try
from tests.store.ranking.counting import count, paper
from zv.game.position import position_at
from zv.game.record import record_of
from zv.game.rules import Rules
from zv.store.backup import back_up
from zv.store.club.corrections import correcting, remove_games
from zv.store.club.imports import Importer
from zv.store.club.members import merge_accounts, rename_account
from zv.store.club.pads import hand_in
from zv.store.games.history import History
from zv.store.profile.pad import PadFile, new_pad
from zv.store.profile.training import Training
from zv.store.ranking.counted import counted_games
from zv.store.ranking.seasons import start_season

SHEETS = {
    "ok.csv": "date,round,bid: Joost,took: Joost,bid: Wim,took: Wim,bid: Zoë,took: Zoë\n2025-10-03,1,1,1,2,0,3,4\n",
    "odd.csv": "date,Joost,Jooost,Wim,Zoë\n2025-10-10,12,,18,9\n2025-10-17,,25,7,16\n",
    **{f"2024/{number}.csv": "1;2\n" for number in range(6)},
}
_ROUNDS = "date,round,bid: Joost,took: Joost,bid: Wim,took: Wim,bid: Zoë,took: Zoë\n2025-11-12,1,2,2,2,0,3,1\n"


def furnish(folder, kind):
    """Fill a folder as a `club` with a past, as a new `app`, or as a `stick` with sheets and a backup."""
    copytree(Path(_model().name, kind), folder)


def _record(seed):
    def bid_too_much(view):
        return (8 if view.seat == 0 else 1) if view.phase == "bidding" else view.legal_cards[0]

    *_steps, (_step, state, _events) = play_out(Rules(cards=4, rounds=1), 3, Random(seed), bid_too_much)
    return record_of(state, ("Joost", "Wim", "Zoë"), id=f"game{seed}", date=f"2025-11-2{seed}T20:00:00")


def _pad(id):
    pad = replace(new_pad(("Joost", "Wim", "Zoë"), 20), id=id, date="2025-12-01T20:00:00")
    for seat in range(3):
        pad = pad.with_bid(0, seat, seat).with_points(0, seat, seat)
    return pad


@cache
def _model():
    model = TemporaryDirectory()
    club, app, stick = (Path(model.name, name) for name in ("club", "app", "stick"))
    (stick / "2024").mkdir(parents=True)
    for name, text in SHEETS.items():
        (stick / name).write_text(text, encoding="utf-8")
    games = [paper(9 + day, 5, 2 * day, players=("Joost", "Wim", "Zoë"), date=f"2025-11-0{day}") for day in (1, 2)]
    count(club, *games, paper(30, 20, 10, players=("Jost", "Wimm", "Zoë"), date="2025-11-09"), _record(1), _record(2))
    with correcting(club) as db:
        start_season(db, "2025-26", "2025-11-02")
        merge_accounts(db, "Jost", "Joost")
        rename_account(db, "Wimm", "Wimpie")
        remove_games(db, [next(counted_games(db)).id])
        hand_in(db, _pad("0123456789"), "Wim", "")
    (sheet := Path(model.name, "2025.csv")).write_text(_ROUNDS, encoding="utf-8")
    Importer(club, [sheet], ranked=True).carry_out()
    back_up(club, stick / "reserve")
    with History(club) as history:
        for seed in (1, 2, 3):
            history.keep(_record(seed), 0)
            Training(club).count_faults(_record(seed), ["too_many"])
    Training(club).keep_try(date.today(), whole_try(date.today()))
    Training(club).add(position_at(_record(1), 3), date.today() - timedelta(2))
    PadFile(club).save(_pad(""))
    app.mkdir()
    return model
