"""The object that a front end holds. A front end reads `display` and `status`, calls `do`, and decides nothing."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from inspect import isawaitable
from itertools import pairwise
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from zv.controller.core.dialogs import Confirm, WaitingPage, show_refusal
from zv.controller.core.help import HelpPage
from zv.controller.core.page import Page
from zv.controller.core.search import Found, search
from zv.controller.core.setting_actions import language_action, look_actions, play_actions
from zv.controller.core.user import User
from zv.controller.display.display import Action, Display, Value, back_action, do_nothing, row_actions
from zv.controller.display.figures import ScoreSheet
from zv.controller.display.panels import blocks_of, cursor_stops
from zv.game.refusal import Refusal
from zv.store.profile.settings import Settings
from zv.words.language import LANGUAGES, _, speaking

MainFlow = Callable[[User], Awaitable[object]]
"""What the person came to do. The controller ends when it does."""
Answer = Value | Sequence[str] | None


class Status(Struct, frozen=True):
    """What a front end needs beside the display, whichever page is in front. `GameFlags` explains the last three."""

    language: str
    settings: Settings
    name: str
    asked: object
    nudges: int
    hurried: bool

    @property
    def animated(self) -> bool:
        return self.settings.animations and not self.hurried


class Controller:
    """Runs one person's main flow. It calls `on_change` once for any number of changes, on the loop's next turn."""

    def __init__(self, user: User, flow: MainFlow, on_change: Callable[[], object]) -> None:
        self._user = user
        self._flow = flow
        self._on_change = on_change
        user.pages.on_change = self._changed
        user.quit = self.quit
        self.say = user.pages.say
        self.refresh = user.pages.changed
        """Has the pages shown afresh, after a change to something that the main flow was given."""
        self._shown: dict[int, tuple[Display, tuple[Action, ...]]] = {}
        """For each page since the last change: its display, and the same actions with their handlers."""
        self._telling = False
        self._flow_task: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[Any]] = set()
        self._fault: BaseException | None = None
        self._quitting: Confirm | None = None
        self._blank: Page[None] | None = None

    async def run(self) -> None:
        """Run the flow until it is done or `stop` is called. A refusal that ends the flow is raised."""
        with speaking(self._language):
            flow = self._flow_task = asyncio.create_task(self._run_flow())
        try:
            await asyncio.wait([flow])
        finally:
            self.stop()
            await asyncio.wait([flow, *self._tasks])
            await self._user.files.settled()
            self._user.thinker.close()
        if self._fault:
            raise self._fault
        if not flow.cancelled():
            flow.result()

    def stop(self) -> None:
        """Cancel the flow. `run` ends once the flow has taken leave of its host."""
        for task in (self._flow_task, *self._tasks):
            if task and not task.cancelling():
                task.cancel()

    @property
    def display(self) -> Display:
        return self._show(self._front)[0]

    @property
    def status(self) -> Status:
        game = self._user.game
        return Status(self._language(), self._user.settings, self._user.name, game.asked, game.nudges, game.hurried)

    @property
    def waited_for(self) -> str:
        """What the table waits for from this person, if anything. A front end rings once for each."""
        call = self.display.call
        return (call and call.waits_for) or str(self._user.game.asked or "")

    @property
    def page_ids(self) -> list[int]:
        """The open pages, the one in front last. While there is none, `display` is blank."""
        return [page.id for page in self._user.pages]

    def display_of(self, page_id: int) -> Display:
        return self._show(next(page for page in self._user.pages if page.id == page_id))[0]

    @property
    def busy(self) -> bool:
        """Whether the page in front waits for the end of an action."""
        return self._front.work is not None

    def search(self, query: str) -> list[Found]:
        """Find actions for the palette: those on display, and those that can only be asked for by name."""
        by_language = {}
        for language in LANGUAGES:
            with speaking(partial(str, language)):
                by_id: dict[str, Action] = {}
                for action in (*self._build(self._front)[0].actions, *_without_handlers(self._palette_actions())):
                    by_id.setdefault(action.id, action)
                by_language[language] = list(by_id.values())
        return search(query, by_language, self._language())

    def point(self, key: str) -> None:
        """Move the cursor of the page in front. For a list, only the preview is worked out anew."""
        page = self._front
        shown, actions = self._show(page)
        if key == shown.pointed or key not in cursor_stops(shown):
            return
        page.cursor.point(key)
        if _has_sheet_to_write_on(shown):  # its action asks for the number of that cell
            del self._shown[page.id]
        else:
            with speaking(self._language):
                self._shown[page.id] = _with_cursor(page, shown), actions
        self._tell_soon()

    def do(self, id: str, option: Answer = None, *, moment: str | None = None) -> None:
        """Do an action. Nothing happens if it or its option is not on offer, or if its `moment` has passed."""
        page = self._front
        display, actions = self._show(page)
        with speaking(self._language):
            action = _find(actions, id) or _find(self._palette_actions(), id)
        if moment not in (None, (action and action.moment) or display.moment):
            return
        is_pages_own = not action or (action.group != "call" and action.role not in ("quit", "point"))
        if page.work and is_pages_own:
            if id in ("back", "menu"):
                page.work.cancel()
            return
        if action is None or (arguments := _arguments(action, option)) is None:
            return
        page.notice = page.notice if action.role == "point" else None
        with speaking(self._language):
            try:
                has_more_steps = action.warning or action.closes_menu
                result = self._confirm_and_run(page, action, arguments) if has_more_steps else action.run(*arguments)
            except Refusal as refusal:
                page.refuse(refusal)
            else:
                if isawaitable(result):
                    work = self._start(self._finish(page, result))
                    page.work = work if is_pages_own else page.work
        self._user.pages.changed()

    def quit(self) -> None:
        """Stop, but ask first if that harms anything. Quitting a second time counts as a yes."""
        with speaking(self._language):
            warnings = (page.quit_warning() for page in reversed(self._user.pages))
            warning = next(filter(None, warnings), self._user.quit_warning and _(self._user.quit_warning))
            if not warning or (self._quitting and not self._quitting.outcome.done()):
                self.stop()
                return
            self._quitting = Confirm(self._user, _("Quit?"), warning, _("Yes, quit"))
            self._start(self._quit_if(self._quitting))

    @property
    def _front(self) -> Page[Any]:
        self._blank = self._blank or WaitingPage(self._user)
        return self._user.pages[-1] if self._user.pages else self._blank

    def _show(self, page: Page[Any]) -> tuple[Display, tuple[Action, ...]]:
        if page.id not in self._shown:
            with speaking(self._language):
                self._shown[page.id] = self._build(page)
        return self._shown[page.id]

    def _build(self, page: Page[Any]) -> tuple[Display, tuple[Action, ...]]:
        """Complete what a page shows, in the language that is spoken."""
        shown = page.show()
        if not shown.scene:
            shown = _with_cursor(page, shown)
        calls = (one.call() for one in self._user.pages if page is self._front)
        call = next(filter(None, calls), None)
        actions = (*shown.actions, *self._common_actions(page, shown), *(call.actions if call else ()))
        shown = replace(
            shown,
            actions=_without_handlers(actions),
            page=page.id,
            moment=f"{page.id}.{shown.moment}",
            notice=page.notice,
            call=call and replace(call, actions=()),
            whereabouts=self._whereabouts(shown),
        )
        return shown, actions

    def _whereabouts(self, shown: Display) -> str:
        """Over the cards of a lesson or a replay, a tournament's game and table would be taken for theirs."""
        if shown.where in ("lesson", "replay"):
            return ""
        return next(filter(None, (page.whereabouts() for page in self._user.pages)), "")

    def _common_actions(self, page: Page[Any], shown: Display) -> list[Action]:
        actions = []
        if shown.where != "help":
            actions.append(Action("help", _("help"), self._help, "top", keys="? f1", icon="help", rank=8))
        if not self._user.remote:
            listed = shown.where in ("start", "final")
            actions.append(Action("quit", _("quit"), self.quit, "tool", "quit", keys="q", rank=7, listed=listed))
        if page is not self._blank and shown.where != "start" and not (shown.action("back") or shown.action("menu")):
            actions.append(back_action(_("back"), page.close))
        if shown.preview is not None or (shown.pointed and _has_sheet_to_write_on(shown)):
            actions += row_actions("point", "", page.cursor.point, cursor_stops(shown), role="point")
        return actions

    def _palette_actions(self) -> list[Action]:
        """The front page's own, or else those of the nearest page below that has any; and then the settings."""
        user, front = self._user, self._front
        actions = list(front.palette_actions())
        if not user.remote:  # a phone has no palette
            for above, below in pairwise(reversed(user.pages)):
                if actions or above.is_lesson or not above.is_passing:
                    break
                actions = [replace(one, run=partial(self._do_on, below, one.id)) for one in below.palette_actions()]
                actions = [replace(one, warning="") for one in actions]  # it is given down there
            actions += [] if any(page.has_fixed_words for page in user.pages) else [language_action(user)]
            actions += (*look_actions(user), *play_actions(user))
        return [replace(action, closes_menu=False) for action in actions]  # no menu is open for these to close

    async def _do_on(self, page: Page[Any], id: str, option: Answer = None) -> None:
        """Close all that lies on a page, and do an action there."""
        self._user.pages.uncover(page)
        if work := page.work:
            work.cancel()
            await asyncio.wait([work])
        self.do(id, option)

    async def _run_flow(self) -> None:
        if fault := self._user.preferences.store.fault:
            await show_refusal(self._user, fault, _("Settings"))
        await self._flow(self._user)

    async def _quit_if(self, question: Confirm) -> None:
        if await self._user.open(question):
            self.stop()

    async def _help(self) -> None:
        rules = next(filter(None, (page.rules() for page in reversed(self._user.pages))), None)
        await self._user.open(HelpPage(self._user, rules))

    async def _confirm_and_run(self, page: Page[Any], action: Action, arguments: tuple[Any, ...]) -> None:
        title = f"{action.label[0].upper()}{action.label[1:]}?"
        if action.warning and not await self._user.open(Confirm(self._user, title, action.warning, _("Yes"))):
            return
        if isawaitable(result := action.run(*arguments)):
            await result
        if action.closes_menu:
            page.close(True)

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
        for page in self._user.pages:
            if page.work is task:  # cancelled before it began
                page.work = None
        if not task.cancelled() and task.exception():
            self._fault = task.exception()
            self.stop()

    def _language(self) -> str:
        return self._user.preferences.language

    def _changed(self) -> None:
        self._shown.clear()
        self._tell_soon()

    def _tell_soon(self) -> None:
        if not self._telling:
            self._telling = True
            with suppress(RuntimeError):  # the loop has closed
                asyncio.get_running_loop().call_soon(self._tell)

    def _tell(self) -> None:
        self._telling = False
        self._on_change()


