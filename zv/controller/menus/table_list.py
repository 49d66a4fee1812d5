"""The tables of one host."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from zv.controller.client.host_session import Destination, HostSession, SessionPage
from zv.controller.display.display import Action, Block, Chair, Chairs, Display, Panel, do_nothing, row_actions, section
from zv.controller.display.figures import EmptyState, NameList
from zv.controller.menus import links
from zv.controller.menus.game_page import game_summary
from zv.controller.menus.settings import settings_action
from zv.controller.records.account import AccountPage
from zv.controller.text import identity_news, rulebook
from zv.controller.text.lines import Line
from zv.game.draw import USUAL_GAMES
from zv.game.rules import PLAYERS
from zv.net import messages as m
from zv.words.language import _, ngettext
from zv.words.plain import name_key


def describe_table(table: m.TableSummary) -> str:
    stage = _("locked") if table.locked else _("playing") if table.stage == "playing" else _("open")
    if table.tournament:
        if table.game and table.stage == "playing":
            words = _("break after game {game} of {games}") if table.on_break else _("game {game} of {games}")
            progress = words.format(game=table.game, games=table.tournament)
            stage = f"{progress} · {stage}" if table.locked else progress
        players = ngettext("{count} player", "{count} players", table.entrants).format(count=table.entrants)
        return f"{_('Tournament')} · {stage} · {players}"
    game = rulebook.game_name(table.rules, max(len(table.players), PLAYERS[0]), {})
    return f"{len(table.players)}/{PLAYERS[-1]} · {stage} · {game}"


def _name_of(table: m.TableSummary) -> str:
    if not table.players:
        return _("An empty tournament") if table.tournament else _("An empty table")
    return (_("{name}'s tournament") if table.tournament else _("{name}'s table")).format(name=table.players[0])


def _shuts_out(table: m.TableSummary, name: str) -> bool:
    """A tournament's list of players is not whole, so only its host can tell."""
    return table.locked and not table.tournament and name_key(name) not in map(name_key, table.players)


def visible_tables(tables: Sequence[m.TableSummary], name: str) -> list[m.TableSummary]:
    """The tables to list for this player. A deserted game is shown to its own players alone."""
    return [one for one in tables if not one.deserted or name_key(name) in map(name_key, one.players)]


def account_action(session: HostSession) -> Action:
    name = session.identity.account or ""
    note = " ".join(identity_news.conflicts(session.identity))

    def show() -> object:
        return session.user.open(AccountPage(session))

    return Action("own_account", _("Account"), show, keys="a", value=name, note=note)


def table_preview(table: m.TableSummary) -> tuple[Panel, ...]:
    """Who sits at a table, and what they play."""
    players = max(len(table.players), PLAYERS[0])
    people: Block = NameList(tuple(map(Line, table.players)))
    if not table.tournament:
        free = [Chair("", _("free"))] * (PLAYERS[-1] - len(table.players))
        lines = (
            Line(rulebook.game_name(table.rules, players, {}), "news"),
            Line(rulebook.duration(table.rules, players)),
        )
        people = Chairs((*(Chair(name, "") for name in table.players), *free), lines)
    return Panel(_name_of(table), (people,)), replace(game_summary(table.rules, players), optional=True)


class TableList(SessionPage[Destination]):
    """Closes with the table that was chosen. Someone who sits at a table keeps that seat until they choose another."""

    is_passing = False

    def __init__(self, session: HostSession, *, seated: bool = False) -> None:
        super().__init__(session)
        self.seated = seated

    def show(self) -> Display:
        session, user = self.session, self.user
        here = session.room_id if self.seated else None
        warning = _("You give up your seat at this table.") if self.seated and session.seat else ""
        tables = visible_tables(session.client.tables, session.name)
        shut = [table for table in tables if table.id != here and _shuts_out(table, session.name)]
        tables = [table for table in tables if table not in shut]
        actions = [
            Action(
                f"table:{table.id}",
                _name_of(table),
                self.close if table.id == here else partial(self.close, Destination(table.id)),
                value=_("you are here") if table.id == here else describe_table(table),
                note=", ".join(table.players),
                warning="" if table.id == here else warning,
            )
            for table in tables
        ]
        actions += [
            Action(f"locked:{one.id}", _name_of(one), do_nothing, role="idle", value=describe_table(one), kind="quiet")
            for one in shut
        ]
        actions = section(_("Tables"), *actions)
        label = _("Open a new table")
        new = [Action("open", label, partial(self.close, Destination(None)), keys="n", warning=warning)]
        if session.client.can("open_tournament"):
            note = _("For 6 to 60 players, with a new draw for each game.")
            label = _("Open a tournament")
            new.append(Action("open_tournament", label, self._open_tournament, keys="o", note=note, warning=warning))
        actions += section(_("Something new"), *new)
        others = [f"table:{table.id}" for table in tables if table.id != here]
        actions += row_actions("watch", _("watch"), self._watch, others, "row", keys="w", warning=warning)
        home = user.remote and not self.seated
        at_host = [] if self.seated else links.past_evenings(session)
        if home:  # a phone has no start menu
            at_host = [links.ranking(session), *at_host, links.games_at_host(session), account_action(session)]
            alone = [] if user.settings.learned else [links.tutorial(user)]
            alone += [links.training(user), links.score_pad(user, session), settings_action(user, session)]
            actions += section(_("On your own"), *alone)
        actions += section(_("At this host"), *at_host)
        return Display(
            where="start" if home else "page",
            title=_("The tables of {host}").format(host=session.client.welcome.name[:30]),
            actions=tuple(actions),
            prompt=session.link_trouble,
        )

    def preview(self, key: str) -> tuple[Panel, ...]:
        for table in self.session.client.tables:
            if key.partition(":")[2] == table.id:
                return table_preview(table)
        words = _("Sit down at one of this host's tables, or open one of your own.")
        return (Panel("", (EmptyState("Zegen & Vloek", words),), optional=True),)

    async def _open_tournament(self) -> None:
        """The tournament opens before this page closes, so that a refusal costs nobody their seat."""
        opened = await self.session.query(m.OpenTable({}, tournament=USUAL_GAMES), m.Opened)
        self.close(Destination(opened.table))

    def _watch(self, row: str) -> None:
        self.close(Destination(row.removeprefix("table:"), watch=True))
