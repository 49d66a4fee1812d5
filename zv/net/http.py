"""A port for browsers: plain HTTP for a few files, and a WebSocket. The websockets library parses both."""

from collections.abc import Awaitable, Callable, Mapping
from http import HTTPStatus
from typing import NamedTuple

from websockets import http11
from websockets.datastructures import Headers
from websockets.server import ServerProtocol

from zv.net import limits
from zv.net.link import Link
from zv.net.listener import Listener
from zv.net.websocket import SILENT, WebSocket


class Request(NamedTuple):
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


class HttpListener(Listener):
    """Serves one request on each connection."""

    def __init__(self, route: Route, most_connections: int) -> None:
        super().__init__(_serve, None, most_connections)
        self._route = route

    def _new_link(self) -> WebSocket:
        return _BrowserLink(self._route)


async def _serve(link: Link) -> None:
    assert isinstance(link, _BrowserLink) and link.serve
    await link.serve(link)


class _BrowserLink(WebSocket):
    def __init__(self, route: Route) -> None:
        self._server = ServerProtocol(max_size=limits.CLIENT_MESSAGE_BYTES, logger=SILENT)
        super().__init__(self._server)
        self._route = route
        self.serve: Serve | None = None

    def _finish_handshake(self, event: http11.Request | http11.Response) -> None:
        assert isinstance(event, http11.Request)
        path, _mark, query = event.path.partition("?")
        answer = self._route(Request(path, query, {name.lower(): value for name, value in event.headers.raw_items()}))
        if isinstance(answer, Reply):
            status, body, headers = answer
            every = Headers({**headers, "Content-Length": str(len(body)), "Connection": "close"})
            self._server.send_response(http11.Response(status, status.phrase, every, body))
        else:
            self.serve = answer
            super()._finish_handshake(event)
