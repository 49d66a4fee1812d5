"""Taking in games that were played elsewhere. Only the operator does this: a record proves nothing."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from zv.game.record import Record, ranked_part
from zv.game.refusal import Refusal
from zv.store.db.database import Database, transaction
from zv.store.games.dates import check_date, timestamp
from zv.store.games.duplicates import add_missing_hashes, find_copy
from zv.store.games.history import keep_game
from zv.store.games.outcome import outcome_of, starters
from zv.store.games.paper import PaperGame, StoredGame
from zv.store.games.record_files import load_record, read_start
from zv.store.ranking.accounts import add_account, find_account
from zv.store.ranking.results import adds_to, enter_game, recount
from zv.store.spreadsheets.parse import read_sheet
from zv.store.spreadsheets.read import is_sheet, load_rows
from zv.words.plain import clean_name, name_key


class Imported(Struct):
    games: int = 0
    kept: int = 0
    """Those that were news to the history."""
    counted: int = 0
    """Those that were news to the ranking."""
    practice: int = 0
    accounts: list[str] = []
    """The locked accounts that had to be made."""


def load_games(path: Path, *, bonus: int, ranked: bool) -> Sequence[StoredGame]:
    """The record in a file, or the games on a paper sheet. Whatever can be refused is refused here."""
    games: Sequence[StoredGame]
    try:
        if is_sheet(path, read_start(path, 64)):
            games = read_sheet(load_rows(path), bonus)
        else:
            games = [load_record(path)]
            if not games[0].rounds:
                raise Refusal("no_rounds")
            check_date(games[0].date)
        if ranked:
            for game in games:
                ranked_names(game)
    except Refusal as refusal:
        if refusal.code != "cannot_read":
            refusal.details["file"] = str(path)
        raise
    return games


def import_files(db: Database, files: Sequence[Sequence[StoredGame]], *, ranked: bool) -> Imported:
    """The games of each file go in together or not at all. The oldest go first, as ratings depend on the order."""
    add_missing_hashes(db, "history")
    if ranked:
        add_missing_hashes(db, "games")
    imported, needs_recount = Imported(), False
    in_order = [sorted(games, key=lambda game: timestamp(game.date)) for games in files]
    for games in sorted(in_order, key=lambda games: timestamp(games[0].date)):
        with transaction(db):
            for game in games:
                imported.games += 1
                imported.kept += keep_game(db, game, None)
                needs_recount |= ranked and _rank(db, game, imported)
    if needs_recount:
        recount(db)
    return imported


def ranked_names(game: StoredGame) -> list[str | None]:
    """By seat: the account that the result goes to, or None for a bot."""
    names = [None if name is None else clean_name(name) for name in starters(game)]
    keys = [name_key(name) for name in names if name]
    for name in names:
        if name and keys.count(name_key(name)) > 1:
            raise Refusal("name_twice", name=name)
    return names


def _rank(db: Database, game: StoredGame, imported: Imported) -> bool:
    """Whether the game took the place of one that was rated."""
    game = ranked_part(game) if isinstance(game, Record) else game
    if isinstance(game, Record) and not game.rounds:
        imported.practice += 1
        return False
    outcome, copy = outcome_of(game), find_copy(db, "games", game)
    if not adds_to(db, copy, outcome):
        return False
    names = ranked_names(game)
    imported.accounts += [add_account(db, name, None).name for name in names if name and not find_account(db, name)]
    accounts = [find_account(db, name) if name else None for name in names]
    enter_game(db, game, outcome, [account.id if account else None for account in accounts], copy)
    imported.counted += 1
    return copy is not None and isinstance(game, PaperGame)
