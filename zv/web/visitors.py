"""Which browsers are here. Each has one visit, whatever happens to its sockets."""

import asyncio
import hashlib
import logging
import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol

from zv.bots.pool.thinker import Thinker
from zv.controller.core.user import User
from zv.controller.entry.joining import join_from_browser
from zv.controller.entry.tv import show_on_tv
from zv.game.refusal import Refusal
from zv.net import limits
from zv.net.address import is_loopback
from zv.net.link import Dial, Link, Sockets
from zv.store.disk.file_queue import on_file_thread
from zv.store.profile.browsers import BrowserSettings
from zv.web.tab import turn_away
from zv.web.visit import Visit


class PageHost(Protocol):
    """The methods of the host that the site uses. This package may not import the host itself."""

    name: str
    fingerprint: str
    page_key: str | None

    def admits(self, key: str | None) -> bool: ...

    def dial_for(self, peer: str, key: str | None, sockets: Sockets) -> Dial: ...


class HostContext(NamedTuple):
    """What the page needs of the host beside which it runs."""

    host: PageHost
    folder: Path
    thinker: Thinker
    most_guests: int


class Caller(NamedTuple):
    """What the request for a socket says about its browser."""

    secret: str
    """It comes from the cookie, and is empty without one."""
    key: str
    language: str
    is_tv: bool


class Visitors:
    def __init__(self, context: HostContext, link: Callable[[], str]) -> None:
        self._context = context
        self._link = link
        self.visits: dict[str, Visit] = {}
        """The visits by browser, the least recently opened first."""
        self._running: set[asyncio.Task[None]] = set()
        self._ranking: Path | None = None
        """The folder whose ranking big screens may show."""

    async def serve(self, caller: Caller, link: Link) -> None:
        # A big screen is nobody, even in a browser that also holds a seat.
        secret = secrets.token_urlsafe(32) if caller.is_tv else caller.secret
        browser = hashlib.sha256(f"browser {secret}".encode()).hexdigest()[:32]
        is_admitted = self._context.host.admits(caller.key)
        if not (is_admitted and secret):
            turn_away(link, Refusal("web_no_cookie" if is_admitted else "wrong_key"), caller.language)
            return
        settings = None
        if browser not in self.visits:
            settings = await on_file_thread(BrowserSettings, self._context.folder, browser, self.visits)
        visit = self.visits.pop(browser, None)  # another tab may have begun it meanwhile
        if visit is None:
            assert settings is not None
            visit = self._begin(browser, secret, caller, link.peer, settings)
        self.visits[browser] = visit
        await visit.attend(link)

    def show_ranking(self, on: bool) -> None:
        self._ranking = self._context.folder if on else None
        for visit in self.visits.values():
            visit.controller.refresh()

    def key_renewed(self) -> None:
        for visit in self.visits.values():
            visit.key_renewed()

    async def close(self) -> None:
        for visit in list(self.visits.values()):
            visit.stop()
        await asyncio.gather(*self._running)

    def _begin(self, browser: str, secret: str, caller: Caller, peer: str, settings: BrowserSettings) -> Visit:
        host, folder, thinker, most = self._context
        if not is_loopback(peer):
            neighbours = [name for name, visit in self.visits.items() if visit.peer == peer]
            self._forget_absent(neighbours, limits.CONNECTIONS_PER_ADDRESS)
        self._forget_absent(list(self.visits), most)
        language = settings.current.language or caller.language
        user = User(settings.folder, settings, language=language, remote=True, storage_key=browser, thinker=thinker)
        user.page_link = self._link
        visit = Visit(
            user,
            partial(show_on_tv, link=self._link, ranking=lambda: self._ranking) if caller.is_tv else join_from_browser,
            secret,
            dial=lambda peer, sockets: host.dial_for(peer, host.page_key, sockets)(),
            key=lambda: host.page_key,
            private=folder,
            lingers=not caller.is_tv,
        )
        visit.peer = peer
        task = asyncio.create_task(self._run(browser, visit))
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return visit

    def _forget_absent(self, browsers: list[str], most: int) -> None:
        """Bound the memory that visits without a tab take. Their seats are kept. Who gets in is for the host to say."""
        absent = [browser for browser in browsers if not self.visits[browser].tabs]
        for browser in absent[: max(0, len(browsers) + 1 - most)]:
            self.visits.pop(browser).stop()

    async def _run(self, browser: str, visit: Visit) -> None:
        try:
            await visit.run()
        except Exception:  # The other pages play on, and this one starts afresh at its seat.
            logging.getLogger(__name__).exception("A page has failed.")
        finally:
            if self.visits.get(browser) is visit:
                del self.visits[browser]
