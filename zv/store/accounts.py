"""Accounts and their logins. Passwords and tokens arrive here hashed."""

from msgspec import Struct

from zv.game.refusal import Refusal
from zv.store.database import Database, now
from zv.words.plain import name_key

_MOST_LOGINS = 20
"""For one account. The oldest gives way."""


class Account(Struct, frozen=True):
    id: int
    name: str
    password: str | None
    """The hash. None for an account that is locked until the operator sets a password."""
    made: str


_SELECT = "SELECT accounts.id, name, password, accounts.made FROM accounts"


def find_account(db: Database, name: str) -> Account | None:
    """Whatever the name's letter case or Unicode form."""
    rows = db.execute(f"{_SELECT} WHERE key = ?", (name_key(name),)).fetchall()
    return Account(*rows[0]) if rows else None


def account_of_login(db: Database, token: str) -> Account | None:
    rows = db.execute(f"{_SELECT} JOIN logins ON account = accounts.id WHERE token = ?", (token,)).fetchall()
    return Account(*rows[0]) if rows else None


def all_accounts(db: Database) -> list[Account]:
    return [Account(*row) for row in db.execute(f"{_SELECT} WHERE name IS NOT NULL ORDER BY key")]


def add_account(db: Database, name: str, password: str | None) -> Account:
    if find_account(db, name):
        raise Refusal("account_exists", name=name)
    made = now()
    row = name, name_key(name), password, made
    id = db.execute("INSERT INTO accounts (name, key, password, made) VALUES (?, ?, ?, ?)", row).lastrowid
    assert id is not None
    return Account(id, name, password, made)


def set_password(db: Database, account: int, password: str) -> None:
    """This ends every login of the account."""
    db.execute("UPDATE accounts SET password = ? WHERE id = ? AND name IS NOT NULL", (password, account))
    db.execute("DELETE FROM logins WHERE account = ?", (account,))


def delete_account(db: Database, account: int) -> None:
    db.execute("UPDATE accounts SET name = NULL, key = NULL, password = NULL WHERE id = ?", (account,))
    db.execute("DELETE FROM logins WHERE account = ?", (account,))


def add_login(db: Database, account: int, password: str | None, token: str) -> None:
    """`password` is the hash that was checked: it may have been changed, or the account deleted, since."""
    if not db.execute("SELECT 1 FROM accounts WHERE id = ? AND password = ?", (account, password)).fetchall():
        raise Refusal("wrong_login")
    db.execute("INSERT INTO logins VALUES (?, ?, ?, 0)", (token, account, now()))
    oldest = "SELECT rowid FROM logins WHERE account = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?"
    db.execute(f"DELETE FROM logins WHERE rowid IN ({oldest})", (account, _MOST_LOGINS))


def drop_login(db: Database, token: str) -> None:
    db.execute("DELETE FROM logins WHERE token = ?", (token,))
