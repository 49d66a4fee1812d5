"""Those who come to an evening: app users at their start menu, and browsers at the host's page."""

import asyncio
import json
import secrets

from markupsafe import escape

from zv.cli.launch import host_starter
from zv.controller.core.controller import Controller
from zv.controller.core.user import User
from zv.controller.entry.start import StartMenu
from zv.controller.table.at_table import AtTable
from zv.host.core.options import HostOptions
from zv.net.link import pipe
from zv.store.profile.settings import SettingsFile
from zv.web.visitors import Caller
from zv.words.language import speaking


class Explorer:
    """What both kinds share. `controller` is None while the app or the browser is closed."""

    controller = last_checked = trip = None
    last_read = None, []
    is_new = False
    """Their machine has no club yet."""

    def __init__(self, name, language):
        self.name, self.first_language = name, language
        self.roams = 0
        """For so many more steps they try anything. Otherwise they make for a game."""
        self.wants_account = self.borrows = False
        """They make an account soon, or sign in to the operator's if they are one who `borrows`."""
        self.left = set()
        """The room that they have left, until they enter one again."""

    def __repr__(self):
        return f"{self.name} ({type(self).__name__})"

    @property
    def user(self):
        return self.controller._user

    @property
    def display(self):
        return self.controller.display

    @property
    def on_display(self):
        """The actions with their handlers, which know where they were made."""
        return self.controller._show(self.front)[1]

    @property
    def front(self):
        return self.controller._front

    @property
    def language(self):
        return self.controller.status.language

    @property
    def table_page(self):
        return next((page for page in self.user.pages if isinstance(page, AtTable)), None)

    @property
    def room_id(self):
        return self.table_page.session.room_id if self.controller and self.table_page else None

    @property
    def is_called(self):
        return bool(self.user.game.asked or self.display.action("agree"))

    @property
    def in_seasons(self):
        return any(type(page).__name__ == "SeasonList" for page in self.user.pages)

    @property
    def session(self):
        return next((page.session for page in reversed(self.user.pages) if hasattr(page, "session")), None)


class AppUser(Explorer):
    is_phone = False

    def __init__(self, name, language, folder, is_new, **host_options):
        super().__init__(name, language)
        self.folder, self.is_new = folder, is_new
        self.options = HostOptions(folder, bind="127.0.0.1", port=0, **host_options)
        self._running = None

    def start(self, _world):
        settings = SettingsFile(self.folder)
        user = User(self.folder, settings, language=settings.current.language or self.first_language)
        starter = host_starter(self.options)
        self.controller = Controller(user, lambda user: user.open(StartMenu(user, starter)), lambda: None)
        self._running = asyncio.create_task(self.controller.run())

    def follow(self, _world):
        """An app that ends must end well."""
        if self._running and self._running.done():
            running, self._running, self.controller = self._running, None, None
            running.result()

    async def stop(self, world):
        if self._running:
            self.controller.stop()
            await world.finish(asyncio.wait([self._running]))
            self.follow(world)

    def offers(self):
        """The actions on display, and those that the palette finds. Only a page's own form has fields to type in."""
        with speaking(lambda: self.language):
            by_name = [action for action in self.controller._palette_actions() if not action.fields]
        return list({action.id: action for action in (*by_name, *self.on_display)}.values())


class Browser(Explorer):
    is_phone = True

    def __init__(self, name, language, host_folder, *, is_tv=False):
        super().__init__(name, language)
        self.folder, self.is_tv = host_folder, is_tv
        self.parts = {}
        self.is_open = False
        self._secret = secrets.token_urlsafe(32)
        self._socket = self._serving = self._visitors = None

    def start(self, world):
        self.is_open = True
        self.follow(world)

    def follow(self, world):
        """Do what the page's script does: keep the HTML that comes, and connect whenever there is no socket."""
        while self._socket and self._socket._mine._messages:
            self._socket._mine._bytes = 0
            self.parts |= json.loads(self._socket._mine._messages.popleft()).get("parts", {})
        if self._serving and self._serving.done():
            self._serving.result()
            self._socket = self._serving = None
        entrances = world.entrances.get(self.folder) if self.folder in world.hosts else None
        if self.is_open and not self._socket and entrances and entrances.site:
            self._socket, self._far = pipe("", "127.0.0.1")
            self._visitors, self.parts = entrances.site.visitors, {}
            caller = Caller(self._secret, world.hosts[self.folder].page_key or "", self.first_language, self.is_tv)
            self._serving = asyncio.create_task(self._visitors.serve(caller, self._far))
        visits = self._visitors.visits.values() if self._socket else ()
        own = (visit for visit in visits if any(tab.link is self._far for tab in visit.tabs))
        self.controller = next((visit.controller for visit in own), None)

    async def stop(self, world):
        self.is_open = False
        if self._socket:
            self._socket.close()
        await world.settle()
        self.follow(world)

    def offers(self):
        """A phone can do only what its HTML has a control for."""
        html = self.parts["call"] + (self.parts["over"] or "".join(self.parts.values()))
        return [action for action in self.on_display if f'data-do="{escape(action.id)}"' in html]
