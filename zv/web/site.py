"""What a browser can ask for: the page, its few files, and a socket to a controller of its own."""

import ipaddress
import re
import secrets
from contextlib import suppress
from functools import partial
from http import HTTPStatus

from zv.game.refusal import Refusal
from zv.net.http import HttpListener, Reply, Request, Serve
from zv.net.interfaces import join_addresses
from zv.web import files, render
from zv.web.visitors import Caller, HostContext, Visitors
from zv.words.language import first_known, speaking
from zv.words.refusals import explain

_SECRET = re.compile(r"[A-Za-z0-9_-]{43}")
_COOKIE_SECONDS = 400 * 24 * 3600
"""No browser keeps a cookie for longer."""
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src ws://{host}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_LAST_PORT = 65535
_CONNECTIONS_PER_GUEST = 3
"""A browser fetches the page's files side by side."""


class Site:
    def __init__(self, context: HostContext) -> None:
        self._context = context
        self._addresses: list[str] = []
        self._cookie = f"zv-{context.host.fingerprint[:12]}"  # Cookies ignore ports, and a machine may run two hosts.
        self.visitors = Visitors(context, lambda: self.links[0])
        most = _CONNECTIONS_PER_GUEST * context.most_guests + 16
        self._listener = HttpListener(self._route, most)

    @property
    def links(self) -> tuple[str, ...]:
        """The links that a guest can open, the likeliest first."""
        key = self._context.host.page_key
        return tuple(f"http://{address}/{f'?{key}' if key else ''}" for address in self._addresses)

    def open(self, bind: str | None, port: int) -> None:
        if port > _LAST_PORT:
            raise Refusal("web_cannot_listen", port=port, cause=f"> {_LAST_PORT}")
        try:
            port = self._listener.open(bind, port)
        except Refusal as refusal:
            if refusal.code == "port_in_use":
                raise Refusal("web_port_in_use", port=port) from None
            raise Refusal("web_cannot_listen", port=port, cause=refusal.details.get("cause", bind)) from None
        hosts = (address.host for address in join_addresses(bind, port))
        self._addresses = [f"[{host}]:{port}" if ":" in host else f"{host}:{port}" for host in hosts]

    async def close(self) -> None:
        """Stop serving. Seats are kept, and pages keep trying to get back."""
        await self._listener.close()
        await self.visitors.close()

    def _route(self, request: Request) -> Reply | Serve:
        header, path = request.headers.get, request.path
        host = header("host", "").lower()
        language = first_known(header("accept-language", "").split(","))
        if not _is_local_name(host):
            return _refusal(Refusal("web_wrong_name"), language)
        if path in files.served():
            return files.reply(path, zipped="gzip" in header("accept-encoding", ""))
        key = request.query.partition("&")[0].removesuffix("=")  # Chat apps add to a link.
        if path in ("/ws", "/tv/ws"):
            if header("origin", "").lower() != f"http://{host}":
                return _refusal(Refusal("web_wrong_name"), language)
            return partial(self.visitors.serve, Caller(self._secret(request), key, language, is_tv=path != "/ws"))
        if path not in ("/", "/tv", "/tv/"):
            return Reply(HTTPStatus.NOT_FOUND, b"", {})
        if not self._context.host.admits(key):
            return _refusal(Refusal("wrong_key"), language)
        with speaking(lambda: language):
            page = render.shell(is_tv=path != "/")
        cookie = f"{self._cookie}={self._secret(request) or secrets.token_urlsafe(32)}"
        cookie += f"; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
        return Reply(HTTPStatus.OK, page.encode(), _page_headers(host) | {"Set-Cookie": cookie})

    def _secret(self, request: Request) -> str:
        """Read our cookie by hand: `http.cookies` gives up at an odd one that another site on this machine has set."""
        cookies = (one.strip().partition("=") for one in request.headers.get("cookie", "").split(";"))
        return next((value for name, _sign, value in cookies if name == self._cookie and _SECRET.fullmatch(value)), "")


def _refusal(refusal: Refusal, language: str) -> Reply:
    with speaking(lambda: language):
        return Reply(HTTPStatus.FORBIDDEN, render.refusal_page(explain(refusal)).encode(), _page_headers("localhost"))


def _page_headers(host: str) -> dict[str, str]:
    # A policy has no way to write an IPv6 address. There, 'self' stands for the socket too.
    policy = _POLICY.replace("ws://{host}", "'self'") if "[" in host else _POLICY.format(host=host)
    return {
        "Content-Type": "text/html; charset=utf-8",
        "Content-Security-Policy": policy,
        "Cache-Control": "no-store",
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
    }


def _is_local_name(host: str) -> bool:
    """Guard against DNS rebinding: a site that points its own name at this machine would pass the origin check."""
    name = re.sub(r":[0-9]+\Z", "", host)
    with suppress(ValueError):
        return "%" not in str(ipaddress.ip_address(name.removeprefix("[").removesuffix("]")))
    return bool(re.fullmatch(r"[a-z0-9-]+(\.local)?", name))
