"""`zv accounts`: the operator's view of this host's accounts. It works beside a running host."""

import argparse
import sys
from collections.abc import Callable

from zv.cli.columns import columns
from zv.cli.passwords import new_password
from zv.game.refusal import Refusal
from zv.store.db.database import opened, transaction
from zv.store.disk.files import data_folder
from zv.store.disk.layout import has_database
from zv.store.ranking.accounts import Account, all_accounts, end_phone_logins, new_code, set_password
from zv.words.plain import name_key


def add_arguments(parser: argparse.ArgumentParser) -> None:
    help_ = "give this account a new password, typed or from standard input, and end its logins"
    add = parser.add_mutually_exclusive_group().add_argument
    add("--set-password", metavar="NAME", help=help_)
    add("--code", metavar="NAME", help="print a code that signs one phone in to this account, within five minutes")
    add("--end-phone-logins", metavar="NAME", help="sign this account out on every phone")


def run(args: argparse.Namespace) -> int:
    accounts = []
    if has_database(data_folder()):
        with opened(data_folder()) as db:
            accounts = all_accounts(db)
    name = next((name for name in (args.set_password, args.code, args.end_phone_logins) if name is not None), None)
    if name is None:
        print(_as_table(accounts))
        return 0
    account = next((account for account in accounts if name_key(account.name) == name_key(name)), None)
    if account is None:
        raise Refusal("no_account", name=name)
    if args.set_password is not None:
        from zv.host.server.passwords import hash_password

        _change(set_password, account.id, hash_password(new_password()))
        print(f"{account.name} has a new password, and is signed out everywhere.")
    elif args.code is not None:
        print(_change(new_code, account.id))
        print(f"Type this on the phone of {account.name}, within five minutes. It works once.", file=sys.stderr)
    else:
        print(f"Phone logins of {account.name} ended: {_change(end_phone_logins, account.id)}.")
    return 0


def _change(job: Callable[..., object], *arguments: object) -> object:
    with opened(data_folder()) as db, transaction(db):
        return job(db, *arguments)


def _as_table(accounts: list[Account]) -> str:
    if not accounts:
        return "This host has no accounts yet. Players make one in the app, from the ranking."
    notes = ("" if account.password else "no password" if account.phone else "locked" for account in accounts)
    lines = [[account.name, account.made[:10], note] for account, note in zip(accounts, notes, strict=True)]
    return columns([["name", "made", ""], *lines], left={0, 1, 2})
