"""One browser's controller. It outlives the browser's sockets, as phones lock all the time."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from pathlib import Path

from zv.controller.core.controller import Controller
from zv.controller.core.user import User
from zv.game.refusal import Refusal
from zv.net import messages as m
from zv.net.client import Client
from zv.net.link import Link, Sockets
from zv.store.profile.keyring import Keyring
from zv.web.render import Painter
from zv.web.tab import Tab, Tap, turn_away

GRACE_SECONDS = 45.0
"""For this long after a browser's last socket closes, the table is not told, unless someone needs its place or name."""
LINGER_SECONDS = 3600.0
"""For this much longer, a browser that returns finds its pages as it left them."""
MOST_TABS = 3
_REMEMBERED_TAPS = 32 * MOST_TABS
_ANSWER_SECONDS = 0.1


class Visit:
    def __init__(
        self,
        user: User,
        flow: Callable[[User, Client], Awaitable[None]],
        secret: str,
        *,
        dial: Callable[[str, Sockets], Awaitable[Link]],
        key: Callable[[], str | None],
        private: Path,
        lingers: bool,
    ) -> None:
        """No page may learn the name of the folder `private`. Unless it `lingers`, it ends when a socket closes."""
        self.user = user
        self.peer = ""
        self.tabs: list[Tab] = []
        self._dial_host = dial
        self._key = key
        self._lingers = lingers
        self.client = Client(self._dial, Keyring(None), secret=secret)
        self.controller = Controller(user, lambda user: flow(user, self.client), self._changed)
        self._painter = Painter(self.controller, private)
        self._host_link: Link | None = None
        self._present = asyncio.Event()
        self._stopped = False
        self._has_moved = False
        self._late_paint: asyncio.TimerHandle | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._done_taps: deque[str] = deque(maxlen=_REMEMBERED_TAPS)

    async def run(self) -> None:
        try:
            if not self._stopped:
                await self.controller.run()
        except Refusal as refusal:
            self._turn_away(self.tabs, refusal)
        finally:
            self.stop()

    def stop(self) -> None:
        self._stopped = True
        self.controller.stop()
        self._after(None)
        for tab in self.tabs:
            tab.link.close()

    async def attend(self, link: Link) -> None:
        """Serve a socket until it closes. All tabs of a browser show the same."""
        if self._stopped:
            return
        self.tabs.append(tab := Tab(link))
        self._turn_away(self.tabs[:-MOST_TABS], Refusal("web_other_tab"))
        self.peer = link.peer
        self._after(None)
        if not self._present.is_set():
            self._present.set()
            self.client.check_link()
        self._paint()
        try:
            async for tap in tab.taps():
                self._do(tap)
        finally:
            self.tabs.remove(tab)
            if not self._lingers:
                self.stop()
            elif not self.tabs and not self._stopped:
                self._present.clear()
                self._after(GRACE_SECONDS, self._drop_host_link)

    def key_renewed(self) -> None:
        """Give the new key to a browser that is at a table. Any other is turned away, and needs the new link."""
        if m.Leave() in self.client.rights.may:
            self._paint()
        else:
            self._turn_away(self.tabs, Refusal("wrong_key"))

    def _do(self, tap: Tap) -> None:
        """Do a tap just once: a page sends it again if it has not heard that it arrived."""
        if tap.id not in self._done_taps:
            self._done_taps.append(tap.id)
            if tap.moment in self._painter.moments:
                asked = self.controller.status.asked
                self.controller.do(tap.do, tap.option)
                self._has_moved = bool(asked and not self.controller.status.asked)

    def _changed(self) -> None:
        """The host's answer to a move is usually here at once, so the moment before it is not painted."""
        if self._has_moved:
            self._has_moved = False
            self._late_paint = asyncio.get_running_loop().call_later(_ANSWER_SECONDS, self._paint)
        else:
            self._paint()

    def _paint(self) -> None:
        if self._late_paint:
            self._late_paint.cancel()
        if self.tabs and not self._stopped:
            parts, state = self._painter.paint(self.controller.status.name)
            for tab in self.tabs:
                tab.show(parts, state | {"key": self._key() or ""})

    async def _dial(self) -> Link:
        await self._present.wait()
        self._host_link = await self._dial_host(self.peer, lambda: [tab.link for tab in self.tabs])
        return self._host_link

    def _drop_host_link(self) -> None:
        if self._host_link:
            self._host_link.close()
        self._after(LINGER_SECONDS, self.stop)

    def _after(self, seconds: float | None, then: Callable[[], object] = lambda: None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None if seconds is None else asyncio.get_running_loop().call_later(seconds, then)

    def _turn_away(self, tabs: list[Tab], refusal: Refusal) -> None:
        for tab in tabs:
            turn_away(tab.link, refusal, self.controller.status.language)
