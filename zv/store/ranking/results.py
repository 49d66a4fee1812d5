"""Counting a game in the ranking. The game itself is stored; its outcome, results and ratings are derived from that."""

import json
import time

import msgspec

from zv.game.ranking import PROVISIONAL_GAMES, RatingChange
from zv.game.record import Record
from zv.game.state import State
from zv.store.db.database import Database, has_row, transaction
from zv.store.games.dates import seconds_late, timestamp
from zv.store.games.duplicates import find_copy, first_round_hash, free_key
from zv.store.games.outcome import Outcome, outcome_of
from zv.store.games.paper import StoredGame, read_game, write_game
from zv.store.ranking.counted import CountedGame, counted_game, counted_games
from zv.store.ranking.ladders import Ratings, needs_rerating, note_correction, rate_new_game, rerate
from zv.store.ranking.ratings import AccountBySeat, seat_by_account
from zv.store.ranking.seasons import season_at

_GAMES_AT_ONCE = 25
_EARLIEST_RATED = """number IN (
    WITH own AS (SELECT game, played FROM results WHERE account = ?1 AND finished AND (?2 OR NOT bots_only))
    SELECT game FROM own
    WHERE played <= (SELECT max(played) + 86400 FROM (SELECT played FROM own ORDER BY played LIMIT ?3))
)"""
"""An account's first games on a ladder of all time, with all up to a day later than the last of those."""


def count_game(db: Database, record: Record, state: State, accounts: AccountBySeat) -> bool:
    """Count a game of this host once. An unfinished one is replaced when it has gone further."""
    if not record.rounds:
        return False
    outcome = outcome_of(record, state)
    copy = find_copy(db, "games", record, by_id=bool(record.id))
    earlier = counted_game(db, copy.key) if copy else None
    if is_new := earlier is None or goes_further(outcome, earlier.outcome):
        rate_new_game(db, enter_game(db, record, outcome, accounts, earlier))
    return is_new


def goes_further(outcome: Outcome, copy: Outcome) -> bool:
    """Tell whether a game goes further than the ranking's copy of it. A finished copy is final, except on paper."""
    return (copy.paper or not copy.finished) and (outcome.finished, outcome.rounds) > (copy.finished, copy.rounds)


def enter_game(
    db: Database,
    game: StoredGame,
    outcome: Outcome,
    accounts: AccountBySeat,
    earlier: CountedGame | None,
    *,
    source: str = "",
    position: int = 0,
    played: int | None = None,
) -> CountedGame:
    """Store a game and its results, in place of an `earlier` version if there is one. The caller sees to the ratings.

    Without a date of its own, it is as old as the earlier version, or else counts as `played` then.
    """
    played = timestamp(game.date) if game.date else earlier.played if earlier else played or timestamp(None)
    number = db.execute("SELECT coalesce(max(number), 0) + 1 FROM games").fetchall()[0][0]
    season = season_at(db, played)
    if earlier and earlier.outcome.finished:
        number = earlier.number
        season = earlier.season if played == earlier.played else season
    id = earlier.id if earlier else free_key(db, "games", game)
    row = {
        "number": number,
        "id": id,
        "played": played,
        "late": seconds_late(played),
        "season": season,
        "rounds": outcome.rounds,
        "finished": outcome.finished,
        "accounts": json.dumps(list(accounts)),
        "record": write_game(game),
        "opening": first_round_hash(game),
        "outcome": write_outcome(outcome),
        "removed": bool(earlier and earlier.removed),
        "source": source,
        "position": position,
    }
    if earlier:
        db.execute("DELETE FROM results WHERE game = ?", (earlier.number,))
    db.execute(f"REPLACE INTO games ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
    return write_results(db, id)


def write_outcome(outcome: Outcome) -> str:
    return msgspec.json.encode(outcome).decode()


def write_results(db: Database, id: str) -> CountedGame:
    """Make the rows in `results` agree with a game as it is stored now."""
    game = counted_game(db, id)
    outcome = game.outcome
    db.execute("DELETE FROM results WHERE game = ?", (game.number,))
    for account, seat in () if game.removed else seat_by_account(game.accounts).items():
        shared = (game.number, game.played, outcome.preset, outcome.bots_only, outcome.finished)
        own = (outcome.place(seat) == 1, outcome.totals[seat], outcome.rounds, outcome.exact_bids[seat])
        db.execute(
            "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (account, *shared, *own, game.season)
        )
    return game


def rating_changes(db: Database, game_id: str) -> tuple[RatingChange, ...] | None:
    """Return, for each seat with an account, its rating before the game and after it; or None until a `rerate`."""
    if needs_rerating(db):
        return None
    return tuple(
        RatingChange(seat=seat, before=before, after=after, provisional=_is_provisional(db, game, seat))
        for game in list(counted_games(db, "id = ?", game_id))
        for seat, (before, after) in sorted(Ratings(db).changes(game).items())
    )


def _is_provisional(db: Database, game: CountedGame, seat: int) -> bool:
    """Tell whether a seat's rating after this game has too few games behind it, on the ladder that is shown."""
    few = PROVISIONAL_GAMES - 1
    earliest = list(counted_games(db, _EARLIEST_RATED, game.accounts[seat], game.outcome.bots_only, few))
    return any(one.number == game.number for one in earliest[:few])


def adopt_game(db: Database, game_id: str, seat: int, account: int) -> bool:
    """Give a guest's seat in a finished game to an account."""
    games = list(counted_games(db, "id = ? AND finished", game_id))
    if not games or games[0].accounts[seat] is not None or account in games[0].accounts:
        return False
    accounts = list(games[0].stored_accounts)
    accounts[seat] = account
    db.execute("UPDATE games SET accounts = ? WHERE id = ?", (json.dumps(accounts), game_id))
    write_results(db, game_id)
    note_correction(db)
    return True


def is_up_to_date(db: Database) -> bool:
    return not (
        needs_rerating(db) or has_row(db, "SELECT 1 FROM games INDEXED BY games_in_order WHERE outcome IS NULL")
    )


def bring_up_to_date(db: Database) -> None:
    """Work out what an upgrade or a correction has left to do. A running host can write all the while."""
    _replay(db, "outcome IS NULL")
    rerate(db)


def recount(db: Database) -> int:
    """Work out all results and ratings again from the stored games, and tell how many those are."""
    games = _replay(db, "1")
    with transaction(db):
        db.execute("DELETE FROM results WHERE game NOT IN (SELECT number FROM games INDEXED BY games_in_order)")
        note_correction(db)
    rerate(db)
    return games


def _replay(db: Database, where: str) -> int:
    """Derive the outcome and the results of some games from their records, and tell how many those are."""
    numbers = db.execute(f"SELECT number FROM games INDEXED BY games_in_order WHERE {where}").fetchall()
    for start in range(0, len(numbers), _GAMES_AT_ONCE):
        replayed = []
        for number in numbers[start : start + _GAMES_AT_ONCE]:
            for id, stored in db.execute("SELECT id, record FROM games WHERE number = ?", number).fetchall():
                replayed.append((id, stored, write_outcome(outcome_of(read_game(stored)))))
            time.sleep(0)  # a host's event loop in this process gets its turn
        with transaction(db):
            for id, stored, outcome in replayed:
                if has_row(db, "SELECT 1 FROM games WHERE id = ? AND record = ?", id, stored):
                    db.execute("UPDATE games SET outcome = ? WHERE id = ?", (outcome, id))
                    write_results(db, id)
    return len(numbers)
