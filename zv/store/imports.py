"""Counting a game that was hosted elsewhere. Only the operator does this: a record proves nothing."""

from zv.game.record import Record, final_state
from zv.game.refusal import Refusal
from zv.store.accounts import add_account, find_account
from zv.store.database import Database, transaction
from zv.store.results import count_game, is_counted, starters
from zv.words.plain import clean_name, name_key


def ranked_names(record: Record) -> list[str | None]:
    """By seat: the account that the result goes to, or None for a bot."""
    names = [None if name is None else clean_name(name) for name in starters(record)]
    keys = [name_key(name) for name in names if name]
    for name in names:
        if name and keys.count(name_key(name)) > 1:
            raise Refusal("name_twice", name=name)
    return names


def import_ranked(db: Database, record: Record) -> list[str] | None:
    """The names of the locked accounts that had to be made; None if the game was counted before."""
    names, state = ranked_names(record), final_state(record)
    with transaction(db):
        if is_counted(db, record, state):
            return None
        made = [add_account(db, name, None).name for name in names if name and not find_account(db, name)]
        accounts = [find_account(db, name) if name else None for name in names]
        count_game(db, record, state, [account.id if account else None for account in accounts])
    return made
