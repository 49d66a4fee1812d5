"""A host tells the LAN by mDNS that it is there, and what its tables are. `zv.net.discovery` is the other end."""

import asyncio
import ipaddress
import socket
from contextlib import suppress

from zv.host.server.host import Host
from zv.net.address import is_loopback
from zv.net.advert import SERVICE, service_name, write_advert
from zv.net.discovery import LOOK_SECONDS, discovery_is_on, multicast
from zv.net.interfaces import lan_addresses
from zv.net.messages import PROTOCOL, Welcome
from zv.version import VERSION

LIFE_SECONDS = 12
"""How long the records stay valid, and so how long a host that crashed stays listed."""
_UPDATE_SECONDS = 1.1
"""A listener drops an old record only for one that comes a second later."""
_REPEATS = 3
"""How often the first announcement goes out. The library's own repeats take half a second, so one hiccup loses all."""


class Announcer:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._changed = asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        host.on_change(self._changed.set)

    def start(self) -> None:
        """Call this once the host has started. Where multicast is impossible, the host just goes unannounced."""
        options = self._host.options
        if discovery_is_on() and options.listen and not is_loopback(options.bind or "") and self._task is None:
            self._task = asyncio.create_task(self._keep_announcing())

    async def stop(self) -> None:
        """Say goodbye, so that the host leaves every list at once."""
        task, self._task = self._task, None
        if task:
            task.cancel()
            await asyncio.wait([task])

    async def _keep_announcing(self) -> None:
        while True:
            with suppress(OSError):
                only = await _bound_to(self._host.options.bind)
                await self._announce_on_this_network(only)
            await asyncio.sleep(LOOK_SECONDS)

    async def _announce_on_this_network(self, only: str | None) -> None:
        def own_addresses() -> list[str]:
            return [address for address in lan_addresses() if only in (None, address)]

        if not (addresses := own_addresses()):
            return
        async with multicast(addresses) as mdns:
            from zeroconf import ServiceInfo

            name = service_name(self._host.fingerprint)
            announced = None
            repeats = _REPEATS
            while own_addresses() == addresses:
                self._changed.clear()
                if (advert := self._advert(addresses)) != announced or repeats:
                    info = ServiceInfo(
                        SERVICE,
                        name,
                        self._host.port,
                        properties=advert,
                        server=f"{name.partition('.')[0]}.local.",
                        host_ttl=LIFE_SECONDS,
                        other_ttl=LIFE_SECONDS,
                        parsed_addresses=addresses,
                    )
                    # The name holds the fingerprint, so there is no need to ask whether it is taken.
                    await (await mdns.async_update_service(info))
                    announced = advert
                    repeats = max(repeats - 1, 0)
                    await asyncio.sleep(_UPDATE_SECONDS)
                    continue
                with suppress(TimeoutError):
                    async with asyncio.timeout(LOOK_SECONDS):
                        await self._changed.wait()

    def _advert(self, addresses: list[str]) -> dict[bytes, bytes]:
        host = self._host
        tables = tuple(table for table in host.summaries() if not table.deserted)
        welcome = Welcome(PROTOCOL, f"zv {VERSION}", host.name, bool(host.options.password), tables)
        return write_advert(host.fingerprint, addresses, welcome)


async def _bound_to(bind: str | None) -> str | None:
    """Return the one IPv4 address that the host listens on, or None for all. Raise `OSError` if there is none."""
    if bind is None:
        return None
    found = await asyncio.get_running_loop().getaddrinfo(bind, None, family=socket.AF_INET)
    address = ipaddress.IPv4Address(found[0][4][0])
    return None if address.is_unspecified else str(address)
