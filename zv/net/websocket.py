"""A link over the network: a WebSocket inside TLS, with a heartbeat. `zv.net.listener` accepts what `dial` makes.

The websockets library parses and frames; the transport is driven here, so that sending is a plain write that
no reader can hold up.
"""

from __future__ import annotations

import asyncio
import asyncio.sslproto
import contextlib
import hashlib
import logging
import socket
import ssl
from typing import TYPE_CHECKING, Any, cast

from websockets.client import ClientProtocol
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.uri import WebSocketURI

from zv.game.refusal import Refusal
from zv.net import limits
from zv.net.address import Address
from zv.net.link import Dial, Inbox, Link
from zv.net.resets import hush_resets

if TYPE_CHECKING:
    from websockets.server import ServerProtocol

# asyncio gives each TLS link a 256 KiB buffer, which would be most of a busy host's memory.
asyncio.sslproto.SSLProtocol.max_size = 16384
hush_resets()

SILENT = logging.Logger("zv.websocket", logging.CRITICAL)
"""The library's own log would show payloads, and so passwords."""

_CLOSING_SECONDS = 1.0
_SPARE_FRAMES = 200
"""The most pings, fragments and empty frames that are allowed within one heartbeat."""


class WebSocket(asyncio.Protocol):
    """Either end of a link. `opened` tells whether the handshake succeeded."""

    def __init__(self, protocol: ClientProtocol | ServerProtocol) -> None:
        self._loop = asyncio.get_running_loop()
        self.opened: asyncio.Future[bool] = self._loop.create_future()
        self.fingerprint = self.peer = ""
        self._protocol = protocol
        self._transport: asyncio.Transport | None = None
        self._inbox = Inbox()
        self._fragments = b""
        self._flush_is_due = False
        self._gone, self._heard = asyncio.Event(), asyncio.Event()
        self._timer: asyncio.TimerHandle | None = None
        self._silent_beats = self._spare_frames = self._handshake_bytes = 0

    def send(self, data: bytes) -> None:
        if self._protocol.state is State.OPEN and not self._inbox.closed:
            self._protocol.send_binary(data)
            if not self._flush_is_due:  # a burst, such as a final trick, leaves in one write
                self._flush_is_due = True
                self._loop.call_soon(self._flush)

    async def receive(self) -> bytes:
        return await self._inbox.get()

    async def answers(self, seconds: float) -> bool:
        self._heard.clear()
        self._ping()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._heard.wait(), seconds)
        return self._heard.is_set()

    def close(self, code: CloseCode = CloseCode.NORMAL_CLOSURE, reason: str = "") -> None:
        if self._protocol.state is State.OPEN and not self._inbox.closed:
            self._protocol.send_close(code, reason)
            self._flush()
        self._wind_down()

    async def wait_closed(self) -> None:
        await self._gone.wait()

    def abort(self) -> None:
        self._inbox.close()
        if self._transport:
            self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.peer = (transport.get_extra_info("peername") or ("",))[0]
        if isinstance(self._protocol, ClientProtocol):
            certificate = transport.get_extra_info("ssl_object").getpeercert(binary_form=True)
            self.fingerprint = hashlib.sha256(certificate).hexdigest()
            self._protocol.send_request(self._protocol.connect())
            self._flush()

    def data_received(self, data: bytes) -> None:
        self._silent_beats = 0
        self._heard.set()
        if not self.opened.done():
            self._handshake_bytes += len(data)
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Frame):
                self._take(event)
            else:
                self._finish_handshake(event)
        self._flush()
        if self._protocol.handshake_exc or self._protocol.close_expected():
            self._wind_down()
        endless_handshake = not self.opened.done() and self._handshake_bytes > limits.REQUEST_BYTES
        if self._inbox.overflows or self._spare_frames > _SPARE_FRAMES or endless_handshake:
            self.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._transport = None
        self._wind_down()
        if self._timer:
            self._timer.cancel()
        self._gone.set()

    def _finish_handshake(self, event: Request | Response) -> None:
        if isinstance(event, Request) and not isinstance(self._protocol, ClientProtocol):
            self._protocol.send_response(self._protocol.accept(event))
        if not self._protocol.handshake_exc and not self.opened.done():
            self.opened.set_result(True)
            self._timer = self._loop.call_later(limits.HEARTBEAT_SECONDS, self._beat)

    def _take(self, frame: Frame) -> None:
        if frame.opcode is Opcode.TEXT:
            self.close(CloseCode.UNSUPPORTED_DATA, "zv speaks msgpack in binary frames")
        elif frame.opcode is Opcode.BINARY or frame.opcode is Opcode.CONT:
            self._fragments += frame.data
            if frame.fin and self._fragments:
                self._inbox.put(self._fragments)
                self._fragments = b""
                return
        self._spare_frames += 1

    def _flush(self) -> None:
        self._flush_is_due = False
        pieces = self._protocol.data_to_send()
        if not pieces or self._transport is None or self._transport.is_closing():
            return
        data = b"".join(pieces)
        if self._transport.get_write_buffer_size() + len(data) > limits.BACKLOG_BYTES:
            self.abort()
            return
        self._transport.write(data)
        if b"" in pieces:  # the library's sign for the end
            self._transport.close()

    def _beat(self) -> None:
        """Check on the other end. Counting beats, not seconds, keeps a machine that was asleep from blaming it."""
        self._silent_beats += 1
        self._spare_frames = 0
        if self._silent_beats > limits.MISSED_HEARTBEATS:
            self.abort()
            return
        self._timer = self._loop.call_later(limits.HEARTBEAT_SECONDS, self._beat)
        if self._silent_beats > 1:
            self._ping()

    def _ping(self) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_ping(b"")
            self._flush()

    def _wind_down(self) -> None:
        """Take no more messages. The other end has a moment to read the last ones and to close in good order."""
        if not self.opened.done():
            self.opened.set_result(False)
        if not self._inbox.closed:
            self._inbox.close()
            if self._timer:
                self._timer.cancel()
            self._timer = self._loop.call_later(_CLOSING_SECONDS, self.abort)


