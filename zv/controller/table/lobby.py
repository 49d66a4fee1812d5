"""The lobby: who sits, how others get here, and the owner's choices."""

from collections.abc import Iterator
from functools import partial

from zv.controller.client.host_session import HostSession, request
from zv.controller.core.help import HelpPage
from zv.controller.display.display import Action, Block, Chair, Chairs, Display, LogBlock, do_nothing, selector, text
from zv.controller.menus import invitation, links
from zv.controller.menus.game_choice import GameChoice
from zv.controller.menus.rules_form import RulesForm, RulesTarget
from zv.controller.table.chat import chat_actions
from zv.controller.table.menu_pages import standings_actions
from zv.controller.table.table_menu import menu_action
from zv.controller.text import identity_news, narration, rulebook
from zv.controller.text.lines import Line
from zv.controller.text.table_messages import level_name
from zv.game.levels import LEVELS, Level
from zv.game.rule_limits import RuleLimits
from zv.game.rules import PLAYERS, Rules, write_rules
from zv.net import messages as m
from zv.net.address import is_loopback, parse_address
from zv.words.language import _, ngettext


class _RoomRules(RulesTarget):
    """The rules of the room that the person is in. Its limits change as others come and go."""

    def __init__(self, session: HostSession, players: int) -> None:
        super().__init__(players)
        self._session = session

    @property
    def limits(self) -> RuleLimits:
        return self._session.room.rule_limits

    @property
    def is_open(self) -> bool:
        return bool(self._session.may(m.SetRules))

    @property
    def is_reachable(self) -> bool:
        return not self._session.link_trouble

    def version_of(self, game: Rules) -> Rules | None:
        return self.limits.nearest(game)

    async def apply(self, rules: Rules) -> None:
        await self._session.client.request(m.SetRules(write_rules(rules)))


def lobby_display(session: HostSession, table: m.TableInfo, *, waited_long: bool) -> Display:
    players = session.room.rule_limits.players
    name = rulebook.game_name(table.rules, players, session.user.settings.house_rules)
    notes = []
    if (short := PLAYERS[0] - len(table.seats)) > 0:
        note = ngettext("It takes {count} more player or bot.", "It takes {count} more players or bots.", short)
        notes.append(note.format(count=short))
    if table.starts_at:
        notes.append(_("The game starts by itself once {count} sit.").format(count=table.starts_at))
    elif table.owner not in (None, table.you) and table.owner is not None:
        notes.append(_("{name} starts the game.").format(name=table.seats[table.owner].name))
    about = [rulebook.summary(table.rules, players), *table.unknown_rules, _who_counts(session, table)]
    if table.watchers:
        about.append(_("Watching: {names}").format(names=", ".join(watcher.name for watcher in table.watchers)))
    actions = list(setup_actions(session, players, _("Start the game"), " ".join(notes)))
    return waiting_room(session, f"Zegen & Vloek · {name}", Chairs(tuple(_chairs(table))), about, actions, waited_long)


def waiting_room(
    session: HostSession, title: str, people: Block, about: list[str], actions: list[Action], waited_long: bool
) -> Display:
    """The lobby of a table or a tournament. `waited_long` says that others could have reached the host by now."""
    info = session.room.info
    prompt = []
    aside: list[Block] = [*invitation.qr_code(session)]
    if waited_long and not session.status.reached and _is_on_a_network(session):
        hint = _("No other device has reached this host yet. If they try, let zv through this machine's firewall.")
        prompt.append(Line(hint, "news"))
    prompt += [Line(conflict, "news") for conflict in identity_news.conflicts(session.identity)]
    aside += [text(*about), text(invitation.fingerprint(session), kind="quiet")]
    aside.append(LogBlock(session.log.lines()[-30:]))
    aside.append(text(*rulebook.trick_values(info.rules), heading=_("What a trick is worth")))
    actions.append(links.tutorial(session.user))
    if session.role != "alone":
        actions.append(links.ranking(session))
    menu = menu_action(session)
    actions += [Action("more", _("More…"), menu.run), menu, *invitation.phone_actions(session)]
    actions += [*standings_actions(session), *chat_actions(session)]
    return Display(
        where="lobby",
        title=f"{title} · {_('locked')}" if info.locked else title,
        head=invitation.join_instructions(session),
        body=(people,),
        aside=tuple(aside),
        prompt=tuple(prompt),
        actions=tuple(actions),
    )


def setup_actions(session: HostSession, players: int, start: str, note: str) -> Iterator[Action]:
    """The rows of a lobby. `start` and `note` are the label and the note of the first."""
    user, may = session.user, session.may
    rules = session.room.info.rules

    def set_level(level: Level) -> None:
        session.level = level

    async def set_rules(page: type[GameChoice | RulesForm]) -> None:
        await user.open(page(user, rules, _RoomRules(session, players)))

    if may(m.Sit):
        yield request(session, "sit", _("Take a seat"), may(m.Sit)[0])
    elif may(m.Start):
        yield request(session, "start", start, m.Start(), note=note, guarded=True)
    else:
        label = _("Waiting for players…") if may(m.SetRules) else _("Waiting for the start…")
        yield Action("wait", label, do_nothing, role="idle", note=note)
    if may(m.AddBot):
        levels = {level: level_name(level) for level in LEVELS}
        yield selector("bot", _("Add a bot"), set_level, levels, session.level, applied_by="bot:go")
        yield request(session, "bot:go", _("Add a bot"), m.AddBot(session.level), group="part")
    if bots := [m.Remove(one.name) for one in session.room.seats if one.bot and m.Remove(one.name) in may(m.Remove)]:
        yield request(session, "remove_bot", _("Remove a bot"), bots[-1])
    if may(m.SetRules):
        yield Action("choose_game", _("Choose the game"), partial(set_rules, GameChoice))
        yield Action("rules", _("Change the rules"), partial(set_rules, RulesForm))
    else:
        yield Action("rules", _("The rules of this table"), lambda: user.open(HelpPage(user, rules)))


def _is_on_a_network(session: HostSession) -> bool:
    """Whether other machines could reach the person's own host. On loopback, no firewall is to blame."""
    addresses = session.entrances.addresses if session.entrances else ()
    return not all(is_loopback(parse_address(address).host) for address in addresses)


def _chairs(table: m.TableInfo) -> Iterator[Chair]:
    for index in range(PLAYERS[-1]):
        if index >= len(table.seats):
            fits = not isinstance(table.rules.cards, int) or table.rules.cards in table.rules.hand_sizes(index + 1)
            yield Chair("", _("free") if fits else _("needs fewer cards"))
            continue
        seat = table.seats[index]
        tags = narration.seat_tags(table.seats, index, table.you)[:1]
        tags += [_("owner")] if index == table.owner else []
        tags += [level_name(seat.level)] if seat.level else []
        tags += [_("{count} won").format(count=seat.wins)] if seat.wins else []
        yield Chair(seat.name, ", ".join(tags), own=index == table.you)


def _who_counts(session: HostSession, table: m.TableInfo) -> str:
    if session.role == "alone" or not session.client.can("profiles"):
        return ""
    if names := [seat.name for seat in table.seats if seat.counts]:
        return _("It counts in the ranking for {names}.").format(names=narration.listed(names))
    return _("It counts in the ranking for nobody yet: that takes an account.")
