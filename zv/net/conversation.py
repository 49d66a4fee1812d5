"""The client's side of one link: the hello, and requests paired with their replies."""

import asyncio
import itertools
from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from zv.game.refusal import Refusal
from zv.net import limits
from zv.net.codec import Encoded, decode_from_host, encode
from zv.net.link import Link, LinkClosed
from zv.net.messages import FEATURES, PROTOCOL, Hello, Message, Refused, Return, Sit, TableInfo, Watch, Welcome
from zv.net.vetting import vet
from zv.version import VERSION

REPLY_SECONDS = 30.0

M = TypeVar("M", bound=Message)


class Conversation:
    """`hear` gets every message in the order of arrival, replies too. `on_quiet` is called when `quiet` changes."""

    def __init__(
        self, link: Link, hear: Callable[[Message], None], on_quiet: Callable[[bool], None] = lambda _: None
    ) -> None:
        self.link = link
        self.cause: Refusal | None = None
        """Why the conversation ended, where that is known."""
        self.quiet = False
        self._hear = hear
        self._on_quiet = on_quiet
        self._probing: asyncio.TimerHandle | asyncio.Task[None] | None = None
        self._arriving = False
        """A seat has been asked for. If the client was at that table before, it may be in another game by now."""
        self._refs = itertools.count(1)
        self._replies: dict[int, asyncio.Future[Message | None]] = {}
        self.reading = asyncio.create_task(self._read())

    async def greet(self) -> Welcome:
        welcome = await self.request(Hello(PROTOCOL, f"zv {VERSION}", FEATURES), Welcome, limits.HELLO_SECONDS)
        if welcome.protocol != PROTOCOL:
            raise version_refusal(host=welcome.protocol, client=PROTOCOL)
        return welcome

    def send(self, message: Message) -> None:
        try:
            data = encode(message)
        except (UnicodeError, OverflowError):
            raise Refusal("bad_message", cause="text that is not Unicode, or a number too large") from None
        if len(data) > limits.CLIENT_MESSAGE_BYTES:
            raise Refusal("message_too_large", most=limits.CLIENT_MESSAGE_BYTES)
        self.link.send(data)
        if self._probing is None and not self.reading.done():
            self._probing = asyncio.get_running_loop().call_later(limits.QUIET_SECONDS, self.probe)

    def probe(self, *, drop: bool = False) -> None:
        """Ping now. A link that does not answer is quiet until it does, or with `drop` is given up."""
        self._stop_probing()
        self._probing = asyncio.create_task(self._probe(drop))

    async def request(self, message: Message, kind: type[M], seconds: float = REPLY_SECONDS) -> M:
        ref = next(self._refs)
        self._arriving |= isinstance(message, Sit | Watch | Return)
        self._replies[ref] = asyncio.get_running_loop().create_future()
        try:
            self.send(replace(message, ref=ref))
            async with asyncio.timeout(seconds):
                reply = None if self.reading.done() else await self._replies[ref]
        except TimeoutError:
            raise Refusal("no_reply") from None
        finally:
            del self._replies[ref]
        if reply is None:
            raise self.cause or Refusal("link_down")
        if isinstance(reply, Refused):
            raise Refusal(reply.code, **reply.details)
        if not isinstance(reply, kind):
            raise Refusal("bad_host")
        return reply

    async def close(self) -> None:
        self.link.close()
        self.reading.cancel()
        await self.link.wait_closed()

    async def _probe(self, drop: bool) -> None:
        while not await self.link.answers(limits.QUIET_SECONDS):
            if drop:
                self.link.close()
                return
            self._set_quiet(True)
        self._probing = None
        self._set_quiet(False)

    def _stop_probing(self) -> None:
        if self._probing:
            self._probing.cancel()
            self._probing = None

    def _set_quiet(self, quiet: bool) -> None:
        if quiet != self.quiet:
            self.quiet = quiet
            self._on_quiet(quiet)

    async def _read(self) -> None:
        table: TableInfo | None = None
        try:
            while True:
                data = await self.link.receive()
                message = data.message if isinstance(data, Encoded) else decode_from_host(data)
                self._stop_probing()
                self._set_quiet(False)
                if message is None:
                    continue
                if isinstance(message, TableInfo) and self._arriving:
                    table = None
                    self._arriving = False
                message = message if isinstance(data, Encoded) else vet(message, table)
                if isinstance(message, TableInfo):
                    table = message
                if isinstance(message, Refused) and message.last:
                    self.cause = Refusal(message.code, **message.details)
                    return
                self._hear(message)
                reply = self._replies.get(message.ref or 0)
                if reply and not reply.done():
                    reply.set_result(message)
        except Refusal:
            self.cause = Refusal("bad_host")
        except LinkClosed:
            pass
        finally:
            self._stop_probing()
            self.link.close()
            for reply in self._replies.values():
                if not reply.done():
                    reply.set_result(None)


def version_refusal(*, host: int, client: int) -> Refusal:
    """Say which side must upgrade. These two codes and their details are the same in every protocol version."""
    if client < host:
        return Refusal("client_too_old", host=host, client=client)
    return Refusal("host_too_old", host=host, client=client)
