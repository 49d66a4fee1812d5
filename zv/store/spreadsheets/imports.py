"""Importing games that were played elsewhere. Only the operator does this: a record proves nothing."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from zv.game.record import Record, ranked_part
from zv.game.refusal import Refusal
from zv.store.db.database import Database, transaction
from zv.store.disk.files import read_at_most
from zv.store.games.dates import check_date, timestamp
from zv.store.games.duplicates import add_missing_hashes, find_copy
from zv.store.games.history import keep_game
from zv.store.games.outcome import outcome_of, starters
from zv.store.games.paper import PaperGame, StoredGame
from zv.store.games.record_files import load_record
from zv.store.ranking.accounts import add_account, find_account
from zv.store.ranking.results import enter_game, goes_further, recount
from zv.store.spreadsheets.parse import read_spreadsheet
from zv.store.spreadsheets.read import is_spreadsheet
from zv.words.plain import check_distinct, clean_name


class ImportCounts(Struct):
    games: int = 0
    new_in_history: int = 0
    new_in_ranking: int = 0
    practice: int = 0
    new_accounts: list[str] = []


def load_games(path: Path, *, bonus: int, ranked: bool) -> Sequence[StoredGame]:
    """Read the record in a file, or the games in a spreadsheet. Whatever can be refused is refused here."""
    games: Sequence[StoredGame]
    try:
        if is_spreadsheet(path, read_at_most(path, 64)):
            games = [one.game for one in read_spreadsheet(path, bonus=bonus).games]
        else:
            games = [load_record(path)]
            if not games[0].rounds:
                raise Refusal("no_rounds")
            check_date(games[0].date)
        if ranked:
            for game in games:
                _account_names(game)
    except Refusal as refusal:
        if refusal.code != "cannot_read":
            refusal.details["file"] = str(path)
        raise
    return games


def import_files(db: Database, files: Sequence[Sequence[StoredGame]], *, ranked: bool) -> ImportCounts:
    """Store the games of each file together or not at all. The oldest go first, as ratings depend on the order."""
    add_missing_hashes(db, "history")
    if ranked:
        add_missing_hashes(db, "games")
    imported = ImportCounts()
    needs_recount = False
    in_order = [sorted(games, key=lambda game: timestamp(game.date)) for games in files]
    for games in sorted(in_order, key=lambda games: timestamp(games[0].date)):
        with transaction(db):
            for game in games:
                imported.games += 1
                imported.new_in_history += keep_game(db, game, None)
                needs_recount |= ranked and _count(db, game, imported)
    if needs_recount:
        recount(db)
    return imported


def _account_names(game: StoredGame) -> list[str | None]:
    """List by seat the account that the result goes to, or None for a bot."""
    names = [None if name is None else clean_name(name) for name in starters(game)]
    check_distinct([name for name in names if name])
    return names


def _count(db: Database, game: StoredGame, imported: ImportCounts) -> bool:
    """Count a game in the ranking, making locked accounts for it. Tell whether it replaced a game that was rated."""
    game = ranked_part(game) if isinstance(game, Record) else game
    if isinstance(game, Record) and not game.rounds:
        imported.practice += 1
        return False
    outcome = outcome_of(game)
    copy = find_copy(db, "games", game)
    if not goes_further(db, copy, outcome):
        return False
    names = _account_names(game)
    missing = (name for name in names if name and not find_account(db, name))
    imported.new_accounts += [add_account(db, name, None).name for name in missing]
    accounts = [find_account(db, name) if name else None for name in names]
    enter_game(db, game, outcome, [account.id if account else None for account in accounts], copy)
    imported.new_in_ranking += 1
    return copy is not None and isinstance(game, PaperGame)
