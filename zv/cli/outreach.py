"""What a listening host does so that others get to it: announce itself, and perhaps let phones in."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from zv.host.announce import Announcer
from zv.host.host import Host
from zv.net.interfaces import join_addresses


class HostEntrances:
    def __init__(self, host: Host) -> None:
        self._host, self._serving = host, AsyncExitStack()
        self.addresses = tuple(map(str, join_addresses(host.options.bind, host.port)))
        self.links: tuple[str, ...] = ()

    async def let_phones_in(self, on: bool) -> None:
        """They are served on the port after the host's."""
        host = self._host
        if on and not self.links:
            from zv.web import WebGuests

            guests = WebGuests(host.port, host.options.bind, host.options.port and host.port + 1)
            await guests.start()
            self._serving.push_async_callback(guests.stop)
            self.links = tuple(guests.links)
        elif not on:
            self.links = ()
            await self._serving.aclose()

    async def renew_key(self) -> None:
        raise NotImplementedError


@asynccontextmanager
async def reach_out(host: Host, *, web: bool) -> AsyncIterator[HostEntrances]:
    entrances, announcer = HostEntrances(host), Announcer(host)
    async with AsyncExitStack() as running:
        running.push_async_callback(entrances.let_phones_in, False)
        await entrances.let_phones_in(web)
        announcer.start()
        running.push_async_callback(announcer.stop)
        yield entrances
