"""The accounts as the operator sees them: listing, renaming and merging them, and finding one by an imported name."""

import json
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from msgspec import Struct

from zv.game.refusal import Refusal
from zv.store.db.database import Database, transaction, valid_json
from zv.store.games.dates import iso_date
from zv.store.ranking.accounts import (
    Account,
    all_accounts,
    find_account,
    lookalike_account,
    merged_accounts,
    with_merged,
)
from zv.store.ranking.counted import counted_games
from zv.store.ranking.ladders import note_correction
from zv.store.ranking.results import write_results
from zv.words.plain import clean_name, name_key, same_name

_LEAST_LIKENESS = 0.75
"""As `difflib` measures it: three letters in four."""
_GAMES_OF = """SELECT number FROM games INDEXED BY games_in_order, json_each(accounts) AS seat
    WHERE seat.value IN (SELECT value FROM json_each(?))"""
"""The games that any account in a JSON list played."""


class Member(Struct, frozen=True):
    account: Account
    games: int
    last_played: int | None
    merged: tuple[str, ...]
    """The names of the accounts that were merged into this one."""
    former: tuple[str, ...]
    """The names that it had, and that an import still takes to mean it."""


def all_members(db: Database) -> list[Member]:
    query = "SELECT account, sum(finished), max(played) FROM results GROUP BY account"
    tallies = {row[0]: row[1:] for row in db.execute(query).fetchall()}
    merged = db.execute("SELECT merged_into, name FROM accounts WHERE merged_into AND name IS NOT NULL").fetchall()
    query = "SELECT account, name FROM former_names WHERE key NOT IN (SELECT key FROM accounts WHERE key IS NOT NULL)"
    former = db.execute(query).fetchall()
    members = []
    for account in all_accounts(db):
        games, last_played = tallies.get(account.id, (0, None))
        parts, names = (tuple(name for id, name in rows if id == account.id) for rows in (merged, former))
        members.append(Member(account, games, last_played, parts, names))
    return members


def account_named(db: Database, name: str) -> Account:
    if account := find_account(db, name):
        return account
    raise Refusal("no_account", name=name[:40])


def rename_account(db: Database, old: str, new: str) -> str:
    """Rename an account, and return its new name. Imports go on knowing it by the old one too."""
    name = clean_name(new)
    with transaction(db):
        account = account_named(db, old)
        if (other := lookalike_account(db, name)) and other.id != account.id:
            raise Refusal("rename_taken", name=other.name)
        _keep_former_name(db, account)
        db.execute("UPDATE accounts SET name = ?, key = ? WHERE id = ?", (name, name_key(name), account.id))
    return name


def merge_obstacle(db: Database, one: Account, other: Account) -> Refusal | None:
    """Say why two accounts cannot be one person's, if anything shows that."""
    if one.id == other.id:
        return Refusal("merge_same", name=other.name)
    together = """SELECT id, games.played FROM results AS one JOIN results AS other USING (game)
        JOIN games ON number = game WHERE one.account = ? AND other.account = ? LIMIT 1"""
    for id, played in db.execute(together, (one.id, other.id)).fetchall():
        return Refusal("merge_together", name=one.name, other=other.name, id=id, date=iso_date(played)[:10])
    return Refusal("merge_seated", name=one.name, other=other.name) if _sit_together(db, one.id, other.id) else None


def merge_accounts(db: Database, name: str, into: str) -> None:
    """Give one account's games and logins to another. That also gets the password, if it has none."""
    with transaction(db):
        gone, kept = account_named(db, name), account_named(db, into)
        if obstacle := merge_obstacle(db, gone, kept):
            raise obstacle
        _keep_former_name(db, gone)
        values: dict[str, object] = {"gone": gone.id, "kept": kept.id}
        values["gives"] = bool(gone.password and not kept.password)
        values |= {"password": kept.password or gone.password, "phone": kept.phone or gone.phone}
        for statement in (
            "UPDATE accounts SET key = NULL, merged_into = :kept, gave_password = :gives WHERE id = :gone",
            "UPDATE accounts SET password = :password, phone = :phone WHERE id = :kept",
            """UPDATE logins SET account = :kept, before_merge = coalesce(before_merge, account)
                WHERE account IN (:gone, :kept)""",
            "DELETE FROM codes WHERE account = :gone",
            "UPDATE results SET account = :kept WHERE account = :gone",
        ):
            db.execute(statement, values)
        note_correction(db)


