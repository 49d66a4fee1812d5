"""The host's open port. Connections are counted from the moment they are accepted, before any handshake."""

import asyncio
import contextlib
import socket
import ssl
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path

from websockets.server import ServerProtocol

from zv.game.refusal import Refusal
from zv.net import limits
from zv.net.codec import encode
from zv.net.link import Link
from zv.net.messages import Refused
from zv.net.places import Place, Places
from zv.net.ports import Port
from zv.net.resets import is_reset
from zv.net.websocket import SILENT, WebSocket

_TURNED_AWAY = 16
"""How many connections past a limit are told so at one time. Further ones are just closed."""


class Listener:
    def __init__(self, serve: Callable[[Link], Awaitable[None]], certificate: Path | None, places: Places) -> None:
        self._serve = serve
        self._places = places
        self._context = _tls(certificate) if certificate else None
        self._sockets: list[socket.socket] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._turning_away = 0

    def open(self, port: Port) -> None:
        _allow_open_files(self._places.most + _TURNED_AWAY + 100)
        self._sockets = port.listen()
        for sock in self._sockets:
            sock.setblocking(False)
            self._tasks.add(asyncio.create_task(self._accept(sock)))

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
            try:
                self._start(sock, self._places.take(address))
            except Refusal as refusal:
                if self._turning_away < _TURNED_AWAY:
                    self._turning_away += 1
                    self._start(sock, refusal)
                else:
                    sock.close()
            await asyncio.sleep(0)  # a flood leaves the tables their turn

    def _start(self, sock: socket.socket, place: Place | Refusal) -> None:
        task = asyncio.create_task(self._serve_socket(sock, place))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _new_link(self) -> WebSocket:
        return WebSocket(ServerProtocol(origins=[None], max_size=limits.CLIENT_MESSAGE_BYTES, logger=SILENT))

    async def _serve_socket(self, sock: socket.socket, place: Place | Refusal) -> None:
        link = self._new_link()
        try:
            if await self._shake_hands(link, sock):
                if isinstance(place, Refusal):
                    link.send(encode(Refused(place.code, place.details, last=True)))
                else:
                    await self._serve(link)
        finally:
            link.close()
            if link.peer:
                await link.wait_closed()
            if isinstance(place, Refusal):
                self._turning_away -= 1
            else:
                self._places.free(place)

    async def _shake_hands(self, link: WebSocket, sock: socket.socket) -> bool:
        try:
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            async with asyncio.timeout(limits.HELLO_SECONDS):
                await asyncio.get_running_loop().connect_accepted_socket(lambda: link, sock, ssl=self._context)
                return await link.opened
        except OSError:
            return False


def _tls(certificate: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.num_tickets = 0
    try:
        context.load_cert_chain(certificate)
    except OSError:
        raise Refusal("certificate_damaged", path=str(certificate)) from None
    return context


def _allow_open_files(wanted: int) -> None:
    if sys.platform != "win32":
        import resource

        allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < wanted:
            with contextlib.suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, ceiling) if ceiling > 0 else wanted, ceiling))
