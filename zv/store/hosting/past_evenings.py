"""Looking back at the evenings and tournaments that a host has kept.

They come in the order in which they were last stored, which holds whatever the clock said.
"""

from pathlib import Path

from zv.game.evenings import EveningReport, EveningSummary
from zv.game.refusal import Refusal
from zv.store.db.database import decode_or_none, reading, valid_json
from zv.store.disk.layout import has_database
from zv.store.hosting.evenings import AT_A_TABLE, Evening

_STATE = valid_json("state")
_IN_A_TOURNAMENT = (
    f"SELECT json_extract({_STATE}, '$.evening') FROM tournaments WHERE json_extract({_STATE}, '$.stage') != 'over'"
)


def past_evenings(folder: Path, most: int | None = None, skip: int = 0) -> list[EveningSummary]:
    """List evenings and tournaments, the latest first."""
    return [report.summary for report in _reports(folder, "", most, skip)]


def latest_evening(folder: Path) -> EveningReport | None:
    return next(iter(_reports(folder, "", 1, 0)), None)


def past_evening(folder: Path, id: str) -> EveningReport:
    """Find the one evening whose id is this, or begins with it."""
    found = _reports(folder, id, 2, 0)
    if not id or len(found) != 1:
        raise Refusal("no_evening")
    return found[0]


def _reports(folder: Path, id_start: str, most: int | None, skip: int) -> list[EveningReport]:
    if not has_database(folder):
        return []
    query = f"""SELECT state, saved, id IN ({AT_A_TABLE}) OR id IN ({_IN_A_TOURNAMENT}) FROM evenings
        WHERE substr(id, 1, length(:id)) = :id AND json_valid(state) ORDER BY rowid DESC LIMIT :most OFFSET :skip"""
    with reading(folder) as db:
        rows = db.execute(query, {"id": id_start, "most": most or -1, "skip": skip}).fetchall()
    return [
        _report(evening, int(saved), under_way=bool(under_way))
        for state, saved, under_way in rows
        if (evening := decode_or_none(state, Evening))
    ]


def _report(evening: Evening, played: int, *, under_way: bool) -> EveningReport:
    standings = evening.standings()
    summary = EveningSummary(
        id=evening.id,
        played=played,
        games=standings.games,
        players=tuple(row.name for row in standings.rows),
        leaders=sum(row.rank == 1 for row in standings.rows),
        tournament=bool(evening.entrants),
        under_way=under_way,
    )
    results = sorted(evening.results, key=lambda result: (result.game, result.table))
    return EveningReport(summary=summary, standings=standings, results=tuple(results))
