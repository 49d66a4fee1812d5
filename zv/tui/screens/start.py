"""The start menu."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from textual.geometry import Region

from zv.game.cards import Card
from zv.game.refusal import Refusal
from zv.game.rules import check_fit
from zv.store.tables import SavedTable, saved_tables
from zv.tui import detours, journeys, rulebook
from zv.tui.canvas import Canvas
from zv.tui.hosting import Plan, StartHost
from zv.tui.keys import Key
from zv.tui.look import BLESSING, CURSE
from zv.tui.screens.dialog import Choice
from zv.tui.screens.games import GameChoice
from zv.tui.screens.menu_page import MenuPage
from zv.tui.screens.page import Places
from zv.tui.table_talk import LEVELS
from zv.tui.widgets.cards import draw_card
from zv.tui.widgets.menu import Row, turned
from zv.words.language import _
from zv.words.refusals import explain

_TITLE = (
    "▀▀█ █▀▀ █▀▀ █▀▀ █▄ █       █ █ █   █▀█ █▀▀ █ █",
    "▄▀  █▀▀ █ █ █▀▀ █ ▀█   &   █ █ █   █ █ █▀▀ █▀▄",
    "▀▀▀ ▀▀▀ ▀▀▀ ▀▀▀ ▀  ▀        ▀  ▀▀▀ ▀▀▀ ▀▀▀ ▀ ▀",
)


class _ChoosesGame(MenuPage[bool]):
    def game_row(self, players: int) -> Row:
        settings = self.app.settings
        name = rulebook.game_name(settings.rules, players, settings.house_rules)
        return Row(
            _("Game:"), partial(self._choose_game, players), name, note=rulebook.summary(settings.rules, players)
        )

    async def _choose_game(self, players: int) -> None:
        if rules := await self.app.open(GameChoice(self.app.settings.rules, players)):
            self.app.remember(rules=rules)


class SoloSetup(_ChoosesGame):
    menu_width = 48

    def heading(self) -> str:
        return _("Play against bots")

    def rows(self) -> Sequence[Row]:
        settings, remember = self.app.settings, self.app.remember
        notes = {
            "easy": _("They make the mistakes that people make."),
            "normal": _("They play by sound rules of thumb."),
            "expert": _("They think ahead, and will spoil your bid."),
        }
        return [
            Row(_("Start the game"), self._start, note=rulebook.summary(settings.rules, settings.bots + 1)),
            self.game_row(settings.bots + 1),
            Row(
                _("Bots"),
                value=str(settings.bots),
                turn=lambda step: remember(bots=turned(range(2, 6), settings.bots, step)),
            ),
            Row(
                _("Level"),
                value=_(LEVELS[settings.level]),
                turn=lambda step: remember(level=turned(list(LEVELS), settings.level, step)),
                note=notes[settings.level],
            ),
        ]

    def _start(self) -> None:
        check_fit(self.app.settings.rules, self.app.settings.bots + 1)
        self.close(True)


class StartMenu(_ChoosesGame):
    def __init__(self, start_host: StartHost) -> None:
        super().__init__()
        self.start_host = start_host
        self.saved: list[tuple[SavedTable, bool]] = []
        """The stored tables to offer, each with whether it is private."""
        self._look_for_saved()

    def rows(self) -> Sequence[Row]:
        go_on = [
            Row(
                _("Go on against the bots") if private else _("Go on with your table"),
                partial(self._travel, partial(journeys.go_on, self.app, self.start_host, saved, private=private)),
                note=journeys.describe_saved(saved),
                ink="accent",
            )
            for saved, private in self.saved
        ]
        return [
            *go_on,
            Row(_("Play against bots"), self._play, note=_("On this machine alone.")),
            Row(_("Host a table"), self._host, note=_("The others on this network can join you.")),
            Row(_("Join a table"), partial(journeys.find_and_join, self.app), note=_("Someone else is hosting.")),
            self.game_row(self.app.settings.bots + 1),
            Row(
                _("Learn the game"),
                partial(detours.tutorial, self.app),
                note=_("One guided round of about three minutes."),
            ),
            Row(_("Ranking"), self._show_ranking),
            Row(_("Your games"), self._show_history, note=_("Replay, review or export a game that you played.")),
            Row(_("Settings"), partial(detours.settings, self.app), note="Language · Taal"),
            Row(_("Quit"), self.close),
        ]

    def leave_key(self) -> Key:
        return Key("", self.close, "Q", _("quit"))

    def places(self, width: int, height: int) -> Places:
        top = self._banner(width, height).bottom + 1
        return {self.menu: Region(width // 2 - 20, top, 40, min(len(self.rows()), height - top - 3))}

    def draw_title(self, canvas: Canvas) -> None:
        banner = self._banner(canvas.width, canvas.height)
        canvas.fill(*banner, "felt")
        top, left = banner.y + (banner.height - 5) // 2, (canvas.width - len(_TITLE[0])) // 2
        if self.app.look.ascii_only:
            canvas.line(0, top + 1, canvas.width, "Z E G E N   &   V L O E K", "accent", "centre")
        else:
            for y, line in enumerate(_TITLE, top + (banner.height < 7)):
                canvas.put(
                    canvas.put(canvas.put(left, y, line[:21], "blessing"), y, line[21:26]), y, line[26:], "curse"
                )
        canvas.line(0, top + 4, canvas.width, _("Bid your points. Bless your tricks, curse theirs."), "", "centre")
        if canvas.width >= 78:
            draw_card(canvas, Region(left - 12, top, 7, 5), Card("AH"), BLESSING)
            draw_card(canvas, Region(left + len(_TITLE[0]) + 5, top, 7, 5), Card("QS"), CURSE)

    def _banner(self, width: int, height: int) -> Region:
        return Region(0, max(0, height - 28) // 3, width, 9 if height >= 28 else 7 if height >= 23 else 5)

    def _look_for_saved(self) -> None:
        try:
            hosted, alone = (saved_tables(self.app.folder, private=private) for private in (False, True))
        except Refusal as refusal:
            self.notice = (explain(refusal), "bad")
        else:
            unfinished = [one for one in alone if one.stage != "over"]
            self.saved = [(one, False) for one in hosted[:1]] + [(one, True) for one in unfinished[:1]]

    async def _travel(self, journey: Callable[[], Awaitable[object]]) -> None:
        self.saved = []
        try:
            await journey()
        finally:
            self._look_for_saved()

    async def _play(self) -> None:
        if await self.app.open(SoloSetup()):
            now = self.app.settings
            plan = Plan(private=True, rules=now.rules, starts_at=now.bots + 1, bots=now.bots, level=now.level)
            await self._travel(partial(journeys.host, self.app, self.start_host, plan))

    async def _host(self) -> None:
        plan = Plan(rules=self.app.settings.rules, level=self.app.settings.level)
        await self._travel(partial(journeys.host_or_resume, self.app, self.start_host, plan))

    async def _show_ranking(self) -> None:
        from zv.tui.screens.ranking import show_own_ranking

        answers = [(_("Games hosted on this machine"), partial(show_own_ranking, self.app))]
        answers.append((_("Another host"), partial(journeys.find_ranking, self.app)))
        if show := await self.app.open(Choice(_("Ranking"), _("Each host keeps its own ranking."), answers)):
            await show()

    async def _show_history(self) -> None:
        from zv.tui.screens.history import HistoryScreen, read_history

        await self.app.open(HistoryScreen(await asyncio.to_thread(read_history, self.app.folder)))
