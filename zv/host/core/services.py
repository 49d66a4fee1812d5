"""What all parts of a running host share: its database, its bots, its source of chance and its log."""

import asyncio
from collections.abc import Callable
from functools import partial
from random import Random, SystemRandom
from typing import Concatenate, ParamSpec, TypeVar

from zv.bots.pool.thinker import Thinker
from zv.game.refusal import Refusal
from zv.host.core.connection import Connection
from zv.host.core.news import News
from zv.host.core.options import USUAL_PACE, HostOptions
from zv.host.core.rater import Rater
from zv.store.db.database import Database, refusing_faults
from zv.store.db.journal import Journal
from zv.store.ranking.accounts import Account, account_of_login, check_guest_name
from zv.words.plain import clean_name

P = ParamSpec("P")
T = TypeVar("T")


class Services:
    def __init__(self, options: HostOptions, runner: str, reader: Database, writer: Database) -> None:
        self.options = options
        self.pace = USUAL_PACE if options.pace is None else options.pace
        """The seconds that a bot waits before its move."""
        self.runner = runner
        """The name of this process's lock. Each stored room has it, so that no two processes run one room."""
        self._reader = reader
        self.private = not options.listen
        """This is the host of `zv play`, which opens no port."""
        self.loop = asyncio.get_running_loop()
        self.journal = Journal(writer, options.folder, self._cannot_save)
        self.thinker = Thinker()
        self.rater = Rater(options.folder)
        self.chance: Random = SystemRandom()
        self.connections: set[Connection] = set()
        self.news_listeners: list[Callable[[News], object]] = []

    def read(self, query: Callable[Concatenate[Database, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a quick query on the event loop. It never waits for a writer."""
        with refusing_faults(self.options.folder):
            return query(self._reader, *args, **kwargs)

    def refresh_account(self, connection: Connection) -> Account | None:
        """Look up the connection's account again. Another machine or the operator may have ended its login."""
        connection.account = self.read(account_of_login, connection.login) if connection.login else None
        return connection.account

    def guest_name(self, typed: str) -> str:
        """Clean a name that a client typed, and refuse one that is an account's or only looks like it."""
        name = clean_name(typed)
        self.read(check_guest_name, name)
        return name

    def report(self, news: News) -> None:
        """Tell the log once the news is on disk, and after the players: writing it wakes another thread."""
        for listener in self.news_listeners:
            self.journal.then(partial(self.loop.call_soon, listener, news))

    def _cannot_save(self, fault: Refusal) -> None:
        for listener in self.news_listeners:
            listener(News("", (), fault))
        for connection in self.connections:
            connection.refuse_at_once(fault)
