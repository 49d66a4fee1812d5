"""Accounts and their logins. Passwords and tokens arrive here hashed."""

import secrets
import time
import unicodedata
from hashlib import sha256

from msgspec import Struct

from zv.game.refusal import Refusal
from zv.store.db.database import Database, now
from zv.words.plain import name_key, same_name

_MOST_LOGINS = 20
"""For one account. The oldest gives way."""
CODE_SECONDS = 300
_CODE_DIGITS = 8


class Account(Struct, frozen=True):
    id: int
    name: str
    password: str | None
    """The hash. An account without one is locked, unless a phone made it or has signed in to it."""
    made: str
    phone: bool = False


_SELECT = "SELECT accounts.id, name, password, accounts.made, accounts.phone FROM accounts"


def find_account(db: Database, name: str) -> Account | None:
    """Whatever the name's letter case or Unicode form."""
    rows = db.execute(f"{_SELECT} WHERE key = ?", (name_key(name),)).fetchall()
    return Account(*rows[0]) if rows else None


def account_like(db: Database, name: str) -> Account | None:
    """The account that this name could pass for. Only a name beyond ASCII can look like another."""
    odd = " AND name GLOB '*[^ -~]*'" if name.isascii() else ""
    others = (Account(*row) for row in db.execute(f"{_SELECT} WHERE name IS NOT NULL{odd}").fetchall())
    return find_account(db, name) or next((account for account in others if same_name(account.name, name)), None)


def is_phone_login(db: Database, token: str) -> bool:
    return bool(db.execute("SELECT 1 FROM logins WHERE token = ? AND phone", (token,)).fetchall())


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
    db.execute("DELETE FROM codes WHERE account = ?", (account,))
    db.execute("UPDATE accounts SET password = ? WHERE id = ? AND name IS NOT NULL", (password, account))
    db.execute("DELETE FROM logins WHERE account = ?", (account,))


def delete_account(db: Database, account: int) -> None:
    db.execute("DELETE FROM codes WHERE account = ?", (account,))
    db.execute("UPDATE accounts SET name = NULL, key = NULL, password = NULL WHERE id = ?", (account,))
    db.execute("DELETE FROM logins WHERE account = ?", (account,))


def add_login(db: Database, account: int, password: str | None, token: str) -> None:
    """`password` is the hash that was checked: it may have been changed, or the account deleted, since."""
    if not db.execute("SELECT 1 FROM accounts WHERE id = ? AND password = ?", (account, password)).fetchall():
        raise Refusal("wrong_login")
    _keep_login(db, account, token, phone=False)


def drop_login(db: Database, token: str) -> None:
    db.execute("DELETE FROM logins WHERE token = ?", (token,))


def register(db: Database, name: str, password: str | None) -> Account:
    """A player's own new account. Unlike an imported one, its name may not even look like one that exists."""
    if other := account_like(db, name):
        raise Refusal("account_exists" if name_key(other.name) == name_key(name) else "name_taken", name=other.name)
    return add_account(db, name, password)


def register_phone(db: Database, name: str, token: str) -> None:
    _add_phone_login(db, register(db, name, None).id, token)


def new_code(db: Database, account: int) -> str:
    """A code that signs one phone in, in place of the account's last."""
    code = f"{secrets.randbelow(10**_CODE_DIGITS):0{_CODE_DIGITS}}"
    db.execute("REPLACE INTO codes VALUES (?, ?, ?)", (account, _hashed_code(code), time.time() + CODE_SECONDS))
    return f"{code[:4]} {code[4:]}"


def use_code(db: Database, typed: str, token: str) -> None:
    query = "SELECT account FROM codes WHERE code = ? AND expires > ?"
    found = db.execute(query, (_hashed_code(typed), time.time())).fetchall()
    if len(found) != 1:
        raise Refusal("wrong_code")
    db.execute("DELETE FROM codes WHERE account = ?", found[0])
    _add_phone_login(db, found[0][0], token)


def end_phone_logins(db: Database, account: int, besides: str = "") -> int:
    """Tell how many there were. A code that is still open ends too."""
    db.execute("DELETE FROM codes WHERE account = ?", (account,))
    return db.execute("DELETE FROM logins WHERE account = ? AND phone AND token != ?", (account, besides)).rowcount


def page_key(db: Database, *, renew: bool = False) -> str:
    """The key in a closed host's link for phones."""
    db.execute(
        f"INSERT OR {'REPLACE' if renew else 'IGNORE'} INTO page_key VALUES (1, ?)", (secrets.token_urlsafe(12),)
    )
    return str(db.execute("SELECT key FROM page_key").fetchall()[0][0])


def _add_phone_login(db: Database, account: int, token: str) -> None:
    db.execute("UPDATE accounts SET phone = 1 WHERE id = ?", (account,))
    _keep_login(db, account, token, phone=True)


def _keep_login(db: Database, account: int, token: str, *, phone: bool) -> None:
    db.execute("REPLACE INTO logins VALUES (?, ?, ?, ?)", (token, account, now(), phone))
    oldest = "SELECT rowid FROM logins WHERE account = ? AND phone = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?"
    db.execute(f"DELETE FROM logins WHERE rowid IN ({oldest})", (account, phone, _MOST_LOGINS))


def _hashed_code(typed: str) -> str:
    """Only the digits count, however they were spaced."""
    return sha256("".join(str(unicodedata.decimal(digit)) for digit in typed if digit.isdecimal()).encode()).hexdigest()
