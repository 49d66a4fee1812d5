"""A host from start to stop: its folder, its port and its tables."""

from __future__ import annotations

import asyncio
import secrets
import socket
import tempfile
from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path

from zv.game.refusal import Refusal
from zv.host.hall import Hall
from zv.host.logins import Logins
from zv.host.news import News
from zv.host.options import HostOptions, TableOptions
from zv.host.reception import Reception
from zv.net.link import Link, pipe
from zv.net.messages import TableSummary
from zv.store.certificate import certificate_path, make_certificate, read_fingerprint
from zv.store.database import check_writable, connect
from zv.store.locks import Lock
from zv.store.tables import saved_tables, take_over
from zv.words.plain import plain

__all__ = ["Host", "HostOptions", "TableOptions"]


class Host:
    hall: Hall

    def __init__(self, options: HostOptions) -> None:
        self.options = options
        self.name = plain(socket.gethostname().partition(".")[0])[:63] or "zv"
        self.port = 0
        self.fingerprint = ""
        self._cleanup = AsyncExitStack()
        self._piped: set[asyncio.Task[None]] = set()
        self._reception: Reception | None = None
        self._list_listeners: list[Callable[[], object]] = []
        self._news_listeners: list[Callable[[News], object]] = []

    async def start(self) -> None:
        try:
            self._open_folder()
            self._reception = Reception(self.hall, self._logins, self.name)
            if self.options.listen:
                self._listen(self._reception)
            self._cleanup.push_async_callback(self._say_goodbye)
        except BaseException:
            await self.stop()
            raise

    async def stop(self) -> None:
        """Games in progress stay stored, and their players' clients wait for the host to come back."""
        self._reception = None
        await self._cleanup.aclose()

    async def open_table(self, options: TableOptions) -> str:
        table = self.hall.open(options)
        await self.hall.journal.drain()
        if self.hall.journal.fault:
            raise self.hall.journal.fault
        return table.id

    def always_offer(self, options: TableOptions) -> None:
        """From now on, open such a table whenever the host has none that is in use."""
        self.hall.offer = options
        self.hall.keep_offering()

    async def resume(self, table_id: str | None = None) -> list[str]:
        """Go on with one stored table, or with all of this host's kind. One that is damaged holds up no other."""
        hall, folder = self.hall, self.options.folder
        ids = [table_id] if table_id else [table.id for table in reversed(saved_tables(folder, private=hall.private))]
        resumed = []
        for id in ids:
            try:
                hall.resume(*await hall.journal.call(take_over, folder, id, hall.runner, hall.private))
                resumed.append(id)
            except Refusal as refusal:
                if table_id:
                    raise
                for listener in hall.news_listeners:
                    listener(News(id, (), refusal))
        return resumed

    async def dial(self) -> Link:
        """A link within this process. It needs no password."""
        if self._reception is None:
            raise Refusal("host_stopped")
        near, far = pipe(self.fingerprint)
        task = asyncio.create_task(self._reception.serve(far, admitted=True))
        self._piped.add(task)
        task.add_done_callback(self._piped.discard)
        return near

    def summaries(self) -> tuple[TableSummary, ...]:
        return self.hall.summaries()

    def on_change(self, callback: Callable[[], object]) -> None:
        """Call back whenever `summaries` has changed."""
        self._list_listeners.append(callback)

    def on_news(self, callback: Callable[[News], object]) -> None:
        self._news_listeners.append(callback)

    def _open_folder(self) -> None:
        options, folder, cleanup = self.options, self.options.folder, self._cleanup
        if options.save:
            _check_folder(options.save)
        if options.listen:
            only_host = Lock(folder, "host")
            if not only_host.acquire():
                raise Refusal("folder_in_use", path=str(folder))
            cleanup.callback(only_host.release)
        writer = connect(folder, verify=options.listen)
        cleanup.callback(writer.close)
        reader = connect(folder)
        cleanup.callback(reader.close)
        check_writable(writer, folder)
        runner = f"run-{secrets.token_hex(8)}"
        running = Lock(folder, runner)
        running.acquire()
        cleanup.callback(running.discard)
        self.fingerprint = read_fingerprint(folder) or (make_certificate(folder) if options.listen else "0" * 64)

        self.hall = Hall(options, runner, reader, writer)
        self.hall.list_listeners, self.hall.news_listeners = self._list_listeners, self._news_listeners
        cleanup.push_async_callback(self.hall.journal.close)
        cleanup.callback(self.hall.thinker.close)
        self._logins = Logins(self.hall)
        cleanup.callback(self._logins.close)

    def _listen(self, reception: Reception) -> None:
        from zv.net.listener import Listener

        listener = Listener(reception.serve, certificate_path(self.options.folder), self.options.max_connections)
        self._cleanup.push_async_callback(listener.close)
        self.port = listener.open(self.options.bind, self.options.port)

    async def _say_goodbye(self) -> None:
        hall = self.hall
        hall.stop()
        await hall.journal.drain()
        for guest in list(hall.guests):
            guest.turn_away(Refusal("host_stopped"))
        for task in self._piped:
            task.cancel()
        await asyncio.gather(*self._piped, return_exceptions=True)


def _check_folder(folder: Path) -> None:
    """Better to hear now that records cannot be saved than after the game."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise Refusal("cannot_write", path=str(folder), cause=error.strerror) from None
