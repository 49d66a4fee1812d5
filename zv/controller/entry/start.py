"""The start menu."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from zv.controller.client.host_port import StartHost
from zv.controller.core.dialogs import Choice
from zv.controller.core.user import Page, User
from zv.controller.display.display import Action, Block, Display, options, text
from zv.controller.entry import hosting
from zv.controller.entry.host_list import NearbyHosts, find_and_join, find_ranking
from zv.controller.entry.joining import join
from zv.controller.learn.training import todays_hand
from zv.controller.menus import links
from zv.controller.menus.game_choice import GameChoice
from zv.controller.menus.settings import settings_action
from zv.controller.text import rulebook
from zv.controller.text.table_messages import level_name
from zv.game.levels import LEVELS
from zv.game.refusal import Refusal
from zv.game.rules import PLAYERS, check_fit
from zv.game.table_options import TableOptions
from zv.net.address import parse_address
from zv.store.hosting.tables import SavedTable, saved_tables
from zv.store.profile.keyring import HeldSeat, Keyring
from zv.words.language import _

TOURNAMENT_GAMES = 3


def _game_action(user: User) -> Action:
    settings, players = user.settings, user.settings.bots + 1

    async def choose() -> None:
        if rules := await user.open(GameChoice(user, settings.rules, players)):
            user.remember(rules=rules)

    name = rulebook.game_name(settings.rules, players, settings.house_rules)
    return Action("choose_game", _("Game:"), choose, value=name, note=rulebook.summary(settings.rules, players))


class SoloSetup(Page[bool]):
    def show(self) -> Display:
        settings, remember = self.user.settings, self.user.remember
        notes = {
            "easy": _("They make the mistakes that people make."),
            "normal": _("They play by sound rules of thumb."),
            "expert": _("They think ahead, and will spoil your bid."),
        }
        bots, levels = options(count - 1 for count in PLAYERS), options({one: level_name(one) for one in LEVELS})
        actions = (
            Action("start", _("Start the game"), self._start, note=rulebook.summary(settings.rules, settings.bots + 1)),
            _game_action(self.user),
            Action("count", _("Bots"), lambda count: remember(bots=count), options=bots, chosen=settings.bots),
            Action(
                "level",
                _("Level"),
                lambda one: remember(level=one),
                note=notes[settings.level],
                options=levels,
                chosen=settings.level,
            ),
        )
        return Display(where="dialog", title=_("Play against bots"), actions=actions)

    def _start(self) -> None:
        check_fit(self.user.settings.rules, self.user.settings.bots + 1)
        self.close(True)


class StartMenu(Page[None]):
    def __init__(self, user: User, start_host: StartHost, *, search: bool = True) -> None:
        """Without `search`, nothing is sent to find the tables nearby."""
        super().__init__(user)
        self.start_host, self._search, self._nearby = start_host, search, NearbyHosts(self)
        self._saved: list[tuple[SavedTable, bool]] = []
        """The stored tables to offer, each with whether it is private."""
        self._held: list[HeldSeat] = []
        self._look_for_games()

    async def run(self) -> None:
        if self._search:
            await asyncio.sleep(0.2)  # the first frame comes first
            await self._nearby.search()

    def show(self) -> Display:
        user, nearby = self.user, list(self._nearby.actions(partial(self._travel, join, self.user)))[:3]
        waiting = list(self._games_to_go_on_with())
        actions = [
            *waiting,
            Action("play", _("Play against bots"), self._play, note=_("On this machine alone.")),
            Action("host", _("Host a table"), self._host, note=_("The others on this network can join you.")),
            Action(
                "join",
                _("Join a table"),
                partial(self._travel, find_and_join, user),
                note=_("Someone else is hosting."),
            ),
            *(
                Action(one.id, f"· {one.label}", one.run, note=f"{one.value} · {one.note}", kind="chat")
                for one in nearby
            ),
            _game_action(user),
            links.tutorial(user),
            links.training(user),
            Action(
                "tournament",
                _("Host a tournament"),
                partial(self._host, TOURNAMENT_GAMES),
                note=_("For 6 to 60 players, with a new draw for each game."),
            ),
            links.score_pad(user),
            Action("ranking", _("Ranking"), self._show_ranking),
            Action(
                "games", _("Your games"), self._show_history, note=_("Replay, review or export a game that you played.")
            ),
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
            yield Action("held", label, partial(self._travel, self._go_back, seat), note=note, kind="news")
        for saved, private in self._saved:
            go_on = partial(self._travel, hosting.offer_to_resume, self.user, self.start_host, saved, private=private)
            label = _("Go on against the bots") if private else _("Go on with your table")
            yield Action(f"saved:{saved.id}", label, go_on, note=hosting.describe_saved(saved), kind="news")

    def _look_for_games(self) -> None:
        self._held = Keyring(self.user.folder).held_seats()[:1]
        try:
            hosted, alone = (saved_tables(self.user.folder, private=private) for private in (False, True))
        except Refusal as refusal:
            self.refuse(refusal)
        else:
            unfinished = [one for one in alone if one.stage != "over"]
            self._saved = [(one, False) for one in hosted[:1]] + [(one, True) for one in unfinished[:1]]

    async def _travel(self, flow: Callable[..., Awaitable[object]], *arguments: object, **options: object) -> None:
        try:
            await flow(*arguments, **options)
        finally:
            self._look_for_games()

    async def _go_back(self, seat: HeldSeat) -> None:
        await join(self.user, [parse_address(seat.address)], seat.table, name=seat.name)

    async def _play(self) -> None:
        if await self.user.open(SoloSetup(self.user)):
            now = self.user.settings
            table = TableOptions(now.rules, starts_at=now.bots + 1, bots=now.bots, level=now.level)
            await self._travel(hosting.host, self.user, self.start_host, table, private=True)

    async def _host(self, tournament: int = 0) -> None:
        """A tournament has rules of its own, which its lobby can change."""
        settings = self.user.settings
        table = (
            TableOptions(level=settings.level, tournament=tournament)
            if tournament
            else TableOptions(settings.rules, level=settings.level)
        )
        await self._travel(hosting.host_or_resume, self.user, self.start_host, table)

    async def _show_ranking(self) -> None:
        from zv.controller.records.ranking import LocalRanking, show_ranking

        user = self.user
        answers = [(_("Games hosted on this machine"), True), (_("Another host"), False)]
        if (
            own := await user.open(Choice(user, _("Ranking"), _("Each host keeps its own ranking."), answers))
        ) is not None:
            await (
                show_ranking(user, LocalRanking(user.folder, user.settings.name or "")) if own else find_ranking(user)
            )

    async def _show_history(self) -> None:
        from zv.controller.records.history import show_history

        await show_history(self.user)
