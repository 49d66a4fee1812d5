"""Listing the games of the ranking, and removing, restoring and correcting them."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from zv.game.refusal import Refusal
from zv.store.club.members import NameBook
from zv.store.db.database import Database, in_batches, opened, reading, transaction
from zv.store.db.locks import ProcessLock
from zv.store.disk.layout import has_database
from zv.store.games.dates import check_date, local_day, read_date
from zv.store.games.duplicates import find_copy, stored_game
from zv.store.games.history import keep_game
from zv.store.games.outcome import outcome_of
from zv.store.games.paper import PaperGame, PaperRound, StoredGame, write_game
from zv.store.ranking.accounts import add_account, delete_account, unused_accounts
from zv.store.ranking.counted import account_names, counted_game, counted_games
from zv.store.ranking.ladders import note_correction
from zv.store.ranking.results import bring_up_to_date, enter_game, write_results
from zv.words.plain import check_distinct, clean_name, name_key

SHORT_ID = 8
"""So much of an id is shown, unless another begins the same."""
_LEAST_ID = 4
_PATIENCE_SECONDS = 60
_GAMES_AT_ONCE = 25


class ListedGame(Struct, frozen=True, kw_only=True, gc=False):
    id: str
    played: int
    players: tuple[str, ...]
    totals: tuple[int, ...]
    finished: bool
    paper: bool
    removed: bool
    source: str


@contextmanager
def correcting(folder: Path) -> Iterator[Database]:
    """Open the database for a correction, and afterwards work the ratings out again.

    Corrections take turns, since each decides before it writes: two imports at once would both find a game new.
    """
    turn = ProcessLock(folder, "correction")
    deadline = time.monotonic() + _PATIENCE_SECONDS
    with opened(folder) as db:
        while not turn.acquire():
            if time.monotonic() > deadline:
                raise Refusal("correction_under_way")
        try:
            yield db
        finally:
            turn.release()
        bring_up_to_date(db)


def list_games(folder: Path) -> list[ListedGame]:
    if not has_database(folder):
        return []
    with reading(folder) as db:
        return listed_games(db)


def listed_games(db: Database, where: str = "1", *values: object) -> list[ListedGame]:
    """List the games in which an account played, oldest first. Removed ones are included."""
    names = account_names(db)
    return [
        ListedGame(
            id=game.id,
            played=game.played,
            players=game.names(names),
            totals=game.outcome.totals,
            finished=game.outcome.finished,
            paper=game.outcome.paper,
            removed=game.removed,
            source=game.source,
        )
        for game in counted_games(db, where, *values)
        if any(game.accounts)
    ]


def full_id(db: Database, typed: str) -> str:
    """Find a game's id from the whole of it, or from a start that no other id has."""
    typed = typed.strip().encode(errors="replace").decode()
    query = "SELECT id FROM games WHERE id BETWEEN ?1 AND ?1 || char(1114111) ORDER BY id LIMIT 2"
    found: list[str] = [id for [id] in db.execute(query, (typed,)).fetchall()]
    if typed in found or (len(found) == 1 and len(typed) >= _LEAST_ID):
        return found[0]
    raise Refusal("which_game" if found and typed else "no_game", id=typed[:40])


def remove_games(db: Database, ids: Sequence[str]) -> int:
    """Take games out of every ranking, rating and profile, and tell how many were in. They stay stored."""
    return _set_removed(db, ids, removed=True)


def restore_games(db: Database, ids: Sequence[str]) -> int:
    """Let removed games count again, and tell how many were out."""
    for id in ids:
        game = counted_game(db, full_id(db, id))
        if game.removed:
            check_one_seat_each(game.names(account_names(db)))
    return _set_removed(db, ids, removed=False)


def check_one_seat_each(names: Sequence[str]) -> None:
    """Refuse a game in which two names have come to mean one account."""
    for name in names:
        if names.count(name) > 1:
            raise Refusal("one_account_twice", name=name)


def correct_date(db: Database, id: str, typed: str) -> None:
    check_date(typed)
    if not (moment := read_date(typed)):
        raise Refusal("bad_date", date=typed[:40])
    with transaction(db):
        game = stored_game(db, "games", id)
        _replace_game(
            db, id, replace(game, date=local_day(typed) if isinstance(game, PaperGame) else moment.isoformat())
        )


def correct_scores(db: Database, id: str, totals: Sequence[int], rounds: Sequence[PaperRound] = ()) -> None:
    with transaction(db):
        _replace_game(db, id, replace(_paper_game(db, id), totals=tuple(totals), rounds=tuple(rounds)))


def correct_players(db: Database, id: str, typed: Sequence[str]) -> None:
    """Give the seats of a game on paper to other people. A name without an account gets a locked one."""
    names = list(map(clean_name, typed))
    check_distinct(names)
    with transaction(db):
        game, before, book = _paper_game(db, id), counted_game(db, id), NameBook(db)
        check_one_seat_each([book.today(name) for name in names])
        accounts = list(before.stored_accounts)
        for seat, (old, new) in enumerate(zip(before.names(book.names), names, strict=True)):
            if name_key(old) == name_key(new):
                names[seat] = game.players[seat]
            else:
                accounts[seat] = book.account(new) or add_account(db, new, None).id
        _replace_game(db, id, replace(game, players=tuple(names)), accounts)
        for unused in unused_accounts(db, before.accounts):
            delete_account(db, unused.id)


def forget_in_history(db: Database, game: StoredGame) -> bool:
    """Delete a game that has been corrected from this machine's history, and tell whether it was there."""
    copy = find_copy(db, "history", game)
    return bool(copy and db.execute("DELETE FROM history WHERE id = ?", (copy.key,)))


def _paper_game(db: Database, id: str) -> PaperGame:
    game = stored_game(db, "games", id)
    if not isinstance(game, PaperGame):
        raise Refusal("not_on_paper")
    return game


def _replace_game(db: Database, id: str, game: StoredGame, accounts: Sequence[int | None] | None = None) -> None:
    before, earlier = stored_game(db, "games", id), counted_game(db, id)
    accounts = tuple(accounts or earlier.stored_accounts)
    if (game, accounts) == (before, earlier.stored_accounts):
        return
    [(uncorrected,)] = db.execute("SELECT uncorrected FROM games WHERE id = ?", (id,)).fetchall()
    if isinstance(game, PaperGame):
        game = replace(game, twin=0)
        uncorrected = uncorrected or write_game(before)
        if forget_in_history(db, before):
            keep_game(db, game, None)
    enter_game(db, game, outcome_of(game), accounts, earlier, source=earlier.source, position=earlier.position)
    db.execute("UPDATE games SET uncorrected = ? WHERE id = ?", (uncorrected, id))
    note_correction(db)


def _set_removed(db: Database, ids: Sequence[str], *, removed: bool) -> int:
    """Every id is looked up first, so that a wrong one changes nothing."""
    games = [counted_game(db, id) for id in dict.fromkeys(full_id(db, id) for id in ids)]
    to_change = [game.id for game in games if game.removed != removed]

    def write(batch: Sequence[str]) -> None:
        for id in batch:
            db.execute("UPDATE games SET removed = ? WHERE id = ?", (removed, id))
            write_results(db, id)
        note_correction(db)

    in_batches(db, to_change, _GAMES_AT_ONCE, write)
    return len(to_change)
