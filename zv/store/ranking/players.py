"""One account's page in the ranking: its form, its record against another, and its games."""

import json
from pathlib import Path

from zv.game.ranking import GameSummary, PlayerPage, Versus
from zv.game.record import Record
from zv.game.refusal import Refusal
from zv.store.db.database import Database, reading
from zv.store.games.duplicates import stored_game
from zv.store.games.outcome import outcome_of, seat_names
from zv.store.games.paper import read_game, replayable
from zv.store.ranking.accounts import find_account
from zv.store.ranking.ratings import shown_rating
from zv.store.ranking.results import rating_changes

_GAMES_LISTED = 20
_PLACES_IN_FORM = 10

_LATEST = """
    SELECT id, games.played, accounts, record FROM games JOIN (
        SELECT game FROM results WHERE account = ? ORDER BY played DESC, game DESC LIMIT ?
    ) ON game = number ORDER BY games.played DESC, number DESC
"""
_VERSUS = """
    SELECT total(own.total > other.total), total(own.total = other.total), total(own.total < other.total)
    FROM results AS own JOIN results AS other USING (game) WHERE own.account = ? AND other.account = ? AND own.finished
"""


def player_page(folder: Path, name: str, viewer: str | None = None) -> PlayerPage:
    with reading(folder) as db:
        account = find_account(db, name)
        if account is None:
            raise Refusal("no_account", name=name[:40])
        rows = db.execute(_LATEST, (account.id, _GAMES_LISTED)).fetchall()
        games = tuple(_summary(db, account.id, *row) for row in rows)
        query = "SELECT mu, sigma FROM ratings WHERE game = 'all' AND NOT bots AND account = ?"
        rating = next(map(shown_rating, db.execute(query, (account.id,)).fetchall()), None)
        versus = None
        if viewer and (other := find_account(db, viewer)) and other.id != account.id:
            versus = Versus(*map(int, db.execute(_VERSUS, (account.id, other.id)).fetchone()))
    form = tuple(game.place for game in reversed(games) if game.place)[-_PLACES_IN_FORM:]
    return PlayerPage(name=account.name, rating=rating, form=form, versus=versus, games=games)


def game_record(folder: Path, id: str) -> Record:
    with reading(folder) as db:
        return replayable(stored_game(db, "games", id))


def _summary(db: Database, account: int, id: str, played: int, accounts: str, stored: bytes) -> GameSummary:
    game = read_game(stored)
    outcome = outcome_of(game)
    seat = json.loads(accounts).index(account)
    change = rating_changes(db, id).get(seat)
    return GameSummary(
        id=id,
        played=played,
        players=seat_names(game),
        totals=outcome.totals,
        seat=seat,
        place=outcome.place(seat),
        rating_change=change[1] - change[0] if change else None,
        has_record=isinstance(game, Record),
    )
