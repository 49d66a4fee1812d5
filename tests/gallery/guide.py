"""What the tours share: the app at its start menu, a way to act in it, and other members to play with."""

import asyncio
from contextlib import ExitStack, asynccontextmanager, chdir
from random import Random
from unittest.mock import patch

from tests.gallery.season import signed_in
from tests.host.harness import Player
from tests.tui.driver import has_its_preview
from zv.bots.base import answer
from zv.bots.heuristic.rules_of_thumb import EasyBot, NormalBot
from zv.cli.launch import host_starter
from zv.controller.entry.start import StartMenu
from zv.game.rules import Rules
from zv.host.core.options import HostOptions
from zv.host.server.host import Host
from zv.net import messages as m
from zv.net.address import Address
from zv.net.discovery import FoundHost
from zv.net.websocket import dial

_SHOWN_HOST = "192.168.1.20"
"""Only the screens name it. The host listens on loopback, where the others join it."""
_PATCHED = {
    "tests.controller.person.PATIENCE": 120,
    "tests.tui.driver.PATIENCE": 120,
    "zv.net.limits.MESSAGE_BURST": 10_000,
    "zv.controller.table.at_table.TRICK_SECONDS": 0,
    "zv.controller.table.at_table.READING_SECONDS": 600,
    "zv.controller.table.at_table.UNREACHED_SECONDS": 600,
    "zv.controller.table.at_table.DRAW_SECONDS": 600,
    "zv.controller.table.at_table.DRAW_PACES": 10**6,
    "zv.controller.entry.host_list.PATIENCE": 0.001,
    "zv.cli.outreach.join_addresses": lambda _bind, _port: [Address(_SHOWN_HOST, 7878)],
    "zv.web.site.join_addresses": lambda _bind, _port: [Address(_SHOWN_HOST, 7879)],
}


def finder_of(hosts):
    """Make a stand-in for the search, which sends nothing and finds these hosts."""

    class Finder:
        def __init__(self, found):
            self.found = found

        async def start(self):
            self.found(list(hosts))

        async def stop(self):
            pass

    return Finder


def nearby(name, last_number, *players, stage="lobby"):
    table = m.TableSummary(id=f"k{last_number}", stage=stage, rules=Rules(), players=players)
    address = Address(f"192.168.1.{last_number}", 7878)
    return FoundHost(name=name, fingerprint=f"{last_number:064}", addresses=(address,), tables=(table,), closed=False)


class Guide:
    """Acts through the controller, so it works alike in the terminal app and without a screen."""

    def __init__(self, app, folder, hosts):
        self.app, self.folder, self._hosts = app, folder, hosts
        self.controller = app.controller
        self.others = {}
        self._chance, self._easy = Random(2), EasyBot()
        self._easy.random = self._chance

    @property
    def display(self):
        return self.controller.display

    @property
    def session(self):
        return next(page.session for page in self.app.user.pages if hasattr(page, "session"))

    @property
    def view(self):
        return self.session.feed.latest.update.view

    async def until(self, condition):
        return await self.app.until(lambda: not self.controller.busy and condition())

    async def offered(self, id):
        return await self.until(lambda: self.display.action(id))

    async def do(self, *ids):
        for id in ids:
            await self.pick(id, None)

    async def pick(self, id, option):
        """Do an action with one of its options. A row is given by its key, or by its place in the list."""
        action = await self.offered(id)
        if isinstance(option, int) and action.group in ("part", "row") and action.role != "answer":
            option = action.options[option].value
        self.controller.do(id, option)
        await asyncio.sleep(0)
        await self.until(self._is_loaded)

    async def point(self, key):
        self.controller.point(key)
        await self.until(self._is_loaded)

    def _is_loaded(self):
        return self.display and has_its_preview(self.app.user)

    async def back(self, times=1):
        for _time in range(times):
            page = self.display.page
            await self.do("back")
            await self.until(lambda page=page: self.display.page != page)
        self.app.user.pages[-1].notice = None
        self.app.user.pages.changed()

    async def back_to(self, where):
        while self.display.where != where:
            await self.back()

    async def seat(self, *names):
        """Let members join the latest host, each with a bot to play for them."""
        port = self._hosts[-1].port
        for name in names:
            player = self.others[name] = Player(dial(Address("127.0.0.1", port)), signed_in(self.folder, name))
            await player.client.connect()
            await player.client.sit(name, None)
            player.play_on(lambda update: answer(NormalBot(), update.view))
        await self.until(lambda: any(seat.name == names[-1] for seat in self.session.room.seats))

    async def play_until(self, goal):
        """Play well with a few mistakes for the review, and go on from each round's result."""

        def step():
            shown = self.display
            return shown.action("answer") or (shown.where == "round" and shown.action("next"))

        while (action := await self.until(lambda: bool(goal()) or step())) is not True:
            moment = self.display.moment
            bot = self._easy if self._chance.random() < 0.3 else NormalBot()
            self.controller.do(action.id, answer(bot, self.view) if action.id == "answer" else None)
            await self.until(lambda moment=moment: self.display.moment != moment or not step())

    def is_asked(self, phase, round=1, tricks=0, cards=0):
        """Make the goal of being asked in this phase, once the game is at least so far."""

        def goal():
            view = self.display.action("answer") and self.view
            is_so_far = view and (view.round, len(view.tricks)) >= (round, tricks) and len(view.trick) >= cards
            return is_so_far and view.phase == phase

        return goal


@asynccontextmanager
async def at_the_start(front_end, folder, found=(), **settings):
    """Open the start menu. `front_end` is `running` of the terminal's driver, or `serving` for no screen."""
    hosts, start = [], Host.start

    async def start_and_note(host):
        await start(host)
        host.services.chance = Random(7)
        hosts.append(host)

    folder.mkdir(exist_ok=True)
    start_host = host_starter(HostOptions(folder, bind="127.0.0.1", port=0, pace=0.001))
    with ExitStack() as patches:
        stand_ins = {"zv.controller.entry.host_list.Finder": finder_of(found)}
        for name, value in (_PATCHED | stand_ins).items():
            patches.enter_context(patch(name, value))
        patches.enter_context(patch.object(Host, "start", start_and_note))
        patches.enter_context(chdir(folder / "stick" if (folder / "stick").exists() else folder))
        settings |= {"animations": False}
        async with front_end(lambda user: user.open(StartMenu(user, start_host)), folder, **settings) as app:
            guide = Guide(app, folder, hosts)
            try:
                await guide.until(lambda: guide.display.where == "start")
                yield guide
            finally:
                await asyncio.gather(*(player.close() for player in guide.others.values()))