def dial(address: Address) -> Dial:
    """Return how to link here. Any certificate is accepted: the client compares its fingerprint before it sends."""

    async def connect() -> Link:
        return await _shake_hands(await _reach(address), address)

    return connect


async def _reach(address: Address) -> socket.socket:
    refusals: list[Refusal] = []
    for family, _, _, _, target in await _resolve(address):
        try:
            return await _connect(family, target)
        except ConnectionRefusedError:
            refusals.insert(0, Refusal("connection_refused", address=str(address), port=address.port))
        except TimeoutError:
            refusals.append(Refusal("no_answer", address=str(address), port=address.port))
        except OSError:
            refusals.append(Refusal("no_route", address=str(address)))
    raise refusals[0]


async def _resolve(address: Address) -> list[Any]:
    """Look up a few of the name's addresses, IPv4 first."""
    try:
        async with asyncio.timeout(2 * limits.HELLO_SECONDS):
            found = await asyncio.get_running_loop().getaddrinfo(address.host, address.port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise Refusal("unknown_host", host=address.host) from None
    return sorted(found, key=lambda entry: entry[0] != socket.AF_INET)[:3]


async def _connect(family: int, target: Any) -> socket.socket:
    sock = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        sock.setblocking(False)
        async with asyncio.timeout(limits.HELLO_SECONDS):
            await asyncio.get_running_loop().sock_connect(sock, target)
    except BaseException:
        sock.close()
        raise
    return sock


async def _shake_hands(sock: socket.socket, address: Address) -> WebSocket:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    uri = WebSocketURI(True, "zv", address.port, "/", "")
    link = WebSocket(ClientProtocol(uri, max_size=limits.HOST_MESSAGE_BYTES, logger=SILENT))
    try:
        async with asyncio.timeout(limits.HELLO_SECONDS):
            await asyncio.get_running_loop().create_connection(lambda: link, sock=sock, ssl=context, server_hostname="")
            if await link.opened:
                return link
    except OSError:
        pass
    except BaseException:
        link.abort()
        raise
    link.abort()
    raise Refusal("not_a_host", address=str(address))
