"""`zv accounts`: the operator's view of this host's accounts. It works beside a running host."""

import argparse
import sys

from zv.cli.columns import columns
from zv.cli.passwords import new_password
from zv.game.refusal import Refusal
from zv.store.club.corrections import correcting
from zv.store.club.members import Member, account_named, all_members, merge_accounts, rename_account, split_account
from zv.store.db.database import Database, opened, reading, transaction
from zv.store.disk.files import data_folder
from zv.store.disk.layout import has_database
from zv.store.ranking.accounts import end_phone_logins, new_code, set_password
from zv.store.ranking.passwords import hash_password
from zv.words.plain import plain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    help_ = "give this account a new password, typed or from standard input, and end its logins"
    add = parser.add_mutually_exclusive_group().add_argument
    add("--set-password", metavar="NAME", help=help_)
    add("--code", metavar="NAME", help="print a code that signs one device in to this account, within five minutes")
    add("--end-phone-logins", metavar="NAME", help="sign this account out on every phone")
    add("--rename", nargs=2, metavar=("OLD", "NEW"), help="give an account another name")
    add("--merge", nargs=2, metavar=("FROM", "INTO"), help="make one account of two that are the same person")
    add("--split", metavar="NAME", help="take back a merge of this account, or forget this former name")


def run(args: argparse.Namespace) -> int:
    named = (args.set_password, args.code, args.end_phone_logins, args.split, *(args.rename or args.merge or ()))
    name = next((name for name in named if name is not None), None)
    if not has_database(data_folder()):
        if name is not None:
            raise Refusal("no_account", name=name[:40])
        print(_as_table([]))
    elif name is None:
        with reading(data_folder()) as db:
            print(_as_table(all_members(db)))
    else:
        is_correction = args.rename or args.merge or args.split is not None
        with (correcting if is_correction else opened)(data_folder()) as db:
            said = _change(db, args, name)
        print(said)
    return 0


def _change(db: Database, args: argparse.Namespace, name: str) -> str:
    if args.split is not None:
        split_account(db, name)
        return f"{plain(name)} no longer counts for another account."
    account = account_named(db, name)
    if args.rename:
        return f"{account.name} is now called {rename_account(db, *args.rename)}."
    if args.merge:
        merge_accounts(db, *args.merge)
        into = account_named(db, args.merge[1]).name
        return f"{account.name} is merged into {into}. To take that back: zv accounts --split NAME"
    password = "" if args.set_password is None else hash_password(new_password())
    with transaction(db):
        if password:
            set_password(db, account.id, password)
            return f"{account.name} has a new password, and is signed out everywhere."
        if args.code is not None:
            print(f"Type this on the device of {account.name}, within five minutes. It works once.", file=sys.stderr)
            return new_code(db, account.id)
        return f"Phone logins of {account.name} ended: {end_phone_logins(db, account.id)}."


def _as_table(members: list[Member]) -> str:
    if not members:
        return "This host has no accounts yet. Players make one in the app, from the ranking."
    lines = []
    for member in members:
        account = member.account
        notes = [] if account.password else ["locked" if account.locked else "no password"]
        notes += [f"merged: {name}" for name in member.merged]
        notes += [f"formerly: {name}" for name in member.former]
        lines.append([account.name, account.made[:10], ", ".join(notes)])
    return columns([["name", "made", ""], *lines], left={0, 1, 2})
