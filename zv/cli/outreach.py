"""What a listening host does so that others get to it: announce itself, and perhaps serve browsers."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from zv.host.announce import Announcer
from zv.host.host import Host
from zv.net.interfaces import join_addresses
from zv.tui.hosting import Invitation


@asynccontextmanager
async def reach_out(host: Host, *, web: bool) -> AsyncIterator[Invitation]:
    """Browsers are served on the port after the host's."""
    bind, links, qr = host.options.bind, [], []
    async with AsyncExitStack() as running:
        if web:
            from zv.web import WebGuests

            guests = WebGuests(host.port, bind, host.options.port and host.port + 1)
            await guests.start()
            running.push_async_callback(guests.stop)
            from zv.web.qr import qr_lines

            links, qr = guests.links, qr_lines(guests.links[0])
        announcer = Announcer(host)
        announcer.start()
        running.push_async_callback(announcer.stop)
        addresses = tuple(map(str, join_addresses(bind, host.port)))
        yield Invitation(addresses=addresses, links=tuple(links), qr=tuple(qr))
