"""What a listening host does so that others find it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from zv.host.host import Host
from zv.net.interfaces import join_addresses
from zv.tui.hosting import Invitation


@asynccontextmanager
async def reach_out(host: Host, *, web: bool) -> AsyncIterator[Invitation]:
    yield Invitation(addresses=tuple(map(str, join_addresses(host.options.bind, host.port))))
