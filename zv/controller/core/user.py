"""The one person whom a controller serves, and the parts that they are made of."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from zv.controller.core.page_stack import PageStack
from zv.game.refusal import Refusal
from zv.store.disk.file_queue import FileQueue
from zv.store.profile.settings import Settings, SettingsStore
from zv.words.language import system_language
from zv.words.refusals import explain

if TYPE_CHECKING:
    from zv.bots.pool.thinker import Thinker


class Preferences:
    """The stored settings, and the language in use, which `--lang` or a browser may set without storing it."""

    def __init__(self, store: SettingsStore, language: str | None) -> None:
        self.store = store
        self.language = language or store.current.language or system_language()

    def apply(self, **changes: Any) -> Refusal | None:
        self.language = changes.get("language") or self.language
        return self.store.apply(**changes)


class GameFlags(Struct):
    """What the game wants of the person, whichever page is in front."""

    asked: object = None
    """Identifies the question that a table waits for them to answer."""
    nudges: int = 0
    hurried: bool = False
    """The table's pace is 0, so nothing is guarded or animated."""
    tracking: bool = False
    """They have the card tracker open. It stays so from round to round."""


class LazyThinker:
    """It gives the host's shared thinker, or else starts one of its own when that is first needed."""

    def __init__(self, shared: Thinker | None) -> None:
        self._shared = self._thinker = shared

    def get(self) -> Thinker:
        if self._thinker is None:
            from zv.bots.pool.thinker import Thinker

            self._thinker = Thinker()
        return self._thinker

    def close(self) -> None:
        if self._thinker and not self._shared:
            self._thinker.close()


class User:
    def __init__(
        self,
        folder: Path,
        settings: SettingsStore,
        *,
        language: str | None = None,
        remote: bool = False,
        storage_key: str = "",
        thinker: Thinker | None = None,
    ) -> None:
        self.folder = folder
        self.remote = remote
        """Their device is not this machine, so they get none of its files, and type no password."""
        self.storage_key = storage_key
        """Names their score pad and their training in `folder`. It is empty for this machine's own user."""
        self.pages = PageStack()
        self.open = self.pages.open
        self.files = FileQueue(self._tell)
        """Their settings, pad and training are read and written through this, never on the event loop."""
        self.preferences = Preferences(settings, language)
        self.game = GameFlags()
        self.thinker = LazyThinker(thinker)
        self.quit: Callable[[], object] = lambda: None  # the controller fills this in
        self.name_at_host: Callable[[], str] = lambda: ""  # a session fills this in
        self.set_pace: Callable[[float], object] | None = None  # their own host fills this in
        self.page_link: Callable[[], str] = lambda: ""
        """For a browser, the link that brings another phone to the same host."""
        self.quit_warning = ""
        """What to know before quitting, where no page has a warning of its own. It is translated when shown."""

    @property
    def settings(self) -> Settings:
        return self.preferences.store.current

    @property
    def name(self) -> str:
        """What the host that they are at calls them, or else the name in their settings."""
        return self.name_at_host() or self.settings.name or ""

    def remember(self, **changes: Any) -> None:
        """Change settings at once and store them soon. Tell the person if that fails."""
        for page in self.pages if "language" in changes else ():
            page.notice = None
        self._tell(self.preferences.apply(**changes))
        if "bot_speed" in changes and self.set_pace:
            self.set_pace(self.settings.pace)
        self.files.start(self.preferences.store.save, self._tell)
        self.pages.changed()

    def _tell(self, fault: Refusal | None) -> None:
        if fault:
            self.pages.say(explain(fault))
