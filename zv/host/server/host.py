"""A host from start to stop: its folder, its port and its tables."""

import asyncio
import hmac
import secrets
import socket
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path

from zv.game.refusal import Refusal
from zv.game.table_options import TableOptions
from zv.host.core.news import News
from zv.host.core.options import HostOptions
from zv.host.core.services import Services
from zv.host.server.dispatch import Dispatcher
from zv.host.server.orders import follow_orders
from zv.host.server.venue import Venue
from zv.net.link import MEMORY, Dial, Link, Sockets, pipe
from zv.net.messages import TableSummary
from zv.net.places import Places
from zv.net.ports import Port, port_pair
from zv.store.db.database import check_writable, connect, refusing_faults
from zv.store.db.locks import ProcessLock
from zv.store.disk.files import check_folder
from zv.store.disk.layout import certificate_path
from zv.store.hosting.certificate import make_certificate, read_fingerprint
from zv.store.hosting.tables import resumable_tables
from zv.store.ranking.accounts import page_key
from zv.store.ranking.results import is_up_to_date
from zv.words.plain import plain


class Host:
    services: Services
    venue: Venue
    page_port: Port
    """The port after that of a listening host. It is reserved if the system chose them."""

    def __init__(self, options: HostOptions) -> None:
        self.options = options
        self.name = plain(socket.gethostname().partition(".")[0])[:63] or "zv"
        self.port = 0
        self.fingerprint = ""
        self.page_key: str | None = None
        """What the link to a closed host's page must hold. It is random, and never the host's password."""
        self._cleanup = AsyncExitStack()
        self._places = Places(options.max_connections)
        self._piped: set[asyncio.Task[None]] = set()
        """The task that serves each link within this process."""
        self._dispatcher: Dispatcher | None = None
        self._list_listeners: list[Callable[[], object]] = []
        self._news_listeners: list[Callable[[News], object]] = []

    async def start(self) -> None:
        try:
            self._open_folder()
            self._dispatcher = Dispatcher(self.venue, self.name)
            self._cleanup.callback(self._dispatcher.close)
            if self.options.listen:
                self._listen(self._dispatcher)
            self._cleanup.push_async_callback(self._say_goodbye)
            if self.options.listen:
                self._cleanup.callback(asyncio.create_task(follow_orders(self.venue)).cancel)
        except BaseException:
            await self.stop()
            raise

    async def stop(self) -> None:
        """Stop hosting. Games in progress stay stored, and their players' clients wait for the host to come back."""
        self._dispatcher = None
        await self._cleanup.aclose()

    async def open_table(self, options: TableOptions) -> str:
        """Open a table or a tournament, and return its id."""
        room = self.venue.open(options)
        self.venue.house_options = self.venue.house_options or options
        await self.services.journal.drain()
        if self.services.journal.fault:
            raise self.services.journal.fault
        return room.id

    def always_offer(self, options: TableOptions) -> None:
        """From now on, open such a table whenever the host has none in use, and let tournaments run by themselves."""
        self.venue.always_offer(options)

    def set_pace(self, seconds: float) -> None:
        """Change the bots' wait from their next move on. Each table tells its clients."""
        if self._dispatcher and seconds != self.services.pace:
            self.services.pace = seconds
            for room in list(self.venue.rooms.values()):
                room.refresh()

    async def resume(self, table_id: str | None = None) -> list[str]:
        """Resume one stored room, or all of this host's kind (private or not). A damaged one holds up no other."""
        if table_id:
            await self.venue.resume(table_id)
            return [table_id]
        ids = [table.id for table in reversed(resumable_tables(self.options.folder, private=self.services.private))]
        resumed = await asyncio.gather(*map(self._try_to_resume, ids))
        return [id for id, is_resumed in zip(ids, resumed, strict=True) if is_resumed]

    async def dial(self) -> Link:
        """Make the link of the host's own user, within this process. It needs no password."""
        near, far = pipe(self.fingerprint)
        self._serve_pipe(far)
        return near

    def dial_for(self, peer: str, key: str | None = None, sockets: Sockets | None = None) -> Dial:
        """Return how the page at this address makes its link: within this process, but with a stranger's rights.

        While its browser has no `sockets`, the link gives way to a newcomer who needs its place or its name.
        """
        return partial(self._dial_for, peer if peer != MEMORY else "page", key, sockets)

    def reserve_page_port(self) -> None:
        """Keep the page's port for later, if the system chose it and the host still runs."""
        if self._dispatcher and not self.options.port:
            with suppress(Refusal):
                self.page_port.reserve()

    def admits(self, key: str | None) -> bool:
        """Whether a page with this key may come in."""
        return self.page_key is None or hmac.compare_digest(
            (key or "").encode(errors="replace"), self.page_key.encode()
        )

    async def renew_page_key(self) -> None:
        """Replace the page key. Pages with the old one stay until their link ends."""
        if self.page_key:
            self.page_key = await self.services.journal.call(page_key, renew=True)

    def summaries(self) -> tuple[TableSummary, ...]:
        return self.venue.listing.tables()

    def on_change(self, callback: Callable[[], object]) -> None:
        """Call back whenever `summaries` has changed."""
        self._list_listeners.append(callback)

    def on_news(self, callback: Callable[[News], object]) -> None:
        self._news_listeners.append(callback)

    async def _try_to_resume(self, id: str) -> bool:
        try:
            await self.venue.resume(id)
        except Refusal as refusal:
            self.services.report(News(id, (), refusal))
            return False
        return True

    async def _dial_for(self, peer: str, key: str | None, sockets: Sockets | None) -> Link:
        if not self.admits(key):
            raise Refusal("wrong_key")
        near, far = pipe(self.fingerprint, peer, sockets)
        place = self._places.take(peer, far)
        self._serve_pipe(far).add_done_callback(lambda _task: self._places.free(place))
        return near

    def _serve_pipe(self, link: Link) -> asyncio.Task[None]:
        if self._dispatcher is None:
            link.close()
            raise Refusal("host_stopped")
        task = asyncio.create_task(self._dispatcher.serve(link, admitted=True, is_page=link.peer != MEMORY))
        self._piped.add(task)
        task.add_done_callback(self._piped.discard)
        return task

    def _open_folder(self) -> None:
        options = self.options
        folder = options.folder
        cleanup = self._cleanup
        if options.save:
            _check_folder(options.save)
        if options.listen:
            only_host = ProcessLock(folder, "host")
            if not only_host.acquire():
                raise Refusal("folder_in_use", path=str(folder))
            cleanup.callback(only_host.release)
        writer = connect(folder, verify=options.listen)
        cleanup.callback(writer.close)
        reader = connect(folder)
        cleanup.callback(reader.close)
        check_writable(writer, folder)
        runner = f"run-{secrets.token_hex(8)}"
        running = ProcessLock(folder, runner)
        running.acquire()
        cleanup.callback(running.discard)
        self.fingerprint = read_fingerprint(folder) or (make_certificate(folder) if options.listen else "0" * 64)

        if options.password:
            with refusing_faults(folder):
                self.page_key = page_key(writer)

        self.services = Services(options, runner, reader, writer)
        self.venue = Venue(self.services)
        self.venue.listing.listeners = self._list_listeners
        self.services.news_listeners = self._news_listeners
        cleanup.push_async_callback(self.services.journal.close)
        cleanup.callback(self.services.thinker.close)
        cleanup.callback(self.services.rater.close)
        if options.listen and not self.services.read(is_up_to_date):
            self.services.rater.catch_up()

    def _listen(self, dispatcher: Dispatcher) -> None:
        from zv.net.listener import Listener

        listener = Listener(dispatcher.serve, certificate_path(self.options.folder), self._places)
        self._cleanup.push_async_callback(listener.close)
        port, self.page_port = port_pair(self.options.bind, self.options.port)
        self._cleanup.callback(self.page_port.release)
        listener.open(port)
        self.port = port.number

    async def _say_goodbye(self) -> None:
        self.venue.stop()
        await self.services.journal.drain()
        for connection in list(self.services.connections):
            connection.close_with(Refusal("host_stopped"))
        for task in self._piped:
            task.cancel()
        await asyncio.gather(*self._piped, return_exceptions=True)


def _check_folder(folder: Path) -> None:
    """Refuse a folder for records that cannot be written now, rather than after the game."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        check_folder(folder)
    except OSError as error:
        raise Refusal("cannot_write", path=str(folder), cause=error.strerror) from None
