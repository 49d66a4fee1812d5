"""Before the game: who sits, how to get here, and the owner's choices."""

from collections.abc import Iterator
from functools import partial

from zv.controller.client.host_session import HostSession
from zv.controller.core.help import HelpPage
from zv.controller.display.display import Action, Block, Chair, Chairs, Display, LogBlock, options, text
from zv.controller.menus import invitation, links
from zv.controller.menus.game_choice import GameChoice
from zv.controller.menus.rules_form import RulesForm
from zv.controller.table.chat import chat_actions
from zv.controller.table.table_menu import menu_action, pending_question, request, standings_actions
from zv.controller.text import narration, rulebook
from zv.controller.text.lines import Line
from zv.controller.text.table_messages import level_name
from zv.game.levels import LEVELS, Level
from zv.game.rules import PLAYERS, Rules, write_rules
from zv.net import messages as m
from zv.words.language import _, ngettext


def lobby_display(session: HostSession, table: m.TableInfo, *, waited_long: bool) -> Display:
    user, players = session.user, table.starts_at or max(len(table.seats), PLAYERS[0])
    name = rulebook.game_name(table.rules, players, user.settings.house_rules)
    short = PLAYERS[0] - len(table.seats)
    note = ngettext("It takes {count} more player or bot.", "It takes {count} more players or bots.", short)
    notes = [note.format(count=short)] * (short > 0)
    if table.starts_at:
        notes.append(_("The game starts by itself once {count} sit.").format(count=table.starts_at))
    elif table.owner not in (None, table.you) and table.owner is not None:
        notes.append(_("{name} starts the game.").format(name=table.seats[table.owner].name))
    about = [rulebook.summary(table.rules, players), *table.unknown_rules, _counting(session, table)]
    if table.watchers:
        about.append(_("Watching: {names}").format(names=", ".join(watcher.name for watcher in table.watchers)))
    return waiting_room(
        session,
        title=f"Zegen & Vloek · {name}" + f" · {_('locked')}" * table.locked,
        body=(Chairs(tuple(_chairs(table))),),
        rules=table.rules,
        about=about,
        actions=list(setup_actions(session, table.rules, players, _("Start the game"), " ".join(notes))),
        waited_long=waited_long,
    )


def waiting_room(
    session: HostSession,
    *,
    title: str,
    body: tuple[Block, ...],
    rules: Rules,
    about: list[str],
    actions: list[Action],
    waited_long: bool,
) -> Display:
    """What the lobby of a table and that of a tournament share."""
    asked, answers = pending_question(session)
    prompt = [Line(session.link_trouble, "warning")] if session.link_trouble else asked
    aside: list[Block] = [*invitation.qr_code(session)]
    if waited_long and not session.status.reached:
        hint = _("Nobody has reached this host yet. If they try, let zv through this machine's firewall.")
        prompt.append(Line(hint, "news"))
    aside += [text(*about), text(invitation.fingerprint(session), kind="quiet")]
    aside += [LogBlock(session.log.lines()[-30:]), text(*rulebook.values(rules), heading=_("What a trick is worth"))]
    actions.append(links.tutorial(session.user))
    if session.role != "alone":
        actions.append(links.ranking(session))
    menu = menu_action(session)
    actions += [Action("more", _("More…"), menu.run), menu, *answers, *invitation.phone_actions(session)]
    actions += [*standings_actions(session), *chat_actions(session)]
    head = invitation.join_instructions(session)
    return Display(
        where="lobby",
        title=title,
        head=head,
        body=body,
        aside=tuple(aside),
        prompt=tuple(prompt),
        actions=tuple(actions),
    )


def setup_actions(session: HostSession, rules: Rules, players: int, start: str, note: str) -> Iterator[Action]:
    user, may = session.user, session.may

    def set_level(level: Level) -> None:
        session.level = level

    async def set_rules(page: type[GameChoice | RulesForm]) -> None:
        if chosen := await user.open(page(user, rules, players)):
            await session.client.request(m.SetRules(write_rules(chosen)))

    if may(m.Sit):
        yield request(session, "sit", _("Take a seat"), may(m.Sit)[0])
    elif bool(may(m.Start)) or bool(may(m.SetRules)):  # a start that is too early gets the host's own reason
        yield request(session, "start", start, m.Start(), note=note, guarded=True)
    else:
        yield Action("wait", _("Waiting for the start…"), lambda: None, note=note)
    if may(m.AddBot):
        levels = options({level: level_name(level) for level in LEVELS})
        yield Action("bot", _("Add a bot"), set_level, options=levels, chosen=session.level)
        yield request(session, "bot:go", _("Add a bot"), m.AddBot(session.level), place="part")
    seats = session.tournament.entrants if session.tournament else session.table.seats if session.table else ()
    if bots := [m.Remove(seat.name) for seat in seats if seat.bot and m.Remove(seat.name) in may(m.Remove)]:
        yield request(session, "remove_bot", _("Remove a bot"), bots[-1])
    if may(m.SetRules):
        yield Action("choose_game", _("Choose the game"), partial(set_rules, GameChoice))
        yield Action("rules", _("Change the rules"), partial(set_rules, RulesForm))
    else:
        yield Action("rules", _("The rules of this table"), lambda: user.open(HelpPage(user, rules)))


def _chairs(table: m.TableInfo) -> Iterator[Chair]:
    for index in range(PLAYERS[-1]):
        if index >= len(table.seats):
            fits = not isinstance(table.rules.cards, int) or table.rules.cards in table.rules.hand_sizes(index + 1)
            yield Chair("", _("free") if fits else _("needs fewer cards"))
            continue
        seat = table.seats[index]
        tags = narration.seat_tags(table.seats, index, table.you)[:1] + [_("owner")] * (index == table.owner)
        tags += [level_name(seat.level)] if seat.level else []
        tags += [_("{count} won").format(count=seat.wins)] if seat.wins else []
        yield Chair(seat.name, ", ".join(tags), own=index == table.you)


def _counting(session: HostSession, table: m.TableInfo) -> str:
    if session.role == "alone" or not session.client.can("profiles"):
        return ""
    if names := [seat.name for seat in table.seats if seat.counts]:
        return _("It counts in the ranking for {names}.").format(names=narration.listed(names))
    return _("It counts in the ranking for nobody yet: that takes an account.")