def split_account(db: Database, name: str) -> None:
    """Stop a name from meaning another account. A merged one gets its own games, logins and password back."""
    with transaction(db):
        merged = db.execute("SELECT id, name FROM accounts WHERE merged_into AND name IS NOT NULL").fetchall()
        own = max((id for id, known in merged if name_key(known) == name_key(name)), default=None)
        if own is None:
            if not db.execute("DELETE FROM former_names WHERE key = ?", (name_key(name),)).rowcount:
                raise Refusal("not_merged", name=name[:40])
            return
        if find_account(db, name):
            raise Refusal("split_taken", name=name)
        kept, parts = merged_accounts(db)[own], json.dumps(with_merged(db, own))
        _split_logins(db, {"own": own, "kept": kept, "parts": parts})
        db.execute("UPDATE accounts SET key = ?, merged_into = NULL WHERE id = ?", (name_key(name), own))
        db.execute(f"UPDATE results SET account = ? WHERE account = ? AND game IN ({_GAMES_OF})", (own, kept, parts))
        for game in list(counted_games(db, f"number IN ({_GAMES_OF})", parts)):
            if kept in game.accounts:  # a game in which both sat had a result for one of them only
                write_results(db, game.id)
        note_correction(db)


def _split_logins(db: Database, values: Mapping[str, object]) -> None:
    """What was made while two people could both sign in is nobody's for certain, so those logins end."""
    is_own = "SELECT 1 FROM accounts WHERE id = :own AND"
    for statement in (
        """UPDATE logins SET account = :own
            WHERE account = :kept AND before_merge IN (SELECT value FROM json_each(:parts))""",
        f"""DELETE FROM logins
            WHERE account = :kept AND before_merge IS NULL AND EXISTS ({is_own} (phone OR password IS NOT NULL))""",
        "DELETE FROM codes WHERE account = :kept",
        f"UPDATE accounts SET password = NULL WHERE id = :kept AND EXISTS ({is_own} gave_password)",
        f"""UPDATE accounts SET phone = EXISTS (SELECT 1 FROM logins WHERE account = :kept AND phone)
            WHERE id = :kept AND EXISTS ({is_own} phone)""",
    ):
        db.execute(statement, values)


def _keep_former_name(db: Database, account: Account) -> None:
    db.execute("REPLACE INTO former_names VALUES (?, ?, ?)", (name_key(account.name), account.name, account.id))


def _sit_together(db: Database, one: int, other: int) -> bool:
    """Tell whether both have a seat in one table or tournament that is open, or stored for later."""
    rooms = "SELECT id, state FROM tables UNION ALL SELECT id, state FROM tournaments"
    query = f"SELECT room.id, value FROM ({rooms}) AS room, json_tree({valid_json('state')}) WHERE key = 'account'"
    seated = db.execute(query).fetchall()
    ours, theirs = ({room for room, account in seated if account in with_merged(db, id)} for id in (one, other))
    return not ours.isdisjoint(theirs)


class NameBook:
    """Which account a name on a sheet means: the one that has the name, or else the one that had it."""

    def __init__(self, db: Database) -> None:
        accounts = all_accounts(db)
        self.names: dict[int | None, str] = {account.id: account.name for account in accounts}
        self._merged = merged_accounts(db)
        former = db.execute("SELECT key, account FROM former_names").fetchall()
        self._accounts = dict(former) | {name_key(account.name): account.id for account in accounts}

    @property
    def members(self) -> list[str]:
        return list(self.names.values())

    def account(self, name: str) -> int | None:
        """Return the account to store with a game. It may be a merged one, which a split gives the game back to."""
        return self._accounts.get(name_key(name))

    def today(self, name: str) -> str:
        """Return the name of the account that the results go to, or the name itself if there is none."""
        account = self.account(name)
        return name if account is None else self.names[self._merged.get(account, account)]


def likely_match(name: str, others: Iterable[str]) -> str | None:
    """Find the name that this one may be a misspelling or a short form of."""
    by_letters = {_letters(other): other for other in others}
    letters = _letters(name)
    alike = [other for other in by_letters.values() if same_name(name, other)]
    alike += [by_letters[close] for close in get_close_matches(letters, by_letters, 1, _LEAST_LIKENESS)]
    alike += [
        other
        for key, other in by_letters.items()
        if f"{key} ".startswith(f"{letters} ") or letters.startswith(f"{key} ")
    ]
    return next(iter(alike), None)


def _letters(name: str) -> str:
    return "".join(one for one in unicodedata.normalize("NFKD", name_key(name)) if not unicodedata.combining(one))
