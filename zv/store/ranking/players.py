"""One account's page in the ranking: its form, its record against another, and its games."""

from pathlib import Path

from msgspec.structs import replace

from zv.game.ranking import PROVISIONAL_GAMES, GameSummary, PlayerPage, Versus
from zv.game.record import Record
from zv.game.refusal import Refusal
from zv.store.db.database import Database, reading, snapshot
from zv.store.games.dates import seconds_late
from zv.store.games.duplicates import stored_game
from zv.store.games.hosted import MOST_LISTED, hosted_games
from zv.store.games.paper import replayable
from zv.store.ranking.accounts import find_account, with_merged
from zv.store.ranking.counted import account_names, counted_game, counted_games
from zv.store.ranking.ladders import Ratings

_GAMES_LISTED = 20
_PLACES_IN_FORM = 10
_RATINGS_LISTED = 60

_LATEST = """number IN (SELECT game FROM results WHERE account = ?1 AND played >= (
    SELECT min(played) - 86400 FROM (SELECT played FROM results WHERE account = ?1 ORDER BY played DESC LIMIT ?2)
))"""
"""An account's latest games, with all up to a day older than the last of those."""
_LATEST_RATED = """number IN (
    WITH own AS (SELECT game, played FROM results WHERE account = ?1 AND finished AND NOT bots_only)
    SELECT game FROM own
    WHERE played >= (SELECT min(played) - 86400 FROM (SELECT played FROM own ORDER BY played DESC LIMIT ?2))
)"""
"""The same, of the games that make its all-time rating."""
_VERSUS = """
    SELECT total(own.total > other.total), total(own.total = other.total), total(own.total < other.total)
    FROM results AS own JOIN results AS other USING (game) WHERE own.account = ? AND other.account = ? AND own.finished
"""


def player_page(folder: Path, name: str, viewer: str | None = None) -> PlayerPage:
    with reading(folder) as db, snapshot(db):
        account = find_account(db, name)
        if account is None:
            raise Refusal("no_account", name=name[:40])
        ratings = Ratings(db)
        games = _latest_games(db, ratings, account.id, _GAMES_LISTED)
        rating = ratings.on_ladder(("all", False)).get(account.id)
        history = _latest_ratings(db, ratings, account.id)
        versus = None
        if viewer and (other := find_account(db, viewer)) and other.id != account.id:
            versus = Versus(*map(int, db.execute(_VERSUS, (account.id, other.id)).fetchall()[0]))
    form = tuple(game.place for game in reversed(games) if game.place)[-_PLACES_IN_FORM:]
    return PlayerPage(
        name=account.name,
        rating=rating,
        form=form,
        versus=versus,
        games=tuple(games),
        ratings=history,
        provisional=0 < len(history) < PROVISIONAL_GAMES,
    )


def own_games(folder: Path, token: str, account: int | None) -> list[GameSummary]:
    """List the games of an account as its page does, with those that this hashed token played as a guest."""
    with reading(folder) as db, snapshot(db):
        counted = _latest_games(db, Ratings(db), account, MOST_LISTED) if account else []
        removed = db.execute("SELECT id FROM games INDEXED BY games_in_order WHERE removed").fetchall()
        left_out = {game.id for game in counted} | {id for [id] in removed}
        hosted = hosted_games(db, token, with_merged(db, account) if account else [])
    games = counted + [game for game in hosted if game.id not in left_out]
    return sorted(games, key=lambda game: -game.played - seconds_late(game.played))[:MOST_LISTED]


def game_record(folder: Path, id: str) -> Record:
    """Read a game of the ranking, with its players called as their accounts are today."""
    with reading(folder) as db, snapshot(db):
        record = replayable(stored_game(db, "games", id))
        names = account_names(db)
        accounts = counted_game(db, id).accounts
    today = {name: names[account] for name, account in zip(record.players, accounts, strict=True) if account in names}
    if len(set(players := tuple(today.get(name, name) for name in record.players))) < len(players):
        return record
    occupancies = tuple(replace(one, name=today.get(one.name, one.name)) for one in record.occupancies)
    return replace(record, players=players, occupancies=occupancies)


def _latest_ratings(db: Database, ratings: Ratings, account: int) -> tuple[float, ...]:
    games = list(counted_games(db, _LATEST_RATED, account, _RATINGS_LISTED))[-_RATINGS_LISTED:]
    changes = (ratings.changes(game).get(game.accounts.index(account)) for game in games)
    return tuple(change[1] for change in changes if change)


def _latest_games(db: Database, ratings: Ratings, account: int, most: int) -> list[GameSummary]:
    names = account_names(db)
    summaries = []
    for game in list(counted_games(db, _LATEST, account, most, newest_first=True))[:most]:
        seat = game.accounts.index(account)
        change = ratings.changes(game).get(seat)
        summary = GameSummary(
            id=game.id,
            played=max(game.played, 0),  # a client refuses a date before 1970
            players=game.names(names),
            totals=game.outcome.totals,
            seat=seat,
            place=game.outcome.place(seat),
            rating_change=change[1] - change[0] if change else None,
            has_record=not game.outcome.paper,
        )
        summaries.append(summary)
    return summaries
