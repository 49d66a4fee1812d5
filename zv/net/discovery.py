"""Finding hosts on the LAN by mDNS. `zv.host.server.announce` is the other end."""

from __future__ import annotations

import asyncio
import ipaddress
import os
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING

from msgspec.structs import replace

from zv.game.refusal import Refusal
from zv.net.address import Address
from zv.net.advert import SERVICE, FoundHost, read_advert, service_name
from zv.net.link import Dial

if TYPE_CHECKING:
    from zeroconf.asyncio import AsyncZeroconf

__all__ = ["LOOK_SECONDS", "Finder", "FoundHost", "discovery_is_on", "multicast", "relocate"]

LOOK_SECONDS = 3.0
"""How often both ends check whether the network has changed, and a finder whether its hosts are still there."""
_ANSWER_MILLISECONDS = 2000
_MOST_HOSTS = 50
_POINTER, _INTERNET = 12, 1
"""The type and the class of a DNS question for the instances of a service."""


def discovery_is_on() -> bool:
    return os.environ.get("ZV_DISCOVERY", "").strip().lower() not in ("off", "0", "no", "false")


@asynccontextmanager
async def multicast(addresses: Sequence[str]) -> AsyncIterator[AsyncZeroconf]:
    """Run mDNS on the interfaces with these addresses. Any failure is raised as an `OSError`."""
    from importlib import import_module

    await asyncio.to_thread(import_module, "zeroconf.asyncio")  # This takes longer than a screen may freeze.
    import zeroconf.asyncio

    try:
        async with zeroconf.asyncio.AsyncZeroconf(interfaces=list(addresses)) as mdns:
            yield mdns
    except (zeroconf.Error, RuntimeError) as error:
        raise OSError(str(error)) from error


class Finder:
    """Keeps a list of the hosts that announce themselves, and hands it over whenever it changes."""

    def __init__(self, on_change: Callable[[list[FoundHost]], None]) -> None:
        self._on_change = on_change
        self._hosts: dict[str, FoundHost] = {}
        self._task: asyncio.Task[None] | None = None

    async def start(self) -> None:
        """Start searching. Where multicast is impossible, the list just stays empty."""
        if discovery_is_on() and self._task is None:
            self._task = asyncio.create_task(self._search())

    async def stop(self) -> None:
        task, self._task = self._task, None
        if task:
            task.cancel()
            await asyncio.wait([task])

    async def _search(self) -> None:
        from zv.net.interfaces import lan_addresses

        while True:
            with suppress(OSError):
                if addresses := lan_addresses():
                    async with multicast(addresses) as mdns:
                        await self._browse(mdns, lambda: lan_addresses() == addresses)
            for name in list(self._hosts):
                self._set_host(name, None)
            await asyncio.sleep(LOOK_SECONDS)

    async def _browse(self, mdns: AsyncZeroconf, same_network: Callable[[], bool]) -> None:
        from zeroconf import DNSQuestionType, ServiceStateChange
        from zeroconf.asyncio import AsyncServiceBrowser

        names: set[str] = set()
        lookups: dict[str, asyncio.Task[None]] = {}

        async def look_up(name: str) -> None:
            self._set_host(name, await _look_up_host(mdns, name))

        def look_again(name: str) -> None:
            if name not in lookups:
                lookups[name] = asyncio.create_task(look_up(name))
                lookups[name].add_done_callback(lambda _: lookups.pop(name))

        def hear(name: str, state_change: ServiceStateChange, **_: object) -> None:
            if state_change is ServiceStateChange.Removed:
                names.discard(name)
                if name in lookups:
                    lookups[name].cancel()
                self._set_host(name, None)
            elif name in names or len(names) < _MOST_HOSTS:
                names.add(name)
                look_again(name)

        # Answers to all (QM): one sent to this port alone may go to another program on this machine.
        browser = AsyncServiceBrowser(mdns.zeroconf, SERVICE, handlers=[hear], question_type=DNSQuestionType.QM)
        try:
            while same_network():
                await asyncio.sleep(LOOK_SECONDS)
                _ask_who_is_there(mdns)
                for name in names:  # A host that crashed said no goodbye, but its records expire.
                    look_again(name)
        finally:
            for lookup in lookups.values():
                lookup.cancel()
            await browser.async_cancel()

    def _set_host(self, name: str, host: FoundHost | None) -> None:
        if host != self._hosts.get(name):
            if host:
                self._hosts[name] = host
            else:
                del self._hosts[name]
            self._on_change(sorted(self._hosts.values(), key=lambda found: (found.name.casefold(), found.fingerprint)))


async def relocate(fingerprint: str) -> Dial | None:
    """Find the host with this certificate, if it announces itself and is really there."""
    if not discovery_is_on():
        return None
    from zv.net.interfaces import lan_addresses
    from zv.net.websocket import dial

    host = None
    with suppress(OSError):
        if addresses := lan_addresses():
            async with multicast(addresses) as mdns:
                host = await _look_up_host(mdns, service_name(fingerprint))
    for address in host.addresses if host else ():
        with suppress(Refusal):
            link = await dial(address)()
            link.close()
            if link.fingerprint == fingerprint:
                return dial(address)
    return None


def nearest_first(addresses: Sequence[Address], own: Sequence[ipaddress.IPv4Interface]) -> tuple[Address, ...]:
    """Sort addresses in this machine's own networks first. One that this machine has too is likely Docker's."""

    def distance(address: Address) -> tuple[bool, bool]:
        ip = ipaddress.IPv4Address(address.host)
        return any(ip == mine.ip for mine in own), not any(ip in mine.network for mine in own)

    return tuple(sorted(addresses, key=distance))


def _ask_who_is_there(mdns: AsyncZeroconf) -> None:
    """Ask for hosts again. The library stops after 14 s, and would miss a host whose announcements were lost."""
    from zeroconf import DNSOutgoing, DNSQuestion  # type: ignore[attr-defined]  # public, but not in __all__

    query = DNSOutgoing(flags=0)
    query.add_question(DNSQuestion(SERVICE, _POINTER, _INTERNET))
    mdns.zeroconf.async_send(query)


async def _look_up_host(mdns: AsyncZeroconf, name: str) -> FoundHost | None:
    import ifaddr
    import zeroconf

    try:
        info = await mdns.async_get_service_info(SERVICE, name, _ANSWER_MILLISECONDS, zeroconf.DNSQuestionType.QM)
    except zeroconf.Error:
        return None
    host = read_advert(info.properties, info.port or 0) if info else None
    if host is None or service_name(host.fingerprint) != name.lower():
        return None
    ips = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    own = [ipaddress.IPv4Interface((ip.ip, ip.network_prefix)) for ip in ips]
    return replace(host, addresses=nearest_first(host.addresses, own))
