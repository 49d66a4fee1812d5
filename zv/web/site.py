"""What a browser can ask for: the page, its few files, and a socket to an app of its own."""

import asyncio
import hashlib
import ipaddress
import logging
import re
import secrets
import shutil
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from zv.net.address import Address
from zv.web.page import language_of, render_page
from zv.web.session import MOST_MESSAGE_BYTES, Ending, Session

MOST_GUESTS = 12
MOST_PER_ADDRESS = 4
MOST_IDLE_HOMES = 200

SILENT = logging.Logger("zv.web", logging.CRITICAL)
"""The library would log a traceback for junk at the port, across the host's screen."""

_TOKEN = re.compile(r"[A-Za-z0-9_-]{43}")
_POLICY = "default-src 'self'; connect-src 'self' ws://{host}; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"


class Site:
    def __init__(self, host: Address, homes: Path) -> None:
        self._host, self._folder = host, homes
        self._cookie = f"zv-guest-{host.port}"  # Cookies ignore ports, and a machine may run two hosts.
        self._files = _files()
        self._sessions: dict[Path, Session] = {}
        self._homes: list[Path] = []
        """The one that was used longest ago first."""
        self.app = web.Application(middlewares=[_by_own_name_only])
        self.app.add_routes([web.get("/", self._page), web.get("/ws", self._socket), web.get("/{name}", self._file)])
        self.app.on_shutdown.append(self._send_all_away)

    async def _page(self, request: web.Request) -> web.Response:
        if request.query_string:  # The terminal's script would obey some of it.
            raise web.HTTPFound("/")
        token = self._token(request)
        is_new = token is None or self._home(token) not in self._homes
        page = render_page(language_of(request.headers.get("Accept-Language", "")), is_new=is_new)
        headers = {"Cache-Control": "no-store", "Content-Security-Policy": _POLICY.format(host=request.host)}
        response = web.Response(text=page, content_type="text/html", headers=headers)
        token = token or secrets.token_urlsafe(32)
        response.set_cookie(self._cookie, token, httponly=True, samesite="Lax", max_age=24 * 3600)
        return response

    async def _file(self, request: web.Request) -> web.FileResponse:
        if request.match_info["name"] not in self._files:
            raise web.HTTPNotFound
        return web.FileResponse(self._files[request.match_info["name"]])

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        if request.headers.get("Origin", "").lower() != f"http://{request.host}".lower():
            raise web.HTTPForbidden(text="Only zv's own page may connect.")
        socket = web.WebSocketResponse(heartbeat=15, max_msg_size=MOST_MESSAGE_BYTES, compress=False, timeout=1)
        await socket.prepare(request)
        token = self._token(request)
        ending = Ending.NO_COOKIE if token is None else await self._attend(request, socket, self._home(token))
        await socket.close(code=ending)
        return socket

    async def _attend(self, request: web.Request, socket: web.WebSocketResponse, home: Path) -> Ending:
        others = [session.peer for other, session in self._sessions.items() if other != home]
        if len(others) >= MOST_GUESTS or others.count(request.remote) >= MOST_PER_ADDRESS:
            return Ending.FULL
        earlier = self._sessions.get(home)
        session = self._sessions[home] = Session(socket, request.remote, replaces=earlier)
        try:
            self._make_room_for(home)
            language = language_of(request.headers.get("Accept-Language", ""))
            return await session.run(["join", str(self._host), "--guest", "--lang", language], home, request.query)
        finally:
            if self._sessions.get(home) is session:
                del self._sessions[home]

    def _make_room_for(self, home: Path) -> None:
        self._homes = [*(other for other in self._homes if other != home), home]
        for oldest in [other for other in self._homes if other not in self._sessions][:-MOST_IDLE_HOMES]:
            self._homes.remove(oldest)
            shutil.rmtree(oldest, ignore_errors=True)

    def _token(self, request: web.Request) -> str | None:
        token = request.cookies.get(self._cookie, "")
        return token if _TOKEN.fullmatch(token) else None

    def _home(self, token: str) -> Path:
        return self._folder / hashlib.sha256(token.encode()).hexdigest()[:32]

    async def _send_all_away(self, _: web.Application) -> None:
        await asyncio.gather(*(session.end(Ending.HOST_STOPPED) for session in self._sessions.values()))


@web.middleware
async def _by_own_name_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A site on the internet can point a name of its own at this machine, and would then pass the origin check."""
    if not _is_local_name(request.host):
        raise web.HTTPForbidden(text="Open the link that the host's screen shows, with its numbers.")
    return await handler(request)


def _is_local_name(host: str) -> bool:
    name = re.sub(r":[0-9]+$", "", host.lower())
    with suppress(ValueError):
        return "%" not in str(ipaddress.ip_address(name.removeprefix("[").removesuffix("]")))
    return bool(re.fullmatch(r"[a-z0-9-]+(\.local)?", name))


def _files() -> dict[str, Path]:
    """All that is served from disk. The terminal in the page is textual-serve's."""
    spec = find_spec("textual_serve")
    assert spec is not None and spec.origin is not None
    theirs, ours = Path(spec.origin).parent / "static", Path(__file__).parent / "static"
    return {
        "textual.js": theirs / "js" / "textual.js",
        "xterm.css": theirs / "css" / "xterm.css",
        "mono.ttf": theirs / "fonts" / "RobotoMono-VariableFont_wght.ttf",
        **{name: ours / name for name in ("page.css", "page.js", "icon.svg")},
    }
