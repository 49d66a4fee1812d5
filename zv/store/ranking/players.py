"""One account's page in the ranking: its form, its record against another, and its games."""

import json
from pathlib import Path

from zv.game.ranking import GameSummary, PlayerPage, Versus
from zv.game.record import Record
from zv.game.refusal import Refusal
from zv.store.db.database import Database, reading
from zv.store.games.outcome import outcome_of, seat_names
from zv.store.games.paper import read_game, replayable
from zv.store.ranking.accounts import find_account
from zv.store.ranking.ratings import shown
from zv.store.ranking.results import rating_changes

GAMES = 20
FORM = 10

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
        account, other = find_account(db, name), find_account(db, viewer) if viewer else None
        if account is None:
            raise Refusal("no_account", name=name[:40])
        games = tuple(_game(db, account.id, *row) for row in db.execute(_LATEST, (account.id, GAMES)).fetchall())
        query = "SELECT mu, sigma FROM ratings WHERE game = 'all' AND NOT bots AND account = ?"
        rating = next(map(shown, db.execute(query, (account.id,)).fetchall()), None)
        versus = None
        if other and other.id != account.id:
            ahead, level, behind = map(int, db.execute(_VERSUS, (account.id, other.id)).fetchone())
            versus = Versus(ahead=ahead, level=level, behind=behind)
    form = tuple(game.place for game in reversed(games) if game.place)[-FORM:]
    return PlayerPage(name=account.name, rating=rating, form=form, versus=versus, games=games)


def game_record(folder: Path, id: str) -> Record:
    with reading(folder) as db:
        rows = db.execute("SELECT record FROM games WHERE id = ?", (id,)).fetchall()
    if not rows:
        raise Refusal("not_in_history")
    return replayable(rows[0][0])


def _game(db: Database, account: int, id: str, played: int, accounts: str, stored: bytes) -> GameSummary:
    game, seat = read_game(stored), json.loads(accounts).index(account)
    outcome, change = outcome_of(game), rating_changes(db, id).get(seat)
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
