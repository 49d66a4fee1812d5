"""Reading the games of the ranking in brief, without their records."""

from collections.abc import Generator, Mapping

import msgspec
from msgspec import Struct

from zv.game.refusal import Refusal
from zv.store.db.database import Database
from zv.store.games.duplicates import stored_game
from zv.store.games.outcome import THEN, Outcome, outcome_of
from zv.store.ranking.accounts import merged_accounts

_ORDER = ("played + late", "source", "position", "number")
"""Games are rated by date. Those of one moment go by the name of their file, and by their order in it."""
_read_outcome = msgspec.json.Decoder(Outcome).decode
_read_accounts = msgspec.json.Decoder(tuple[int | None, ...]).decode


class CountedGame(Struct, frozen=True, gc=False):
    number: int
    id: str
    played: int
    """In seconds since 1970."""
    source: str
    """The name of the file that it was imported from, if that is known."""
    position: int
    season: int | None
    removed: bool
    """The operator took it out, so it counts for nothing."""
    accounts: tuple[int | None, ...]
    """By seat: the account that has the result now, after any merge."""
    stored_accounts: tuple[int | None, ...]
    """By seat: the account that played."""
    outcome: Outcome

    @property
    def is_rated(self) -> bool:
        return self.outcome.finished and not self.removed and any(self.accounts)

    def names(self, account_names: Mapping[int | None, str]) -> tuple[str, ...]:
        """Name the seats as the accounts are called today."""
        names = list(self.outcome.names)
        for seat, account in enumerate(self.accounts):
            if (today := account_names.get(account, names[seat])) != names[seat]:
                later = () if self.outcome.paper else names[seat].split(THEN)[1:]
                names[seat] = THEN.join([today, *later])
        return tuple(names)


def counted_games(
    db: Database, where: str = "1", *values: object, newest_first: bool = False
) -> Generator[CountedGame]:
    """Yield the games that meet an SQL condition, in the order in which they are rated. Removed ones are included."""
    merged = merged_accounts(db)
    order = ", ".join(f"{column} DESC" if newest_first else column for column in _ORDER)
    columns = "number, id, played, source, position, season, removed, accounts, outcome"
    for *row, removed, listed, stored in db.execute(
        f"SELECT {columns} FROM games WHERE {where} ORDER BY {order}", values
    ):
        accounts = stored_accounts = _read_accounts(listed)
        if merged:
            accounts = tuple(account and merged.get(account, account) for account in accounts)
        outcome = _read_outcome(stored) if stored else outcome_of(stored_game(db, "games", row[1]))
        yield CountedGame(*row, bool(removed), accounts, stored_accounts, outcome)  # type: ignore[call-arg]


def counted_game(db: Database, id: str) -> CountedGame:
    for game in list(counted_games(db, "id = ?", id)):
        return game
    raise Refusal("no_game", id=id[:40])


def account_names(db: Database) -> dict[int | None, str]:
    return dict(db.execute("SELECT id, name FROM accounts WHERE key IS NOT NULL").fetchall())
