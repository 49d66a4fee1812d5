"""A port for browsers: plain HTTP for a few files, and a WebSocket. The h11 library reads and writes the HTTP."""

import re
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from email.utils import formatdate
from http import HTTPStatus
from typing import NamedTuple

import h11
from websockets.server import ServerProtocol

from zv.net import limits
from zv.net.link import Link
from zv.net.listener import Listener
from zv.net.places import Places
from zv.net.websocket import SILENT, WebSocket

_HANDSHAKE_HEADERS = ("host", "connection", "upgrade", "sec-websocket-key", "sec-websocket-version")
_ABSOLUTE_TARGET = re.compile(r"http://([^/?]*)/?(.*)", re.IGNORECASE)


class Request(NamedTuple):
    method: str
    path: str
    query: str
    headers: Mapping[str, str]
    """The keys are in lower case."""


class Reply(NamedTuple):
    status: HTTPStatus
    body: bytes
    headers: Mapping[str, str]


Serve = Callable[[Link], Awaitable[None]]
Route = Callable[[Request], Reply | Serve]
"""Gives the reply to a request, or what is to serve the WebSocket that it asks for."""
Reject = Callable[[HTTPStatus], Reply]
"""Gives the reply to what cannot be read as a request."""


class HttpListener(Listener):
    """Serves one request on each connection."""

    def __init__(self, route: Route, reject: Reject, most_connections: int) -> None:
        super().__init__(_serve, None, Places(most_connections))
        self._route = route
        self._reject = reject

    def _new_link(self) -> WebSocket:
        return _BrowserLink(self._route, self._reject)


async def _serve(link: Link) -> None:
    assert isinstance(link, _BrowserLink) and link.serve
    await link.serve(link)


class _BrowserLink(WebSocket):
    """It reads one request, and becomes a WebSocket only if that asks for one."""

    def __init__(self, route: Route, reject: Reject) -> None:
        super().__init__(ServerProtocol(max_size=limits.CLIENT_MESSAGE_BYTES, logger=SILENT))
        self._route = route
        self._reject = reject
        self._http = h11.Connection(h11.SERVER, max_incomplete_event_size=limits.REQUEST_BYTES - 1)
        self._room = limits.REQUEST_BYTES
        self.serve: Serve | None = None

    def data_received(self, data: bytes) -> None:
        if self.serve:
            super().data_received(data)
        elif not self.opened.done():
            self._read(data[: self._room])

    def _read(self, data: bytes) -> None:
        self._room -= len(data)
        if not self._http.trailing_data[0] and not (data := data.lstrip(b"\r\n")) and self._room:
            return  # blank lines may come before a request
        is_head = (self._http.trailing_data[0] + data).startswith(b"HEAD ")
        self._http.receive_data(data)
        try:
            event = self._http.next_event()
        except h11.RemoteProtocolError as error:
            self._reply(self._reject(HTTPStatus(error.error_status_hint)), with_body=not is_head)
            return
        if isinstance(event, h11.Request):
            self._answer(_request_of(event))

    def _answer(self, request: Request) -> None:
        answer = self._route(request)
        if isinstance(answer, Reply):
            self._reply(answer, with_body=request.method != "HEAD")
            return
        # The websockets library gets only what it needs, as it refuses a long line of other sites' cookies.
        self.serve = answer
        lines = [f"{name}: {value}\r\n" for name, value in request.headers.items() if name in _HANDSHAKE_HEADERS]
        super().data_received(f"GET / HTTP/1.1\r\n{''.join(lines)}\r\n".encode())

    def _reply(self, reply: Reply, *, with_body: bool) -> None:
        """Send a reply and end our side. Closing with a request still unread could make the browser lose the reply."""
        assert self._transport is not None
        status, body, headers = reply
        every = {"Connection": "close", "Content-Length": str(len(body)), "Date": formatdate(usegmt=True), **headers}
        head = self._http.send(h11.Response(status_code=status, reason=status.phrase, headers=list(every.items())))
        with suppress(OSError):
            self._transport.write(head + body if with_body else head)
            self._transport.write_eof()
        self._wind_down()


def _request_of(event: h11.Request) -> Request:
    headers: dict[str, str] = {}
    for raw_name, raw_value in event.headers:
        name, value = raw_name.decode(), raw_value.decode("ascii", "backslashreplace")
        separator = "; " if name == "cookie" else ", "
        headers[name] = f"{headers[name]}{separator}{value}" if name in headers else value
    target = event.target.decode()
    if absolute := _ABSOLUTE_TARGET.fullmatch(target):
        headers["host"], target = absolute[1], f"/{absolute[2]}"
    path, _mark, query = target.partition("?")
    return Request(event.method.decode(), path, query, headers)
