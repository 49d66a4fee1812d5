"""`zv accounts`: the operator's view of this host's accounts. It works beside a running host."""

import argparse

from zv.cli.passwords import new_password
from zv.game.refusal import Refusal
from zv.store.accounts import Account, all_accounts, set_password
from zv.store.database import has_database, opened, transaction
from zv.store.files import data_folder
from zv.words.plain import name_key


def add_arguments(parser: argparse.ArgumentParser) -> None:
    help_ = "give this account a new password, typed or from standard input, and end its logins"
    parser.add_argument("--set-password", metavar="NAME", help=help_)


def run(args: argparse.Namespace) -> int:
    accounts = []
    if has_database(data_folder()):
        with opened(data_folder()) as db:
            accounts = all_accounts(db)
    if args.set_password is None:
        print(_as_table(accounts))
        return 0
    account = next((account for account in accounts if name_key(account.name) == name_key(args.set_password)), None)
    if account is None:
        raise Refusal("no_account", name=args.set_password)
    _reset(account)
    return 0


def _reset(account: Account) -> None:
    from zv.host.passwords import hash_password

    password = hash_password(new_password())
    with opened(data_folder()) as db, transaction(db):
        set_password(db, account.id, password)
    print(f"{account.name} has a new password, and is signed out everywhere.")


def _as_table(accounts: list[Account]) -> str:
    from zv.cli.columns import columns

    if not accounts:
        return "This host has no accounts yet. Players make one in the app, from the ranking."
    lines = [[account.name, account.made[:10], "" if account.password else "locked"] for account in accounts]
    return columns([["name", "made", ""], *lines], left={0, 1, 2})
