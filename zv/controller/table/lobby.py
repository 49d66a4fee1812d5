"""The lobby: who sits, how others get here, and the owner's choices."""

from collections.abc import Iterator

from msgspec.structs import replace

from zv.controller.client.host_session import HostSession, SessionPage, menu_request, request
from zv.controller.display import display as d
from zv.controller.menus import invitation, links
from zv.controller.menus.game_page import game_action, game_summary
from zv.controller.table.chat import chat_actions
from zv.controller.table.menu_pages import standings_actions
from zv.controller.table.players import actions_about, show_player
from zv.controller.table.switches import RoomRules
from zv.controller.table.table_menu import menu_action
from zv.controller.text import identity_news, narration, rulebook
from zv.controller.text.lines import Line
from zv.controller.text.table_messages import level_name
from zv.game.levels import LEVELS, Level
from zv.game.rules import PLAYERS
from zv.net import messages as m
from zv.net.address import is_loopback, parse_address
from zv.words.language import _, listed, ngettext


def lobby_display(session: HostSession, table: m.TableInfo, *, waited_long: bool) -> d.Display:
    players = session.room.rule_limits.players
    notes = []
    if (short := PLAYERS[0] - len(table.seats)) > 0:
        note = ngettext("It takes {count} more player or bot.", "It takes {count} more players or bots.", short)
        notes.append(note.format(count=short))
    if table.starts_at:
        notes.append(_("The game starts by itself once {count} sit.").format(count=table.starts_at))
    elif table.owner not in (None, table.you) and table.owner is not None:
        notes.append(_("{name} starts the game.").format(name=table.seats[table.owner].name))
    about = [*table.unknown_rules, _who_counts(session, table)]
    if table.watchers:
        about.append(_("Watching: {names}").format(names=", ".join(watcher.name for watcher in table.watchers)))
    actions = [*setup_actions(session, _("Start the game"), " ".join(notes)), *_chair_actions(session, table)]
    name = RoomRules(session).name_of(table.rules)
    lines = Line(name, "news"), Line(rulebook.duration(table.rules, players))
    chairs = d.Chairs(tuple(_chairs(table)), lines, "chair")
    return waiting_room(session, _("Lobby"), d.Panel(_("The table"), (chairs,)), about, actions, waited_long)


def waiting_room(
    session: HostSession, title: str, people: d.Panel, about: list[str], actions: list[d.Action], waited_long: bool
) -> d.Display:
    """The lobby of a table or a tournament. `waited_long` says that others could have reached the host by now."""
    info = session.room.info
    prompt = []
    if waited_long and not session.status.reached and _is_on_a_network(session):
        hint = _("No other device has reached this host yet. If they try, let zv through this machine's firewall.")
        prompt.append(Line(hint, "news"))
    prompt += [Line(conflict, "news") for conflict in identity_news.conflicts(session.identity)]
    rules = game_summary(info.rules, RoomRules(session).players)
    log = session.log.lines()[-30:] or (Line(_("Who comes and goes, and what they say, shows here."), "quiet"),)
    talk = (d.text(*about, kind="quiet"), d.LogBlock(log))
    aside = (
        *([] if session.user.remote else invitation.qr_panels(session)),
        replace(rules, action="game"),
        d.Panel(_("Chat"), talk, "chat") if chat_actions(session) else d.Panel(_("At the table"), talk),
    )
    actions += invitation.invite_actions(session)
    if not session.user.settings.learned:
        actions.append(links.tutorial(session.user))
    if session.role != "alone":
        actions.append(links.ranking(session))
    actions += [menu_action(session), *invitation.phone_actions(session)]
    actions += [*standings_actions(session), *chat_actions(session)]
    title = f"Zegen & Vloek · {title}"
    return d.Display(
        where="lobby",
        title=f"{title} · {_('locked')}" if info.locked else title,
        head=invitation.join_instructions(session),
        body=(people,),
        aside=aside,
        prompt=tuple(prompt),
        actions=tuple(actions),
    )


