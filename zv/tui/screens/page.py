"""The base of every screen."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable
from inspect import isawaitable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.screen import Screen
from textual.widget import Widget
from textual.worker import Worker

from zv.game.refusal import Refusal
from zv.tui.canvas import Action, Canvas, wrap
from zv.tui.keys import Key
from zv.tui.widgets.drawn import Drawn
from zv.tui.widgets.footer import draw_footer
from zv.words.language import _
from zv.words.refusals import explain

if TYPE_CHECKING:
    from zv.tui.app import ZvApp

T = TypeVar("T")
Places = dict[Widget, Region]
SMALLEST = Size(60, 20)


class Page(Screen[None], Generic[T], inherit_bindings=False, inherit_css=False):
    """A screen with a title bar and a footer. `await app.open(page)` gives what it was closed with.

    A page lists its widgets in `parts`, says where they go in `places` and which keys work in `keys`.
    """

    AUTO_FOCUS = ""
    BLANK = True
    ALLOW_SELECT = False
    app: ZvApp
    has_backdrop = True
    """False for a page that its widgets cover, which saves drawing what nobody sees."""
    shows_talk = False
    """True for a page that covers the table for long, and has room for what is said there."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[Widget] = []
        self.notice = ("", "")
        """A text and its ink, shown until the next key."""
        self.outcome: asyncio.Future[T | None] = asyncio.get_running_loop().create_future()
        self.ready = asyncio.Event()
        self.backdrop = Drawn(lambda canvas: _draw_too_small(canvas) if self._too_small else self.draw(canvas))
        self.footer = Drawn(lambda canvas: draw_footer(canvas, self.all_keys()), "bar")
        self._too_small = False
        self._look = self.app.look
        self._places: Places = {}
        self._busy: Worker[None] | None = None

    # What a page fills in

    def heading(self) -> str:
        return "Zegen & Vloek"

    def places(self, width: int, height: int) -> Places:
        return {}

    def keys(self) -> list[Key]:
        return []

    def leave_key(self) -> Key:
        return Key("escape", self.close, "Esc", _("back"))

    def typed(self, character: str) -> None:
        """A character that no key claims."""

    def table_changed(self) -> None:
        """There is news of the table, and this page is in front."""
        self.redraw()

    def note(self) -> str:
        """What stands above the footer while there is no notice."""
        return ""

    def draw(self, canvas: Canvas) -> None:
        self.draw_title(canvas)
        text, ink = self.notice if self.notice[0] else (self.note(), "soft")
        width = min(canvas.width - 4, 100)
        rows = max(2, len(wrap(text, width)))
        canvas.paragraph(
            Region((canvas.width - width) // 2, canvas.height - 1 - rows, width, rows), text, ink, "centre"
        )

    # What a page can use

    def close(self, outcome: T | None = None) -> None:
        if not self.outcome.done():
            self.outcome.set_result(outcome)
        self.app.hide(self)

    def say(self, text: str, ink: str = "bad") -> None:
        self.notice = (text, ink)
        self.redraw()

    def refuse(self, refusal: Refusal) -> None:
        self.say(explain(refusal))

    def draw_title(self, canvas: Canvas) -> None:
        banner = self.app.banner(self)
        canvas.fill(0, 0, canvas.width, 1, "bar")
        canvas.line(1, 0, canvas.width - 2, self.heading(), "accent")
        if banner:
            canvas.put(canvas.width - cell_len(banner) - 2, 0, f" {banner} ", "alarm")

    def redraw(self) -> None:
        if not self.is_active:
            return
        before = self._places
        if before != self._place(self.app.size):
            self._clear_arrangement_cache()
            self.refresh(layout=True)
        new_look, self._look = self._look is not self.app.look, self.app.look
        for part in self._places:
            if isinstance(part, Drawn):
                (part.forget if new_look else part.redraw)()

    def picture(self) -> Canvas:
        """The page as it is drawn now, without its fields."""
        canvas = Canvas(*self.app.size)
        for part, place in self._places.items():
            if isinstance(part, Drawn):
                canvas.paste(place.x, place.y, part.canvas)
                canvas.cut += part.canvas.cut
        return canvas

    # Keys and clicks

    @property
    def is_busy(self) -> bool:
        return self._busy is not None

    def all_keys(self) -> list[Key]:
        typing = self.focused is not None
        return [
            *self.keys(),
            Key("q", self.app.ask_to_quit),
            Key("? f1", self.app.show_help, "F1" if typing else "?", _("help")),
            self.leave_key(),
        ]

    def press(self, name: str, character: str | None) -> None:
        if self._busy:
            if name == "escape":
                self._busy.cancel()
            return
        if self._too_small and name not in ("q", "escape"):
            return
        spellings = {name, (character or name).lower()}
        key = next((key for key in self.all_keys() if spellings.intersection(key.names.split())), None)
        if key and key.action:
            self.do(key.action)
        elif character and character.isprintable():
            self.do(lambda: self.typed(character))

    def do(self, action: Action) -> None:
        """Carry out what a key or click asks. While that takes time, the page takes no key but Escape."""
        self.notice = ("", "")
        try:
            result = action()
        except Refusal as refusal:
            self.refuse(refusal)
        else:
            if isawaitable(result):
                self._busy = self.run_worker(self._finish(result))
        self.acted()

    def acted(self) -> None:
        self.redraw()

    async def _finish(self, work: Awaitable[object]) -> None:
        try:
            await work
        except Refusal as refusal:
            self.refuse(refusal)
        finally:
            self._busy = None
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        """Keys that a field did not take. All others come straight from the app."""
        event.stop()
        event.prevent_default()
        if self.is_active:
            self.press(event.key, event.character)

    def on_drawn_clicked(self, message: Drawn.Clicked) -> None:
        message.stop()
        if self.is_active and not self._busy:
            self.do(message.action)

    # Textual's side

    def compose(self) -> ComposeResult:
        yield from (self.backdrop, *self.parts, self.footer)

    def on_mount(self) -> None:
        self.ready.set()

    def on_screen_resume(self) -> None:
        self.redraw()

    @property
    def layout(self) -> Layout:
        return _PageLayout()

    def _place(self, size: Size) -> Places:
        self._too_small = size.width < SMALLEST.width or size.height < SMALLEST.height
        if self._too_small:
            places: Places = {self.backdrop: size.region}
        else:
            footer = Region(0, size.height - 1, size.width, 1)
            backdrop: Places = {self.backdrop: size.region} if self.has_backdrop else {}
            places = {**backdrop, **self.places(*size), self.footer: footer}
        for part in self.children:
            if isinstance(part, Drawn):
                part.extent = places[part].size if part in places else Size(0, 0)
                if part not in self._places:
                    part.forget()
        self._places = places
        return places


class _PageLayout(Layout):
    """Puts each widget where its page says, later ones on top."""

    name = "page"

    def arrange(self, parent: Any, children: list[Widget], size: Size, greedy: bool = True) -> ArrangeResult:
        return [
            WidgetPlacement(place, NULL_OFFSET, NULL_SPACING, part, order)
            for order, (part, place) in enumerate(parent._place(size).items())
            if part in children
        ]


def centred(width: int, height: int, wanted_width: int, wanted_height: int) -> Region:
    """An area in the middle of a page, clear of the title, the note and the footer."""
    room = height - 5
    wanted_width, wanted_height = min(wanted_width, width - 2), min(wanted_height, room)
    return Region((width - wanted_width) // 2, 2 + (room - wanted_height) // 3, wanted_width, wanted_height)


def _draw_too_small(canvas: Canvas) -> None:
    text = _("This window is {width}×{height}. The game needs {least_width}×{least_height}, and likes 80×24 or more.")
    text = text.format(
        width=canvas.width, height=canvas.height, least_width=SMALLEST.width, least_height=SMALLEST.height
    )
    top = max(0, (canvas.height - len(wrap(text, canvas.width))) // 2)
    canvas.paragraph(Region(0, top, canvas.width, canvas.height - top), text, "accent", "centre")
