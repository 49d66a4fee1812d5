"""The start menu."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from zv.controller.client.host_port import StartHost
from zv.controller.core.dialogs import Choice
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display.display import Action, Block, Display, selector, text
from zv.controller.entry import hosting
from zv.controller.entry.host_list import NearbyHosts, find_and_join, visit_a_host
from zv.controller.entry.joining import join
from zv.controller.learn.training import todays_hand
from zv.controller.menus import links
from zv.controller.menus.game_choice import GameChoice
from zv.controller.menus.rules_form import RulesTarget
from zv.controller.menus.settings import settings_action
from zv.controller.text import rulebook
from zv.controller.text.table_messages import level_name
from zv.game.draw import USUAL_GAMES
from zv.game.levels import LEVELS
from zv.game.ranking import PadState
from zv.game.refusal import Refusal
from zv.game.rule_limits import RuleLimits
from zv.game.rules import PLAYERS, Rules
from zv.game.table_options import TableOptions
from zv.net.address import parse_address
from zv.store.hosting.tables import SavedTable, resumable_tables
from zv.store.profile.keyring import HeldSeat, Keyring
from zv.words.language import _

if TYPE_CHECKING:
    from zv.store.profile.pad import Pad


def _solo_rules(user: User) -> Rules:
    """The chosen game, with fewer cards if the deck cannot serve so many bots."""
    return RuleLimits(user.settings.bots + 1).nearest(user.settings.rules) or Rules()


def _game_action(user: User) -> Action:
    settings = user.settings
    players = settings.bots + 1

    async def choose() -> None:
        if rules := await user.open(GameChoice(user, settings.rules, RulesTarget(players))):
            user.remember(rules=rules)

    name = rulebook.game_name(settings.rules, players, settings.house_rules)
    return Action("choose_game", _("Game:"), choose, value=name, note=rulebook.summary(_solo_rules(user), players))


class SoloSetup(Page[bool]):
    """The choices before a game against bots. It closes with True to start."""

    def show(self) -> Display:
        settings, remember = self.user.settings, self.user.remember
        notes = {
            "easy": _("They make the mistakes that people make."),
            "normal": _("They play by sound rules of thumb."),
            "expert": _("They think ahead, and will spoil your bid."),
        }
        levels = {one: level_name(one) for one in LEVELS}
        note = notes[settings.level]
        summary = rulebook.summary(_solo_rules(self.user), settings.bots + 1)
        actions = (
            Action("start", _("Start the game"), partial(self.close, True), note=summary),
            _game_action(self.user),
            selector("count", _("Bots"), lambda bots: remember(bots=bots), [one - 1 for one in PLAYERS], settings.bots),
            selector("level", _("Level"), lambda level: remember(level=level), levels, settings.level, note=note),
        )
        return Display(where="dialog", title=_("Play against bots"), actions=actions)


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
        self._look_for_games()

    async def run(self) -> None:
        if self._search:
            await asyncio.sleep(0.2)  # the first frame comes first
            await self._nearby.search()

    def show(self) -> Display:
        user = self.user
        nearby = list(self._nearby.actions(partial(self._run_and_refresh, join, user)))[:3]
        waiting = list(self._games_to_go_on_with())
        find = partial(self._run_and_refresh, find_and_join, user)
        tournament = _("For 6 to 60 players, with a new draw for each game.")
        history = _("Replay, review or export a game that you played.")
        club = links.club(user)
        actions = [
            *waiting,
            Action("play", _("Play against bots"), self._play, note=_("On this machine alone.")),
            Action("host", _("Host a table"), self._host, note=_("The others on this network can join you.")),
            Action("join", _("Join a table"), find, note=_("Someone else is hosting.")),
            *(Action(it.id, f"· {it.label}", it.run, note=f"{it.value} · {it.note}", kind="chat") for it in nearby),
            _game_action(user),
            links.tutorial(user),
            links.training(user),
            Action("tournament", _("Host a tournament"), partial(self._host, USUAL_GAMES), note=tournament),
            links.score_pad(user, self._hand_in),
            Action("ranking", _("Ranking"), self._show_ranking),
            Action("games", _("Your games"), self._show_history, note=history),
            replace(club, run=partial(self._run_and_refresh, club.run)),  # a backup may bring stored tables
            settings_action(user),
            Action("exit", _("Quit"), self.close),
        ]
        tables = [f"{one.label} · {one.value}" for one in nearby] or [_("None found yet.")]
        aside: list[Block] = [*todays_hand(user)]
        if waiting:
            aside.append(text(*(one.note for one in waiting), heading=_("To go on with")))
        if self._search:
            aside.append(text(*tables, kind="plain" if nearby else "quiet", heading=_("Tables nearby")))
        if not user.settings.name:
            aside.append(text(_("Start with Learn the game."), heading=_("New here?")))
        return Display(where="start", title="Zegen & Vloek", actions=tuple(actions), aside=tuple(aside))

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
        if await self.user.open(SoloSetup(self.user)):
            now = self.user.settings
            table = TableOptions(_solo_rules(self.user), starts_at=now.bots + 1, bots=now.bots, level=now.level)
            await self._run_and_refresh(hosting.host, self.user, self.start_host, table, private=True)

    async def _host(self, tournament: int = 0) -> None:
        """Host a table, or a tournament of so many games. That has rules of its own, which its lobby can change."""
        table = TableOptions(level=self.user.settings.level, tournament=tournament)
        if not tournament:
            table = replace(table, rules=self.user.settings.rules)
        await self._run_and_refresh(hosting.host_or_resume, self.user, self.start_host, table)

    async def _is_for_this_machine(self, title: str) -> bool | None:
        answers = [(_("Games hosted on this machine"), True), (_("Another host"), False)]
        return await self.user.open(Choice(self.user, title, _("Each host keeps its own ranking."), answers))

    async def _show_ranking(self) -> None:
        from zv.controller.records.ranking import LocalRanking, show_host_ranking, show_ranking

        user = self.user
        if is_own := await self._is_for_this_machine(_("Ranking")):
            await show_ranking(user, LocalRanking(user.folder, user.settings.name or ""))
        elif is_own is not None:
            await visit_a_host(user, show_host_ranking)

    async def _hand_in(self, pad: "Pad") -> PadState | None:
        from zv.controller.club.pads import hand_in_here
        from zv.controller.records.score_pad import hand_in_at

        if is_own := await self._is_for_this_machine(_("Whose ranking?")):
            return await hand_in_here(self.user, pad)
        return None if is_own is None else await visit_a_host(self.user, partial(hand_in_at, pad=pad))

    async def _show_history(self) -> None:
        from zv.controller.records.history import show_history

        await show_history(self.user)