def setup_actions(session: HostSession, start: str, note: str) -> Iterator[d.Action]:
    """The rows of a lobby. `start` and `note` are the label and the note of the first."""
    may = session.may

    def set_level(level: Level) -> None:
        session.level = level

    if may(m.Sit):
        yield request(session, "sit", _("Take a seat"), may(m.Sit)[0])
    elif may(m.Start):
        yield request(session, "start", start, m.Start(), note=note, guarded=True, kind="news")
    else:
        label = _("Waiting for players…") if may(m.SetRules) else _("Waiting for the start…")
        yield d.Action("wait", label, d.do_nothing, role="idle", note=note)
    if may(m.AddBot):
        levels = {level: level_name(level) for level in LEVELS}
        yield d.selector("bot", _("Add a bot"), set_level, levels, session.level, applied_by="bot:go", keys="b")
        yield request(session, "bot:go", _("Add a bot"), m.AddBot(session.level), group="part")
    if bots := [m.Remove(one.name) for one in session.room.seats if one.bot and m.Remove(one.name) in may(m.Remove)]:
        yield request(session, "remove_bot", _("Remove a bot"), bots[-1], keys="d")
    yield game_action(session.user, RoomRules(session))


class FreeChair(SessionPage[bool]):
    def show(self) -> d.Display:
        return d.Display(where="dialog", title=_("A free chair"), actions=tuple(_ways_to_fill_a_chair(self.session)))


def _ways_to_fill_a_chair(session: HostSession) -> Iterator[d.Action]:
    for sit in session.may(m.Sit):
        yield menu_request(session, "sit", _("Take a seat"), sit)
    yield from (replace(invite, closes_menu=True) for invite in invitation.invite_actions(session))
    for level in LEVELS if session.may(m.AddBot) else ():
        yield menu_request(session, f"seat_bot:{level}", _("Seat a bot"), m.AddBot(level), value=level_name(level))


def _chair_actions(session: HostSession, table: m.TableInfo) -> tuple[d.Action, ...]:
    async def choose(chair: str) -> None:
        if int(chair) < len(table.seats):
            await show_player(session, table.seats[int(chair)].name)
        else:
            await session.user.open(FreeChair(session))

    chairs = [at for at, seat in enumerate(table.seats) if any(actions_about(session, seat.name))]
    if any(_ways_to_fill_a_chair(session)):
        chairs += range(len(table.seats), PLAYERS[-1])
    return d.row_actions("chair", _("chair"), choose, map(str, chairs))


def _is_on_a_network(session: HostSession) -> bool:
    """Whether other machines could reach the person's own host. On loopback, no firewall is to blame."""
    addresses = session.entrances.addresses if session.entrances else ()
    return not all(is_loopback(parse_address(address).host) for address in addresses)


def _chairs(table: m.TableInfo) -> Iterator[d.Chair]:
    for index in range(PLAYERS[-1]):
        if index >= len(table.seats):
            fits = not isinstance(table.rules.cards, int) or table.rules.cards in table.rules.hand_sizes(index + 1)
            yield d.Chair("", _("free") if fits else _("needs fewer cards"))
            continue
        seat = table.seats[index]
        tags = narration.seat_tags(table.seats, index, table.you)[:1]
        tags += [_("owner")] if index == table.owner else []
        tags += [level_name(seat.level)] if seat.level else []
        tags += [_("{count} won").format(count=seat.wins)] if seat.wins else []
        yield d.Chair(seat.name, ", ".join(tags), own=index == table.you)


def _who_counts(session: HostSession, table: m.TableInfo) -> str:
    if session.role == "alone" or not session.client.can("profiles"):
        return ""
    if names := [seat.name for seat in table.seats if seat.counts]:
        return _("This game counts in the ranking for {names}.").format(names=listed(names))
    return _("This game counts in the ranking only with an account.")
