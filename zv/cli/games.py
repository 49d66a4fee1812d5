"""`zv games`: list the games of this machine's ranking, and remove or restore some. It works beside a running host."""

import argparse
import json
from collections import Counter

from zv.cli import options
from zv.cli.columns import columns
from zv.game.refusal import Refusal
from zv.store.club.corrections import SHORT_ID, ListedGame, correcting, list_games, remove_games, restore_games
from zv.store.club.exports import export_games, export_records
from zv.store.disk.files import data_folder
from zv.store.disk.layout import has_database
from zv.store.games.dates import iso_date
from zv.store.games.outcome import result_line
from zv.words.dates import short_date
from zv.words.plain import plain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON document")
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "--remove", nargs="+", action="extend", metavar="ID", help="take these out of every ranking, rating and profile"
    )
    add("--restore", nargs="+", action="extend", metavar="ID", help="let removed games count again")
    add("--removed", action="store_true", help="list the removed games instead")
    add("--xlsx", type=options.path, metavar="FILE", help="write the finished games to a workbook")
    add("--records", type=options.path, metavar="DIR", help="write a record of each game that was played in zv")


def run(args: argparse.Namespace) -> int:
    folder = data_folder()
    said = ""
    if ids := args.remove or args.restore:
        if not has_database(folder):
            raise Refusal("no_game", id=ids[0][:40])
        with correcting(folder) as db:
            changed = (remove_games if args.remove else restore_games)(db, ids)
        said = f"Restored: {changed}." if args.restore else f"Removed: {changed}. zv games --removed lists them."
    elif args.xlsx:
        said = f"Games written to {args.xlsx}: {export_games(folder, args.xlsx)}."
    elif args.records:
        said = f"Records written to {args.records}: {export_records(folder, args.records)}."
    if args.json:
        print(json.dumps({"games": [_as_json(game) for game in list_games(folder) if game.removed == args.removed]}))
    else:
        print(said or _as_table(list_games(folder), removed=args.removed))
    return 0


def _as_json(game: ListedGame) -> dict[str, object]:
    date = iso_date(game.played)
    return {"id": game.id, "date": date, "players": game.players, "totals": game.totals, "finished": game.finished}


def _as_table(games: list[ListedGame], *, removed: bool) -> str:
    starts = Counter(game.id[:SHORT_ID] for game in games)
    lines = [
        [
            plain(game.id[:SHORT_ID] if starts[game.id[:SHORT_ID]] == 1 else game.id),
            short_date(game.played),
            result_line(game.players, game.totals),
            game.source if game.finished else "unfinished",
        ]
        for game in games
        if game.removed == removed
    ]
    if not lines:
        return "No game is removed." if removed else "No game counts in this machine's ranking yet."
    return columns([["id", "date", "totals", ""], *lines], left=range(4))
