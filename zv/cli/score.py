"""`zv score`: replay a record under the rules and print its score sheet."""

import argparse
import json

from zv.cli import options
from zv.cli.columns import columns
from zv.game.record import final_state
from zv.game.state import State
from zv.store.games.outcome import seat_names
from zv.store.games.record_files import load_record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=options.path, metavar="FILE", help="a game record")
    options.add_encoding(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON document")


def run(args: argparse.Namespace) -> int:
    record = load_record(args.file, args.encoding)
    state = final_state(record)
    print(json.dumps(_as_json(state)) if args.json else _as_sheet(state, seat_names(record)))
    return 0


def _as_json(state: State) -> dict[str, object]:
    rounds = [
        {
            "tricks": [{"winner": trick.winner, "value": trick.value} for trick in done.tricks],
            "points": done.row.points,
            "scores": done.row.scores,
        }
        for done in state.finished
    ]
    return {"rounds": rounds, "totals": state.totals, "winners": state.winners}


def _as_sheet(state: State, names: tuple[str, ...]) -> str:
    lines = [["round", "cards", *names]]
    for number, row in enumerate(state.sheet, 1):
        cells = zip(row.points, row.bids, row.scores, strict=True)
        lines.append([str(number), str(row.cards), *(f"{points}/{bid} {score:+3}" for points, bid, score in cells)])
    lines.append(["total", "", *map(str, state.totals)])
    winners = " and ".join(names[seat] for seat in state.winners)
    verdict = f"Won by {winners}." if state.winners else "The game is unfinished."
    return f"{columns(lines)}\n\nEach round shows points/bid and the score. {verdict}"
