"""`zv tables`: the operator's view of this machine's stored tables. It works beside a running host."""

import argparse

from zv.cli import options
from zv.cli.columns import columns
from zv.game.refusal import Refusal
from zv.store.disk.files import data_folder
from zv.store.hosting.orders import Order, give_order
from zv.store.hosting.tables import SavedTable, abandon_saved, stored_tables
from zv.words.plain import plain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--close", type=options.word, metavar="ID", help="end this table; the finished rounds of its game still count")
    add("--grant", nargs=2, metavar=("ID", "NAME"), help="give NAME the seat they ask for, of a guest who is away")


def run(args: argparse.Namespace) -> int:
    folder = data_folder()
    hosted, private = (stored_tables(folder, private=flag) for flag in (False, True))
    id = options.word(args.grant[0]) if args.grant else args.close
    if id is None:
        print(_as_table(hosted, private))
        return 0
    table = next((table for table in (*hosted, *private) if table.id == id), None)
    if table is None:
        raise Refusal("no_stored_table", table=id[:40])
    if table.running and table in hosted:
        give_order(folder, Order(id, plain(args.grant[1]) if args.grant else None))
    elif args.grant:
        raise Refusal("no_claim")
    else:
        abandon_saved(folder, id)
    print(f"{plain(args.grant[1])} has the seat." if args.grant else f"Table {id} is closed.")
    return 0


def _as_table(hosted: list[SavedTable], private: list[SavedTable]) -> str:
    if not hosted and not private:
        return "This machine has no stored tables."
    lines = [
        [table.id, table.date[:16].replace("T", " "), _progress(table), _state(table, table in private), _people(table)]
        for table in (*hosted, *private)
    ]
    return columns([["id", "changed", "at", "state", "players"], *lines], left=range(5))


def _progress(table: SavedTable) -> str:
    if table.stage != "playing":
        return f"tournament {table.stage}" if table.tournament else table.stage
    if table.tournament:
        return f"game {table.round} of {table.tournament}{', then a break' if table.holds_break else ''}"
    return f"round {table.round}"


def _state(table: SavedTable, is_private: bool) -> str:
    if table.expired:
        return "expired"
    return ("open" if table.running else "stored") + (", zv play" if is_private else "")


def _people(table: SavedTable) -> str:
    asking = f" (asking for a seat: {', '.join(table.claims)})" if table.claims and table.running else ""
    return plain(", ".join(table.players) + asking)
