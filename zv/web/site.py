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
from zv.net.ports import Port
from zv.web import files, render
from zv.web.visitors import Caller, HostContext, Visitors
from zv.web.warm_up import warm_up
from zv.words.language import LANGUAGES, first_known, speaking
from zv.words.refusals import explain

_SECRET = re.compile(r"[A-Za-z0-9_-]{43}")
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?!\.\d*[1-9]))", re.IGNORECASE)
"""It is named, and not with a weight of 0."""
_COOKIE_SECONDS = 400 * 24 * 3600
"""No browser keeps a cookie for longer."""
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src ws://{host}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_PAGES = {"/": False, "/tv": True, "/tv/": True}
_SOCKETS = {"/ws": False, "/tv/ws": True}
"""Each path, with whether it is the big screen's."""
_HOME_DOMAINS = ("fritz.box", "home", "home.arpa", "internal", "lan", "localdomain")
"""What routers put after a machine's name. No outsider can get a name in these."""
_CONNECTIONS_PER_GUEST = 3
"""A browser fetches the page's files side by side."""


class Site:
    def __init__(self, context: HostContext) -> None:
        self._context = context
        self._addresses: list[str] = []
        self._cookie = f"zv-{context.host.fingerprint[:12]}"  # Cookies ignore ports, and a machine may run two hosts.
        self.visitors = Visitors(context, lambda: self.links[0])
        most = _CONNECTIONS_PER_GUEST * context.most_guests + 16
        self._listener = HttpListener(self._route, _unreadable, most)

    @property
    def links(self) -> tuple[str, ...]:
        """The links that a guest can open, the likeliest first."""
        key = self._context.host.page_key
        return tuple(f"http://{address}/{f'?{key}' if key else ''}" for address in self._addresses)

    def open(self, port: Port) -> None:
        warm_up()
        try:
            self._listener.open(port)
        except Refusal as refusal:
            if refusal.code == "port_in_use":
                raise Refusal("web_port_in_use", port=port.number) from None
            cause = refusal.details.get("cause", port.bind)
            raise Refusal("web_cannot_listen", port=port.number, cause=cause) from None
        self._addresses = [
            f"[{one.host}]:{one.port}" if ":" in one.host else f"{one.host}:{one.port}"
            for one in join_addresses(port.bind, port.number)
        ]

    async def close(self) -> None:
        """Stop serving. Seats are kept, and pages keep trying to get back."""
        await self._listener.close()
        await self.visitors.close()

    def _route(self, request: Request) -> Reply | Serve:
        header, path = request.headers.get, request.path
        host = header("host", "").lower()
        language = first_known(header("accept-language", "").split(","))
        key = request.query.partition("&")[0].removesuffix("=")  # Chat apps add to a link.
        refuse = partial(_refusal, [language])
        if not _is_local_name(host, self._context.host.name):
            return refuse(HTTPStatus.FORBIDDEN, "web_wrong_name")
        if path not in _PAGES and path.lower() in _PAGES:
            location = f"{path.lower()}?{request.query}".removesuffix("?")
            return Reply(HTTPStatus.MOVED_PERMANENTLY, b"", {"Location": location})
        if path not in (*_PAGES, *_SOCKETS, *files.served()):
            return refuse(HTTPStatus.NOT_FOUND, "web_no_page")
        if request.method not in ("GET", "HEAD"):
            return refuse(HTTPStatus.METHOD_NOT_ALLOWED, "web_bad_request", Allow="GET, HEAD")
        if path in files.served():
            return files.reply(path, zipped=bool(_TAKES_GZIP.search(header("accept-encoding", ""))))
        if path in _SOCKETS:
            if request.method != "GET" or header("upgrade", "").lower() != "websocket":
                upgrade = {"Upgrade": "websocket", "Connection": "upgrade, close"}
                return refuse(HTTPStatus.UPGRADE_REQUIRED, "web_no_page", **upgrade)
            if header("origin", "").lower() != f"http://{host}":
                return refuse(HTTPStatus.FORBIDDEN, "web_wrong_name")
            return partial(self.visitors.serve, Caller(self._secret(request), key, language, is_tv=_SOCKETS[path]))
        if not self._context.host.admits(key):
            return refuse(HTTPStatus.FORBIDDEN, "wrong_key")
        with speaking(lambda: language):
            page = render.shell(is_tv=_PAGES[path])
        cookie = f"{self._cookie}={self._secret(request) or secrets.token_urlsafe(32)}"
        cookie += f"; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
        return Reply(HTTPStatus.OK, page.encode(), _page_headers(host) | {"Set-Cookie": cookie})

    def _secret(self, request: Request) -> str:
        """Read our cookie by hand: `http.cookies` gives up at an odd one that another site on this machine has set."""
        cookies = (one.strip().partition("=") for one in request.headers.get("cookie", "").split(";"))
        return next((value for name, _sign, value in cookies if name == self._cookie and _SECRET.fullmatch(value)), "")


def _unreadable(status: HTTPStatus) -> Reply:
    """The browser's language is not known, so the sentence comes in each."""
    is_too_large = status is HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
    return _refusal(list(LANGUAGES), status, "web_request_too_large" if is_too_large else "web_bad_request")


def _refusal(languages: list[str], status: HTTPStatus, code: str, **headers: str) -> Reply:
    sentences = []
    for language in languages:
        with speaking(partial(str, language)):
            sentences.append(explain(Refusal(code)))
    with speaking(lambda: languages[0]):
        return Reply(status, render.refusal_page(" · ".join(sentences)).encode(), _page_headers("localhost") | headers)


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


def _is_local_name(host: str, machine: str) -> bool:
    """Guard against DNS rebinding: a site that points its own name at this machine would pass the origin check."""
    name = re.sub(r":[0-9]+\Z", "", host)
    with suppress(ValueError):
        return "%" not in str(ipaddress.ip_address(name.removeprefix("[").removesuffix("]")))
    label, _dot, domain = name.removesuffix(".").partition(".")
    is_at_home = domain in ("", "local") or (label == machine.lower() and domain in _HOME_DOMAINS)
    return is_at_home and bool(re.fullmatch("[a-z0-9-]+", label))