def _with_cursor(page: Page[Any], shown: Display) -> Display:
    pointed = page.cursor.follow(cursor_stops(shown), shown.proposed)
    return replace(shown, pointed=pointed, preview=page.preview(pointed) if pointed else None)


def _has_sheet_to_write_on(shown: Display) -> bool:
    return any(isinstance(block, ScoreSheet) and block.action for block in blocks_of(shown))


def _find(actions: Sequence[Action], id: str) -> Action | None:
    return next((action for action in actions if action.id == id), None)


def _without_handlers(actions: Sequence[Action]) -> tuple[Action, ...]:
    """Make actions plain values, which a front end can compare and cache without keeping a page alive."""
    return tuple([replace(action, run=do_nothing) for action in actions])


def _arguments(action: Action, option: Answer) -> tuple[Any, ...] | None:
    """The arguments for an action's handler, or None if the option is not on offer. A browser sends numbers as text."""
    if action.fields:
        option = [option] if isinstance(option, str) else option
        if isinstance(option, list | tuple) and [type(one) for one in option] == [str] * len(action.fields):
            return tuple(one[: field.most] for one, field in zip(option, action.fields, strict=True))
        return None
    if not action.options:
        return ()
    wanted = str(action.chosen if option is None else option)
    return next(((one.value,) for one in action.options if str(one.value) == wanted), None)
