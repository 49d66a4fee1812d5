"""Accounts and their logins. Passwords and tokens arrive here hashed."""

import json
import secrets
import time
import unicodedata
from collections.abc import Iterable, Iterator
from hashlib import sha256

from msgspec import Struct
from msgspec.structs import replace

from zv.game.refusal import Refusal
from zv.store.db.database import Database, has_row, now
from zv.words.plain import name_key, same_name

_MOST_LOGINS_EACH = 20
CODE_SECONDS = 300
_CODE_DIGITS = 8
_COLUMNS = "accounts.id, name, password, accounts.made, accounts.phone"
_LISTED = "SELECT value FROM json_each(?)"


class Account(Struct, frozen=True):
    id: int
    name: str
    password: str | None
    """The password's hash."""
    made: str
    phone: bool = False

    @property
    def locked(self) -> bool:
        """Whether nobody has ever been able to sign in to it. An import makes such accounts."""
        return self.password is None and not self.phone


def find_account(db: Database, name: str) -> Account | None:
    """Find the account of this name, whatever its letter case or Unicode form."""
    return next(_accounts(db, "WHERE key = ?", name_key(name)), None)


def lookalike_account(db: Database, name: str) -> Account | None:
    """Find the account that this name could pass for. Two names that are both ASCII never look alike."""
    others = _accounts(db, "WHERE key IS NOT NULL" + (" AND name GLOB '*[^ -~]*'" if name.isascii() else ""))
    return find_account(db, name) or next((account for account in others if same_name(account.name, name)), None)


def check_guest_name(db: Database, name: str) -> None:
    """Refuse a name that is an account's or looks like it. A locked account keeps nobody from playing."""
    if (other := lookalike_account(db, name)) and not other.locked:
        raise Refusal("name_reserved" if name_key(other.name) == name_key(name) else "name_taken", name=other.name)


def check_account_name(db: Database, name: str, if_it_exists: str = "account_exists") -> None:
    """Refuse a name for a new account if it is an account's already, or only looks like one."""
    if other := lookalike_account(db, name):
        code = "account_locked" if other.locked else if_it_exists
        raise Refusal(code if name_key(other.name) == name_key(name) else "name_taken", name=other.name)


def merged_accounts(db: Database) -> dict[int, int]:
    """Map each account that was merged to the one that has its games now."""
    into = dict(db.execute("SELECT id, merged_into FROM accounts WHERE merged_into IS NOT NULL").fetchall())
    for account in into:
        while into[account] in into:
            into[account] = into[into[account]]
    return into


def with_merged(db: Database, account: int) -> list[int]:
    """List an account and all that were merged into it."""
    parts = db.execute("SELECT id FROM accounts WHERE merged_into = ?", (account,)).fetchall()
    return [account, *(one for [part] in parts for one in with_merged(db, part))]


def is_phone_login(db: Database, token: str) -> bool:
    return has_row(db, "SELECT 1 FROM logins WHERE token = ? AND phone", token)


def account_of_login(db: Database, token: str) -> Account | None:
    return next(_accounts(db, "JOIN logins ON account = accounts.id WHERE token = ?", token), None)


def accounts_of_logins(db: Database, tokens: Iterable[str]) -> dict[str, Account]:
    """Find the account of each of these logins that is still valid."""
    query = f"SELECT token, {_COLUMNS} FROM accounts JOIN logins ON account = accounts.id WHERE token IN ({_LISTED})"
    return {token: Account(*row) for token, *row in db.execute(query, (json.dumps(list(tokens)),)).fetchall()}


def accounts_today(db: Database, ids: Iterable[int]) -> dict[int, Account]:
    """Find what has become of these accounts: a merged one is the one that has its games, and a deleted one is gone."""
    merged = merged_accounts(db)
    today = {id: merged.get(id, id) for id in ids}
    condition = f"WHERE key IS NOT NULL AND id IN ({_LISTED})"
    found = {account.id: account for account in _accounts(db, condition, json.dumps(list(today.values())))}
    return {id: found[kept] for id, kept in today.items() if kept in found} | found


def all_accounts(db: Database) -> list[Account]:
    return list(_accounts(db, "WHERE key IS NOT NULL ORDER BY key"))


def add_account(db: Database, name: str, password: str | None) -> Account:
    if find_account(db, name):
        raise Refusal("account_exists", name=name)
    made = now()
    row = name, name_key(name), password, made
    id = db.execute("INSERT INTO accounts (name, key, password, made) VALUES (?, ?, ?, ?)", row).lastrowid
    assert id is not None
    return Account(id, name, password, made)


def set_password(db: Database, account: int, password: str, besides: str = "") -> None:
    """Change the password, and end every login of the account `besides` this one."""
    db.execute("DELETE FROM codes WHERE account = ?", (account,))
    db.execute("UPDATE accounts SET password = ? WHERE id = ? AND key IS NOT NULL", (password, account))
    db.execute("DELETE FROM logins WHERE account = ? AND token != ?", (account, besides))


