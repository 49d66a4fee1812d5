"""The tables of one host."""

from collections.abc import Sequence
from functools import partial

from zv.controller.client.host_session import Destination, HostSession
from zv.controller.core.user import Page
from zv.controller.display.display import Action, Display, Option
from zv.controller.menus import links
from zv.controller.menus.settings import settings_action
from zv.controller.records.account import AccountPage
from zv.controller.text import rulebook
from zv.controller.text.lines import Line
from zv.game.rules import PLAYERS
from zv.net import messages as m
from zv.words.language import _
from zv.words.plain import name_key


def state_of(table: m.TableSummary) -> str:
    stage = _("locked") if table.locked else _("playing") if table.stage == "playing" else _("open")
    if table.tournament:
        return f"{table.entrants} · {stage} · {_('Tournament')}"
    game = rulebook.game_name(table.rules, max(len(table.players), PLAYERS[0]), {})
    return f"{len(table.players)}/{PLAYERS[-1]} · {stage} · {game}"


def visible_tables(tables: Sequence[m.TableSummary], name: str) -> list[m.TableSummary]:
    """A deserted game is shown to its own players alone."""
    return [one for one in tables if not one.deserted or name_key(name) in map(name_key, one.players)]


def phone_extras(session: HostSession) -> list[Action]:
    """What an app has in its start menu. A phone has none."""
    user = session.user
    return [links.games_at_host(session), links.training(user), links.score_pad(user)] * bool(user.remote)


def account_action(session: HostSession) -> Action:
    user, name = session.user, session.client.account or ""
    return Action("own_account", _("Account"), lambda: user.open(AccountPage(session)), value=name)


class TableList(Page[Destination]):
    """Looking costs nothing: someone who sits at a table keeps that seat until they choose another."""

    def __init__(self, session: HostSession, *, seated: bool = False) -> None:
        super().__init__(session.user)
        self.session, self.seated = session, seated

    def show(self) -> Display:
        session, user = self.session, self.user
        here = session.place.id if self.seated and session.place else None
        warning = _("You give up your seat at this table.") if self.seated and session.seat else ""
        tables = visible_tables(session.client.tables, session.name)
        actions = [
            Action(
                f"table:{table.id}",
                f"{table.id}  {table.players[0] if table.players else ''}",
                self.close if table.id == here else partial(self.close, Destination(table.id)),
                value=_("you are here") if table.id == here else state_of(table),
                note=", ".join(table.players),
                warning="" if table.id == here else warning,
            )
            for table in tables
        ]
        actions.append(Action("open", _("Open a new table"), partial(self.close, Destination(None)), warning=warning))
        if others := tuple(Option(f"table:{table.id}", table.id) for table in tables if table.id != here):
            actions.append(Action("watch", _("watch"), self._watch, "row", options=others, warning=warning))
        home = bool(user.remote) and not self.seated
        if home:
            actions += [links.tutorial(user), links.ranking(session), *phone_extras(session)]
            actions += [account_action(session), settings_action(user, session)]
        return Display(
            where="start" if home else "page",
            title=_("The tables of {host}").format(host=session.client.welcome.name[:30]),
            actions=tuple(actions),
            prompt=(Line(session.link_trouble, "warning"),) * bool(session.link_trouble),
        )

    def _watch(self, row: str) -> None:
        self.close(Destination(row.removeprefix("table:"), watch=True))
