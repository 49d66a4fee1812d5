"""The host's open port. Connections are counted from the moment they are accepted, before any handshake."""

import asyncio
import contextlib
import errno
import socket
import ssl
import sys
from collections import Counter
from collections.abc import Awaitable, Callable
from pathlib import Path

from websockets.server import ServerProtocol

from zv.game.refusal import Refusal
from zv.net import limits
from zv.net.address import is_loopback
from zv.net.codec import encode
from zv.net.link import Link
from zv.net.messages import Refused
from zv.net.resets import is_reset
from zv.net.websocket import SILENT, WebSocket

_TURNED_AWAY = 16
"""How many connections past a limit are told so at one time. Further ones are just closed."""


class Listener:
    def __init__(
        self, serve: Callable[[Link], Awaitable[None]], certificate: Path | None, most_connections: int
    ) -> None:
        self._serve = serve
        self._most = most_connections
        self._context = _tls(certificate) if certificate else None
        self._sockets: list[socket.socket] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._by_address: Counter[str] = Counter()
        self._admitted = self._turning_away = 0

    def open(self, bind: str | None, port: int) -> int:
        """Start listening, and return the port. For port 0 the system chooses one."""
        _allow_open_files(self._most + _TURNED_AWAY + 100)
        self._sockets = _bind(bind, port)
        for sock in self._sockets:
            sock.setblocking(False)
            self._tasks.add(asyncio.create_task(self._accept(sock)))
        return int(self._sockets[0].getsockname()[1])

    async def close(self) -> None:
        for sock in self._sockets:
            # Else asyncio may still hand a connection to a cancelled accept, and print a traceback.
            with contextlib.suppress(NotImplementedError, ValueError):  # Windows; closed before
                asyncio.get_running_loop().remove_reader(sock)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for sock in self._sockets:
            sock.close()

    async def _accept(self, listening: socket.socket) -> None:
        while True:
            try:
                sock, (address, *_) = await asyncio.get_running_loop().sock_accept(listening)
            except OSError as error:  # the other end was gone already, or we are out of file handles
                await asyncio.sleep(0 if is_reset(error) else 0.1)
                continue
            refusal = self._past_limit(address)
            if refusal and self._turning_away >= _TURNED_AWAY:
                sock.close()
            else:
                task = asyncio.create_task(self._serve_socket(sock, address, refusal))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)
            await asyncio.sleep(0)  # the task counts its connection, and a flood leaves the tables their turn

    def _past_limit(self, address: str) -> Refusal | None:
        if self._admitted >= self._most:
            return Refusal("host_full", most=self._most)
        if self._by_address[address] >= limits.CONNECTIONS_PER_ADDRESS and not is_loopback(address):
            return Refusal("address_full", most=limits.CONNECTIONS_PER_ADDRESS)
        return None

    def _new_link(self) -> WebSocket:
        return WebSocket(ServerProtocol(origins=[None], max_size=limits.CLIENT_MESSAGE_BYTES, logger=SILENT))

    async def _serve_socket(self, sock: socket.socket, address: str, refusal: Refusal | None) -> None:
        link = self._new_link()
        self._count(address, refusal, +1)
        try:
            if await self._shake_hands(link, sock):
                if refusal:
                    link.send(encode(Refused(refusal.code, refusal.details, last=True)))
                else:
                    await self._serve(link)
        finally:
            link.close()
            if link.peer:
                await link.wait_closed()
            self._count(address, refusal, -1)

    async def _shake_hands(self, link: WebSocket, sock: socket.socket) -> bool:
        try:
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            async with asyncio.timeout(limits.HELLO_SECONDS):
                await asyncio.get_running_loop().connect_accepted_socket(lambda: link, sock, ssl=self._context)
                return await link.opened
        except OSError:
            return False

    def _count(self, address: str, refusal: Refusal | None, change: int) -> None:
        if refusal:
            self._turning_away += change
            return
        self._admitted += change
        self._by_address[address] += change
        if not self._by_address[address]:
            del self._by_address[address]


def _tls(certificate: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.num_tickets = 0
    try:
        context.load_cert_chain(certificate)
    except OSError:
        raise Refusal("certificate_damaged", path=str(certificate)) from None
    return context


def _bind(bind: str | None, port: int) -> list[socket.socket]:
    try:
        family = socket.AF_INET6 if bind and ":" in bind else socket.AF_INET
        target = socket.getaddrinfo(bind, port, family, socket.SOCK_STREAM, flags=socket.AI_PASSIVE)[0][4]
        sockets = [socket.create_server(target, family=family, backlog=512)]
    except (socket.gaierror, UnicodeError):
        raise Refusal("not_my_address", address=bind) from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal("port_in_use", port=port) from None
        if error.errno == errno.EADDRNOTAVAIL:
            raise Refusal("not_my_address", address=bind) from None
        cause = str(error.strerror).partition(" (while")[0]  # `os.strerror` does not know Windows' socket errors
        raise Refusal("cannot_listen", port=port, cause=cause) from None
    if bind is None:
        with contextlib.suppress(OSError):  # a machine without IPv6
            sockets.append(socket.create_server(("::", sockets[0].getsockname()[1]), family=socket.AF_INET6))
    return sockets


def _allow_open_files(wanted: int) -> None:
    if sys.platform != "win32":
        import resource

        allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < wanted:
            with contextlib.suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, ceiling) if ceiling > 0 else wanted, ceiling))
