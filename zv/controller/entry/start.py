"""The start menu."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from zv.controller.client.host_port import StartHost
from zv.controller.core.dialogs import Choice
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display.display import Action, Display, Panel, section, text
from zv.controller.entry import hosting
from zv.controller.entry.host_list import NearbyHosts, find_and_join, visit_a_host
from zv.controller.entry.joining import join
from zv.controller.entry.solo import SoloSetup
from zv.controller.entry.start_panels import OwnRecord, daily_panel, is_new, own_panel, read_own_record, record_panels
from zv.controller.learn.replay import Replay
from zv.controller.learn.training import puzzles_waiting, train
from zv.controller.menus import links
from zv.controller.menus.game_page import game_action
from zv.controller.menus.rules_form import RulesTarget
from zv.controller.menus.settings import name_action, settings_action
from zv.controller.records.history import own_record, show_history
from zv.game.draw import USUAL_GAMES
from zv.game.ranking import PadState
from zv.game.refusal import Refusal
from zv.game.table_options import TableOptions
from zv.net.address import parse_address
from zv.store.hosting.tables import SavedTable, resumable_tables
from zv.store.profile.keyring import HeldSeat, Keyring
from zv.store.profile.training import Training, TrainingProgress
from zv.words.language import _

if TYPE_CHECKING:
    from zv.store.profile.pad import Pad

_MOST_NEARBY = 3


class StartMenu(Page[None]):
    def __init__(self, user: User, start_host: StartHost, *, search: bool = True) -> None:
        """Without `search`, nothing is sent to find the tables nearby."""
        super().__init__(user)
        self.start_host = start_host
        self._search = search
        self._nearby = NearbyHosts(self)
        self._saved: list[tuple[SavedTable, bool]] = []
        """The stored tables to offer, each with whether it is private."""
        self._held: list[HeldSeat] = []
        self._record = OwnRecord()
        self._progress = TrainingProgress()
        self._look_for_games()

    async def run(self) -> None:
        following = asyncio.create_task(self._follow_record())
        try:
            if self._search:
                await asyncio.sleep(0.2)  # the first frame comes first
                await self._nearby.search()
            await following
        finally:
            following.cancel()

    def show(self) -> Display:
        user = self.user
        found = list(self._nearby.actions(partial(self._run_and_refresh, join, user)))[:_MOST_NEARBY]
        nearby = [replace(one, kind="chat", section=_("Tables nearby")) for one in found]
        learn = self._tutorial() if is_new(user) else replace(self._training(), label=_("Learn and train"), keys="l")
        more = learn, self._ranking(), links.score_pad(user, self._hand_in), settings_action(user)
        actions = (
            *section(_("To go on with"), *self._games_to_go_on_with()),
            *section(_("Play"), *self._play_actions()),
            *section(_("More"), *more),
            *nearby,
            *(replace(one, group="tool") for one in self._side_actions()),
        )
        aside = [daily_panel(user, self._progress), own_panel(user, self._record), *record_panels(user, self._record)]
        if self._search:
            none = () if nearby else (text(_("None found yet. One shows here when someone hosts."), kind="quiet"),)
            aside.insert(1 if nearby else 2, Panel(_("Tables nearby"), none, optional=not nearby))
        return Display(where="start", title="Zegen & Vloek", actions=actions, aside=tuple(aside))

    def palette_actions(self) -> Iterable[Action]:
        user = self.user
        yield from (*self._play_actions(), self._tutorial(), self._training(), self._ranking(), *self._side_actions())
        yield from (links.score_pad(user, self._hand_in), settings_action(user), *self._ranking_tools())
        yield from (game_action(user, RulesTarget(user)), name_action(user))

    def _play_actions(self) -> Iterator[Action]:
        yield Action("play", _("Play against bots"), self._play, keys="b", note=_("On this machine alone."))
        yield Action(
            "host", _("Host a table"), self._host, keys="h", note=_("The others on this network can join you.")
        )
        find = partial(self._run_and_refresh, find_and_join, self.user)
        yield Action("join", _("Join a table"), find, keys="j", note=_("Someone else is hosting."))
        note = _("For 6 to 60 players, with a new draw for each game.")
        yield Action("tournament", _("Host a tournament"), partial(self._host, USUAL_GAMES), keys="t", note=note)

    def _side_actions(self) -> Iterator[Action]:
        """These stand in the panels beside the menu, or in the footer."""
        user, club = self.user, links.club(self.user)
        yield Action("daily", _("The deal of the day"), partial(train, user, self._play, daily_first=True), keys="d")
        yield Action("games", _("Your games"), partial(show_history, user, self._play), keys="g")
        if (last := next(iter(self._record.games), None)) and last.has_record and last.seat is not None:
            yield Action("review", _("Review your last game"), self._review_last_game, keys="v", brief=_("review"))
        yield replace(club, run=partial(self._run_and_refresh, club.run), rank=1)  # a backup may bring stored tables

    def _tutorial(self) -> Action:
        return links.tutorial(self.user, self._play)

    def _training(self) -> Action:
        return replace(links.training(self.user, self._play), value=puzzles_waiting(self._progress))

    def _ranking(self) -> Action:
        note = _("Of the games hosted on this machine, or at another host.")
        return Action("ranking", _("Ranking"), self._show_ranking, keys="r", note=note)

    def _ranking_tools(self) -> list[Action]:
        other = Action("other_host", _("another host's ranking"), self._show_other_ranking, "tool", keys="o")
        evenings = Action("evenings", _("past evenings"), self._show_evenings, "tool", keys="e")
        return [replace(other, brief=_("other host")), evenings]

    async def _follow_record(self) -> None:
        """Read what the panels show, each time that this page comes to the front."""
        user, pages = self.user, self.user.pages
        while True:
            try:
                self._record = await asyncio.to_thread(read_own_record, user.folder, user.settings.name or "")
                self._progress = await user.files.run(Training(user.folder).progress)
            except Refusal as refusal:
                self.refuse(refusal)
            pages.changed()
            await pages.until(lambda: pages[-1:] != [self])
            await pages.until(lambda: pages[-1:] == [self])

    def _games_to_go_on_with(self) -> Iterator[Action]:
        for seat in self._held:
            label = _("Back to {name}'s table").format(name=seat.owner or seat.host_name)
            note = _("As {name}, at {address}.").format(name=seat.name, address=seat.address)
            yield Action("held", label, partial(self._run_and_refresh, self._go_back, seat), note=note, kind="news")
        for saved, private in self._saved:
            go_on = partial(
                self._run_and_refresh, hosting.offer_to_resume, self.user, self.start_host, saved, private=private
            )
            label = _("Go on against the bots") if private else _("Go on with your table")
            yield Action(f"saved:{saved.id}", label, go_on, note=hosting.describe_saved(saved), kind="news")

    def _look_for_games(self) -> None:
        self._held = Keyring(self.user.folder).held_seats()[:1]
        try:
            hosted, alone = (resumable_tables(self.user.folder, private=private) for private in (False, True))
        except Refusal as refusal:
            self.refuse(refusal)
        else:
            unfinished = [one for one in alone if one.stage != "over"]
            self._saved = [(one, False) for one in hosted[:1]] + [(one, True) for one in unfinished[:1]]

    async def _run_and_refresh(
        self, flow: Callable[..., Awaitable[object]], *arguments: object, **options: object
    ) -> None:
        try:
            await flow(*arguments, **options)
        finally:
            self._look_for_games()

    async def _go_back(self, seat: HeldSeat) -> None:
        await join(self.user, [parse_address(seat.address)], seat.table, name=seat.name)

    async def _play(self) -> None:
        if table := await self.user.open(SoloSetup(self.user)):
            await self._run_and_refresh(hosting.host, self.user, self.start_host, table, private=True)

    async def _host(self, tournament: int = 0) -> None:
        """Host a table, or a tournament of so many games. That has rules of its own, which its lobby can change."""
        table = TableOptions(level=self.user.settings.level, tournament=tournament)
        if not tournament:
            table = replace(table, rules=self.user.settings.rules)
        await self._run_and_refresh(hosting.host_or_resume, self.user, self.start_host, table)

    async def _show_ranking(self) -> None:
        from zv.controller.records.ranking import LocalRanking, show_ranking

        source = LocalRanking(self.user.folder, self.user.settings.name or "")
        await show_ranking(self.user, source, tools=self._ranking_tools)

    async def _show_other_ranking(self) -> None:
        from zv.controller.records.ranking import show_host_ranking

        await visit_a_host(self.user, show_host_ranking)

    async def _show_evenings(self) -> None:
        from zv.controller.records.evenings import show_local_evenings

        await show_local_evenings(self.user)

    async def _review_last_game(self) -> None:
        last = self._record.games[0]
        record = await own_record(self.user, last.id)
        await self.user.open(Replay(self.user, record, last.seat, own=True, review=True))

    async def _hand_in(self, pad: "Pad") -> PadState | None:
        from zv.controller.club.pads import hand_in_here
        from zv.controller.records.score_pad import hand_in_at

        answers = [(_("Games hosted on this machine"), True), (_("Another host"), False)]
        question = Choice(self.user, _("Whose ranking?"), _("Each host keeps its own ranking."), answers)
        if is_own := await self.user.open(question):
            return await hand_in_here(self.user, pad)
        return None if is_own is None else await visit_a_host(self.user, partial(hand_in_at, pad=pad))
