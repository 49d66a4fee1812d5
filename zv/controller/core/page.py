"""The base class of every menu, form, list and table."""

import asyncio
import itertools
from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from zv.controller.core.cursor import Cursor
from zv.controller.core.user import User
from zv.controller.display.display import Action, Call, Display, Panel
from zv.controller.text.lines import Line, LineKind
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.words.refusals import explain

T = TypeVar("T")

NOTICE_SECONDS = 8.0
_PAGE_IDS = itertools.count(1)


class Page(Generic[T]):
    """A page says in `show` what to display. `await user.open(page)` returns the `T` that it was closed with."""

    is_lesson = False
    """The person is at other cards than their table's, and the others are told so."""
    is_passing = True
    """Nothing is lost if it closes unasked, so the palette may go from here to a page of the menu below it."""
    has_fixed_words = False
    """Some of its words were translated as it opened, so the language must not change while it is open."""

    def __init__(self, user: User) -> None:
        self.user = user
        self.id = next(_PAGE_IDS)
        self.outcome: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()
        self.notice: Line | None = None
        self.cursor = Cursor()
        self.work: asyncio.Task[Any] | None = None
        """The action of this page that is still running. Meanwhile the page takes no other."""

    def show(self) -> Display:
        raise NotImplementedError

    def preview(self, key: str) -> tuple[Panel, ...] | None:
        """What to show beside the row with this key while it is pointed at; None on a page that has no previews."""
        return None

    def palette_actions(self) -> Iterable[Action]:
        """The actions that are not on display, but can be asked for by name."""
        return ()

    async def run(self) -> None:
        """What the page does by itself while it is open. A refusal closes it, and is raised by `open`."""

    def call(self) -> Call | None:
        """What this page needs from the person. It shows on the page in front, which may be this one."""
        return None

    def whereabouts(self) -> str:
        """Where the person is in a tournament. It shows on this page, and on those that lie on it."""
        return ""

    def on_news(self, line: Line) -> None:
        """Called with what is worth a notice at the table: a chat line, a nudge, a confirmation."""

    def quit_warning(self) -> str:
        return ""

    def rules(self) -> Rules | None:
        """The rules that the help should explain."""
        return None

    def close(self, outcome: T | None = None) -> None:
        if not self.outcome.done():
            self.outcome.set_result(outcome)
        self.user.pages.close(self)

    def close_action(self, label: str) -> Action:
        return Action("close", label, self.close, role="close")

    def say(self, text: str, kind: LineKind = "warning", *, stays: bool = False) -> None:
        """Show a notice until the next action. Unless it `stays`, it also goes after a few seconds."""
        notice = self.notice = Line(text, kind)
        if not stays:
            asyncio.get_running_loop().call_later(NOTICE_SECONDS, self._drop, notice)
        self.user.pages.changed()

    def refuse(self, refusal: Refusal) -> None:
        self.say(explain(refusal))

    def _drop(self, notice: Line) -> None:
        if self.notice is notice:
            self.notice = None
            self.user.pages.changed()
