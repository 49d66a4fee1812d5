"""`zv standings`: the evenings and tournaments at this machine's host."""

import argparse
import json
from datetime import datetime

from zv.cli import options
from zv.cli.columns import columns
from zv.game.evenings import EveningReport, EveningSummary
from zv.game.standings import Standings
from zv.store.disk.files import data_folder
from zv.store.hosting.past_evenings import latest_evening, past_evening, past_evenings
from zv.store.standings_export import FIELDS, headings, write_standings
from zv.words.dates import short_date

_SHORT_ID = 8
_NO_GAMES = "No game has been finished at this machine's host yet."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group().add_argument
    which("id", nargs="?", type=options.word, metavar="ID", help="an id from --list; without it, the latest")
    which("--list", action="store_true", help="list all evenings and tournaments, the latest first")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help="print one JSON document")
    add("--xlsx", type=options.path, metavar="FILE", help="write a workbook instead")


def run(args: argparse.Namespace) -> int:
    folder = data_folder()
    if args.list:
        if args.xlsx:
            args.usage_error("--xlsx writes one evening, so it does not go with --list")
        evenings = past_evenings(folder)
        print(json.dumps({"evenings": list(map(_listed, evenings))}) if args.json else _list_as_table(evenings))
        return 0
    report = latest_evening(folder) if args.id is None else past_evening(folder, args.id)
    standings = report.standings if report else Standings()
    if args.json:
        rows = [{field: getattr(row, field) for field in FIELDS} for row in standings.rows]
        print(json.dumps({"games": standings.games, "rows": rows}))
    elif args.xlsx:
        write_standings(args.xlsx, standings)
    else:
        print(_as_table(report) if report else _NO_GAMES)
    return 0


def _as_table(report: EveningReport) -> str:
    lines = [
        [str(row.rank), row.name, f"{row.lead:+.2f}"]
        + ["-" if figure is None else str(figure) for figure in (row.points, row.wins, row.games, *row.totals)]
        for row in report.standings.rows
    ]
    return columns([headings(report.standings), *lines], left={1})


def _listed(evening: EveningSummary) -> dict[str, object]:
    return {
        "id": evening.id,
        "date": datetime.fromtimestamp(evening.played).astimezone().isoformat(),
        "tournament": evening.tournament,
        "under_way": evening.under_way,
        "games": evening.games,
        "players": evening.players,
        "leaders": evening.players[: evening.leaders],
    }


def _list_as_table(evenings: list[EveningSummary]) -> str:
    lines = [
        [
            one.id[:_SHORT_ID],
            short_date(one.played),
            ("tournament" if one.tournament else "evening") + (", under way" if one.under_way else ""),
            str(one.games),
            str(len(one.players)),
            ", ".join(one.players[: one.leaders]),
        ]
        for one in evenings
    ]
    titles = ["id", "date", "kind", "games", "players", "first"]
    return columns([titles, *lines], left={0, 1, 2, 5}) if evenings else _NO_GAMES
