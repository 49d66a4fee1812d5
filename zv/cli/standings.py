"""`zv standings`: the latest evening or tournament at this machine's host."""

import argparse
import json

from zv.cli import options
from zv.cli.columns import columns
from zv.game.standings import Standings
from zv.store.disk.files import data_folder
from zv.store.hosting.evenings import latest_evening

_FIELDS = ("rank", "name", "lead", "points", "wins", "games")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help="print one JSON document")
    add("--xlsx", type=options.path, metavar="FILE", help="write a workbook instead")


def run(args: argparse.Namespace) -> int:
    evening = latest_evening(data_folder())
    standings = evening.standings() if evening else Standings()
    if args.json:
        rows = [{field: getattr(row, field) for field in _FIELDS} for row in standings.rows]
        print(json.dumps({"games": standings.games, "rows": rows}))
    elif args.xlsx:
        from zv.store.spreadsheets.workbook import write_workbook

        cells = [[*(getattr(row, field) for field in _FIELDS), *row.totals] for row in standings.rows]
        write_workbook(args.xlsx, {"Standings": [_headings(standings), *cells]}, formats={"lead": "0.00"})
    else:
        print(_as_table(standings))
    return 0


def _headings(standings: Standings) -> list[str]:
    return [*_FIELDS, *(f"game {number}" for number in range(1, standings.games + 1))]


def _as_table(standings: Standings) -> str:
    if not standings.games:
        return "No game has been finished at this machine's host yet."
    lines = [
        [str(row.rank), row.name, f"{row.lead:+.2f}"]
        + ["-" if figure is None else str(figure) for figure in (row.points, row.wins, row.games, *row.totals)]
        for row in standings.rows
    ]
    return columns([_headings(standings), *lines], left={1})
