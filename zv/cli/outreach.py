"""What a listening host does so that others get to it: announce itself, and perhaps let phones in."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from importlib import import_module
from typing import TYPE_CHECKING

from zv.host.server.announce import Announcer
from zv.host.server.host import Host
from zv.net.interfaces import join_addresses

if TYPE_CHECKING:
    from zv.web.site import Site


class HostEntrances:
    """The addresses of a host, and its site for phones."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self.site: Site | None = None
        self.addresses = tuple(map(str, join_addresses(host.options.bind, host.port)))
        self.links: tuple[str, ...] = ()
        self._shows_ranking = False

    async def let_phones_in(self, on: bool) -> None:
        """Start or stop serving phones, on the port after the host's."""
        if on:
            await asyncio.to_thread(_load_site)  # the tables play on meanwhile
            self.open_site()
        elif self.site:
            site, self.site = self.site, None
            self.links = ()
            await site.close()
            self._host.reserve_page_port()

    def open_site(self) -> None:
        if not self.site:
            from zv.web.site import Site
            from zv.web.visitors import HostContext

            host, options = self._host, self._host.options
            site = Site(HostContext(host, options.folder, host.services.thinker, options.max_connections))
            site.visitors.show_ranking(self._shows_ranking)
            site.open(host.page_port)
            self.site = site
            self.links = site.links

    def show_ranking(self, on: bool) -> None:
        self._shows_ranking = on
        if self.site:
            self.site.visitors.show_ranking(on)

    async def renew_key(self) -> None:
        await self._host.renew_page_key()
        if self.site:
            self.links = self.site.links
            self.site.visitors.key_renewed()


def _load_site() -> None:
    """Do the slow part of opening the site."""
    from zv.web.warm_up import warm_up

    import_module("zv.web.site")
    warm_up()


@asynccontextmanager
async def reach_out(host: Host, *, web: bool) -> AsyncIterator[HostEntrances]:
    entrances, announcer = HostEntrances(host), Announcer(host)
    async with AsyncExitStack() as running:
        running.push_async_callback(entrances.let_phones_in, False)
        if web:
            entrances.open_site()  # without yielding, so that no guest comes in before there is a table
        announcer.start()
        running.push_async_callback(announcer.stop)
        yield entrances
