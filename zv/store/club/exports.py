"""The ranking and the games as workbooks, and the games as records."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from zv.game.ranking import RankingRow
from zv.game.record import Record
from zv.store.club.corrections import list_games
from zv.store.db.database import reading
from zv.store.games.dates import iso_date
from zv.store.games.duplicates import stored_game
from zv.store.games.record_files import save_record
from zv.store.spreadsheets.workbook import Tabs, write_workbook
from zv.words.language import N_, _

VALUE_HEADINGS = {
    "wins": N_("games won"),
    "win-rate": N_("win %"),
    "exact-rate": N_("exact-bid %"),
    "average": N_("per round"),
    "best": N_("best game"),
    "rating": N_("rating"),
}
_NUMBER_FORMATS = {"win-rate": "0.0%", "exact-rate": "0.0%", "average": "0.00", "rating": "0.0"}


def export_rankings(path: Path, rankings: Mapping[str, tuple[str, Sequence[RankingRow]]]) -> None:
    """Write a workbook. `rankings` has, by the title of each tab, a type of ranking and its rows."""
    tabs: Tabs = {
        title: [
            [_("rank"), _("name"), _(VALUE_HEADINGS[by]), _("games"), _("rounds")],
            *([row.rank, row.name, row.value, row.games, row.rounds] for row in rows),
        ]
        for title, (by, rows) in rankings.items()
    }
    write_workbook(path, tabs, {_(heading): _NUMBER_FORMATS.get(by, "0") for by, heading in VALUE_HEADINGS.items()})


def export_games(folder: Path, path: Path) -> int:
    """Write the finished games as a sheet of totals, with a column for each player, and tell how many those are."""
    games = [game for game in list_games(folder) if game.finished and not game.removed]
    players = sorted({name for game in games for name in game.players}, key=str.casefold)
    rows: list[list[str | int | None]] = [[_("date"), *players]]
    undated = set()
    if games:
        with reading(folder) as db:
            undated = {game.id for game in games if game.paper and not stored_game(db, "games", game.id).date}
    for game in games:
        totals = dict(zip(game.players, game.totals, strict=True))
        rows.append([None if game.id in undated else iso_date(game.played)[:10], *map(totals.get, players)])
    write_workbook(path, {_("Games"): rows}, {})
    return len(games)


def export_records(folder: Path, target: Path) -> int:
    """Write a record of each game that has one, and tell how many those are."""
    ids = [game.id for game in list_games(folder) if not (game.paper or game.removed)]
    for id in ids:
        with reading(folder) as db:
            if isinstance(record := stored_game(db, "games", id), Record):
                save_record(record, target)
    return len(ids)
