"""The real app without a terminal: press keys, click, and read what Textual would draw."""

import asyncio
from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual import events
from textual._context import visible_screen_stack
from textual.geometry import Size
from textual.keys import _character_to_key

from zv.controller.core.lookup import Lookup
from zv.controller.core.user import User
from zv.store.profile.settings import SettingsFile
from zv.tui.app import ZvApp
from zv.tui.canvas_widgets import Board, CanvasWidget
from zv.tui.screens.base import DisplayScreen

PATIENCE = 10


def has_its_preview(user):
    """Whether what the page in front fetches for its latest display has come."""
    lookups = [one for page in user.pages[-1:] for one in vars(page).values() if isinstance(one, Lookup)]
    return all(not one._wanted or one._wanted in one._found for one in lookups)


class Driver(ZvApp):
    def __init__(self, user, flow):
        super().__init__(user, flow)
        self.user = user
        self.drawn = asyncio.Event()
        self.rings = 0

    def post_display_hook(self):
        self.drawn.set()

    def bell(self):
        self.rings += 1
        self.drawn.set()

    @property
    def strips(self):
        with self._context():
            visible_screen_stack.set(self._background_screens)
            return self.screen._compositor.render_strips() if self.screen_stack else []

    @property
    def text(self):
        return "\n".join(strip.text.rstrip() for strip in self.strips)

    @property
    def shown(self):
        return self.controller.display

    @property
    def cut(self):
        """The texts that did not fit their canvas."""
        with self._context():
            widgets = [one for one in self.screen._compositor.visible_widgets if isinstance(one, CanvasWidget | Board)]
            return [text for widget in widgets for part in widget.parts for text in part.canvas.cut]

    @property
    def laid_out(self):
        """The screen shows the controller's latest display, and nothing waits to be drawn."""
        screen = self.screen
        if isinstance(screen, DisplayScreen) and not (screen.is_ready and screen.shown == self.shown):
            return False
        widgets = [screen, *screen._compositor.visible_widgets]
        return not any(
            one._layout_required or one._refresh_styles_required or one.message_queue_size for one in widgets
        )

    async def until(self, condition):
        """Look again after each drawing. What Textual does without drawing has no event, hence the second wake-up."""
        try:
            async with asyncio.timeout(PATIENCE):
                while not (result := condition()):
                    assert not self.finished.done(), f"the app has ended: {self.failure or self._exception!r}"
                    self.drawn.clear()
                    asyncio.get_running_loop().call_later(0.02, self.drawn.set)
                    await self.drawn.wait()
        except TimeoutError:
            raise AssertionError(f"still waiting, at:\n{self.text}") from None
        return result

    async def see(self, *texts):
        await self.until(lambda: all(text in self.text for text in texts) and self.laid_out)

    async def press(self, *keys):
        for key in keys:
            character = key if len(key) == 1 else None
            self.post_message(events.Key(_character_to_key(key) if character else key, character))
            await self.settle()

    async def settle(self):
        """Let the app, a field and the page take in what was sent, and draw it."""
        for find in (lambda: self, lambda: self.focused, lambda: self.focused, lambda: self.screen):
            pump = None if self.finished.done() or not self.screen_stack else find()
            handled = asyncio.get_running_loop().create_future()
            if pump and pump.call_later(handled.set_result, None):
                await asyncio.wait([handled, pump._task or self.finished], return_when=asyncio.FIRST_COMPLETED)

    async def choose(self, label):
        """Move a menu's cursor to a row, and press Enter."""
        await self.see(label[:20])
        await self.point_at(label)
        await self.press("enter")

    async def point_at(self, label):
        for _row in range(30):
            if label in self.shown.action(self.shown.pointed).label:
                return
            await self.press("down")
        raise AssertionError(f"no row {label!r} in:\n{self.text}")

    def find(self, text):
        """The cell of the last place where a text stands."""
        y, line = [(y, line) for y, line in enumerate(self.text.splitlines()) if text in line][-1]
        return cell_len(line[: line.rindex(text)]), y

    def find_on_felt(self, text):
        rows = ("".join(cells) for cells in self.screen.felt.canvas.cells)
        return next((row.index(text), y) for y, row in enumerate(rows) if text in row)

    async def click(self, text):
        await self.see(text)
        await self.mouse(*self.find(text), events.MouseDown, events.MouseUp)

    async def mouse(self, x, y, *kinds):
        for kind in kinds:
            self.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
        await self.settle()
        await self.settle()

    async def resize(self, width, height):
        self._driver._size = size = Size(width, height)
        self.post_message(events.Resize(size, size))
        await self.until(lambda: len(self.strips) == height and self.strips[0].cell_length == width)

    async def enter_until(self, text):
        """Press Enter whenever the footer offers it."""
        while True:
            await self.until(lambda: self.laid_out and (text in self.text or "Enter" in self.text.rpartition("\n")[2]))
            if text in (before := self.text):
                return
            await self.press("enter")
            await self.until(lambda before=before: self.text != before)


@asynccontextmanager
async def running(flow, folder, size=(80, 24), **settings):
    file = SettingsFile(folder)
    if settings:
        file.change(**settings)
    app = Driver(User(folder, file), flow)
    app.finished = asyncio.create_task(app.run_async(headless=True, size=size))
    app.finished.add_done_callback(lambda _task: app.drawn.set())
    try:
        await app.until(lambda: app.screen_stack and isinstance(app.screen, DisplayScreen) and app.laid_out)
        yield app
    finally:
        app.controller.stop()
        await app.finished
    if app._exception:
        raise app._exception