def delete_account(db: Database, account: int) -> None:
    """Delete an account with every name that it had. Its number stays, so the ratings of others do too."""
    for part in with_merged(db, account):
        db.execute("UPDATE accounts SET name = NULL, key = NULL, password = NULL WHERE id = ?", (part,))
        for table in ("codes", "logins", "former_names"):
            db.execute(f"DELETE FROM {table} WHERE account = ?", (part,))


def unused_accounts(db: Database, among: Iterable[int | None]) -> list[Account]:
    """List those of these accounts that are locked and have no game, not even a removed one."""
    locked = [one for id in set(among) for one in _accounts(db, "WHERE id = ? AND name IS NOT NULL", id) if one.locked]
    query = "SELECT DISTINCT seat.value FROM games INDEXED BY games_in_order, json_each(accounts) AS seat"
    without_results = [
        one for one in locked if not has_row(db, "SELECT 1 FROM results WHERE account = ? LIMIT 1", one.id)
    ]
    in_games = {id for [id] in db.execute(query).fetchall()} if without_results else set()
    return [one for one in without_results if in_games.isdisjoint(with_merged(db, one.id))]


def add_login(db: Database, account: int, password: str | None, token: str) -> None:
    """Add a login, unless the `password` hash that was checked has been changed or its account deleted since."""
    if not has_row(db, "SELECT 1 FROM accounts WHERE id = ? AND password = ?", account, password):
        raise Refusal("wrong_login")
    _store_login(db, account, token, phone=False)


def drop_login(db: Database, token: str) -> None:
    db.execute("DELETE FROM logins WHERE token = ?", (token,))


def register(db: Database, name: str, password: str | None, *, may_unlock: bool = False) -> Account:
    """Add a player's own new account, or with `may_unlock` give them the locked one of that name.

    Unlike that of an imported account, the name may not even look like one that exists.
    """
    if may_unlock and (account := find_account(db, name)) and account.locked:
        db.execute("UPDATE accounts SET password = ? WHERE id = ?", (password, account.id))
        return replace(account, password=password)
    check_account_name(db, name)
    return add_account(db, name, password)


def register_phone(db: Database, name: str, token: str, *, may_unlock: bool = False) -> None:
    _add_phone_login(db, register(db, name, None, may_unlock=may_unlock).id, token)


def new_code(db: Database, account: int) -> str:
    """Make a code that signs one phone in. It replaces the account's last code."""
    code = f"{secrets.randbelow(10**_CODE_DIGITS):0{_CODE_DIGITS}}"
    db.execute("REPLACE INTO codes VALUES (?, ?, ?)", (account, _hashed_digits(code), time.time() + CODE_SECONDS))
    return f"{code[:4]} {code[4:]}"


def use_code(db: Database, typed: str, token: str) -> None:
    query = "SELECT account FROM codes WHERE code = ? AND expires > ?"
    found = db.execute(query, (_hashed_digits(typed), time.time())).fetchall()
    if len(found) != 1:
        raise Refusal("wrong_code")
    db.execute("DELETE FROM codes WHERE account = ?", found[0])
    _add_phone_login(db, found[0][0], token)


def end_phone_logins(db: Database, account: int, besides: str = "") -> int:
    """End an account's phone logins and its unused code, and return how many logins there were."""
    db.execute("DELETE FROM codes WHERE account = ?", (account,))
    return db.execute("DELETE FROM logins WHERE account = ? AND phone AND token != ?", (account, besides)).rowcount


def page_key(db: Database, *, renew: bool = False) -> str:
    """Return the key in the link for phones of a host that has a password, making it if need be."""
    if_there_is_one = "REPLACE" if renew else "IGNORE"
    db.execute(f"INSERT OR {if_there_is_one} INTO page_key VALUES (1, ?)", (secrets.token_urlsafe(12),))
    return str(db.execute("SELECT key FROM page_key").fetchall()[0][0])


def _accounts(db: Database, condition: str, *values: object) -> Iterator[Account]:
    query = f"SELECT {_COLUMNS} FROM accounts {condition}"
    return (Account(*row) for row in db.execute(query, values).fetchall())


def _add_phone_login(db: Database, account: int, token: str) -> None:
    db.execute("UPDATE accounts SET phone = 1 WHERE id = ?", (account,))
    _store_login(db, account, token, phone=True)


def _store_login(db: Database, account: int, token: str, *, phone: bool) -> None:
    db.execute("REPLACE INTO logins VALUES (?, ?, ?, ?, NULL)", (token, account, now(), phone))
    oldest = "SELECT rowid FROM logins WHERE account = ? AND phone = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?"
    db.execute(f"DELETE FROM logins WHERE rowid IN ({oldest})", (account, phone, _MOST_LOGINS_EACH))


def _hashed_digits(typed: str) -> str:
    return sha256("".join(str(unicodedata.decimal(digit)) for digit in typed if digit.isdecimal()).encode()).hexdigest()
