"""The standings of an evening or a tournament as figures for other programs, and as a workbook."""

from pathlib import Path

from zv.game.standings import Standings
from zv.store.spreadsheets.workbook import write_workbook

FIELDS = ("rank", "name", "lead", "points", "wins", "games")


def headings(standings: Standings) -> list[str]:
    return [*FIELDS, *(f"game {number}" for number in range(1, standings.games + 1))]


def write_standings(path: Path, standings: Standings) -> None:
    """Write a workbook with a row for each player, and a column for each game."""
    rows = [[*(getattr(row, field) for field in FIELDS), *row.totals] for row in standings.rows]
    write_workbook(path, {"Standings": [headings(standings), *rows]}, formats={"lead": "0.00"})
