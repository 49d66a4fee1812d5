"""What a front end holds: it reads `display`, calls `do`, and decides nothing."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from inspect import isawaitable
from typing import Any

from msgspec.structs import replace

from zv.controller.core.dialogs import Confirm, NoticeDialog, WaitingPage
from zv.controller.core.help import HelpPage
from zv.controller.core.user import Page, User
from zv.controller.display.display import Action, Display, Value
from zv.game.refusal import Refusal
from zv.words.language import _, speaking
from zv.words.refusals import explain

MainFlow = Callable[[User], Awaitable[object]]
"""What the person came to do. The controller ends when it does."""
Answer = Value | Sequence[str] | None


class Controller:
    """`on_change` is called, never at once, after any number of changes to what there is to show."""

    def __init__(self, user: User, flow: MainFlow, on_change: Callable[[], object]) -> None:
        self.user, self._flow, self._on_change = user, flow, on_change
        user.on_change, user.quit = self._changed, self.quit
        self._displays: dict[int, Display] = {}
        self._telling = False
        self._flow_task: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[Any]] = set()
        self._fault: BaseException | None = None
        self._quitting: Confirm | None = None
        self._blank: Page[None] | None = None

    async def run(self) -> None:
        """Until the errand is done or `stop` is called. A refusal that ends the errand is raised."""
        with speaking(self._language):
            flow = self._flow_task = asyncio.create_task(self._go())
        try:
            await asyncio.wait([flow])
        finally:
            self.stop()
            await asyncio.wait([flow, *self._tasks])
            self.user.stop_thinking()
        if self._fault:
            raise self._fault
        if not flow.cancelled():
            flow.result()

    def stop(self) -> None:
        """Say the goodbyes, and then end `run`."""
        for task in (self._flow_task, *self._tasks):
            if task and not task.cancelling():
                task.cancel()

    @property
    def pages(self) -> list[Page[Any]]:
        """The page in front is the last. There is always one."""
        self._blank = self._blank or WaitingPage(self.user)
        return self.user.pages or [self._blank]

    @property
    def display(self) -> Display:
        return self.display_of(self.pages[-1])

    @property
    def busy(self) -> bool:
        """The page in front waits for the end of an action."""
        return self.pages[-1].work is not None

    def display_of(self, page: Page[Any]) -> Display:
        if page.id not in self._displays:
            with speaking(self._language):
                shown = page.show()
                banner = next(filter(None, (below.banner() for below in self.pages[:-1])), "")
                actions = (*shown.actions, *self._everywhere(page, shown))
            moment = f"{page.id}.{shown.moment}"
            self._displays[page.id] = replace(
                shown, actions=actions, page=page.id, moment=moment, notice=page.notice, banner=banner
            )
        return self._displays[page.id]

    def all_actions(self) -> list[Action]:
        """Those on display, and those that a menu further on would offer."""
        with speaking(self._language):
            return list({action.id: action for action in (*self.pages[-1].more(), *self.display.actions)}.values())

    def do(self, id: str, option: Answer = None, *, moment: str | None = None) -> None:
        """Nothing happens for an action or an option that is not on offer, or for a `moment` that has passed."""
        page = self.pages[-1]
        if moment not in (None, self.display.moment):
            return
        if page.work and id != "quit":
            if id in ("back", "menu"):
                page.work.cancel()
            return
        action = self.display.action(id) or next((one for one in self.all_actions() if one.id == id), None)
        if action is None or (arguments := _arguments(action, option)) is None:
            return
        page.notice = None
        with speaking(self._language):
            try:
                result = self._confirm(action, arguments) if action.warning else action.run(*arguments)
            except Refusal as refusal:
                page.refuse(refusal)
            else:
                if isawaitable(result):
                    page.work = self._start(self._finish(page, result))
        self.user.changed()

    def quit(self) -> None:
        """Where that harms anything, ask first; quitting a second time is a yes."""
        with speaking(self._language):
            warnings = (page.quit_warning() for page in reversed(self.pages))
            warning = next(filter(None, warnings), self.user.quit_warning)
            if not warning or (self._quitting and not self._quitting.outcome.done()):
                self.stop()
                return
            self._quitting = Confirm(self.user, _("Quit?"), warning, _("Yes, quit"))
            self._start(self._quit_if(self._quitting))

    async def _quit_if(self, question: Confirm) -> None:
        if await self.user.open(question):
            self.stop()

    async def _go(self) -> None:
        if trouble := self.user.store.trouble:
            await self.user.open(NoticeDialog(self.user, _("Settings"), explain(trouble)))
        await self._flow(self.user)

    def _everywhere(self, page: Page[Any], shown: Display) -> list[Action]:
        actions = [] if shown.where == "help" else [Action("help", _("help"), self._help, "tool")]
        if not self.user.remote:
            actions.append(Action("quit", _("quit"), self.quit, "tool"))
        if page is not self._blank and shown.where != "start" and not (shown.action("back") or shown.action("menu")):
            actions.append(Action("back", _("back"), page.close, "tool"))
        return actions

    async def _help(self) -> None:
        rules = next(filter(None, (page.rules() for page in reversed(self.pages))), None)
        await self.user.open(HelpPage(self.user, rules))

    async def _confirm(self, action: Action, arguments: tuple[Any, ...]) -> None:
        title = f"{action.label[0].upper()}{action.label[1:]}?"
        agreed = await self.user.open(Confirm(self.user, title, action.warning, _("Yes")))
        if agreed and isawaitable(result := action.run(*arguments)):
            await result

    async def _finish(self, page: Page[Any], work: Awaitable[object]) -> None:
        try:
            await work
        except Refusal as refusal:
            page.refuse(refusal)
        finally:
            if page.work is asyncio.current_task():
                page.work = None
            self._changed()

    def _start(self, work: Any) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._ended)
        return task

    def _ended(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        for page in self.user.pages:
            if page.work is task:  # cancelled before it began
                page.work = None
        if not task.cancelled() and task.exception():
            self._fault = task.exception()
            self.stop()

    def _language(self) -> str:
        return self.user.language

    def _changed(self) -> None:
        self._displays.clear()
        if not self._telling:
            self._telling = True
            with suppress(RuntimeError):  # the loop has closed
                asyncio.get_running_loop().call_soon(self._tell)

    def _tell(self) -> None:
        self._telling = False
        self._on_change()


def _arguments(action: Action, option: Answer) -> tuple[Any, ...] | None:
    """An option may come as text, as from a page."""
    if action.fields:
        if isinstance(option, list | tuple) and [type(one) for one in option] == [str] * len(action.fields):
            return tuple(one[: field.most] for one, field in zip(option, action.fields, strict=True))
        return None
    if not action.options:
        return ()
    wanted = str(action.chosen if option is None else option)
    return next(((one.value,) for one in action.options if str(one.value) == wanted), None)
