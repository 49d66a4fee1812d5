"""A tournament away from its tables: the entrants, the draw, the standings, a break, and the podium."""

from collections.abc import Callable, Iterator
from functools import partial
from math import ceil
from time import monotonic

from zv.controller.client.host_session import HostSession, request
from zv.controller.display.display import Action, Block, Display, Headline, Panel, main_action
from zv.controller.display.figures import NameList
from zv.controller.display.seating import seating_of
from zv.controller.display.standings import games_counted, leaders, standings_grid, standings_podium
from zv.controller.menus import links
from zv.controller.table.chat import chat_actions
from zv.controller.table.lobby import setup_actions, waiting_room
from zv.controller.table.menu_pages import standings_actions
from zv.controller.table.table_menu import menu_action
from zv.controller.text import tournament_news
from zv.controller.text.lines import Line
from zv.net import messages as m
from zv.words.language import _


def draw_display(session: HostSession, info: m.TournamentInfo, go_on: Callable[[], None]) -> Display:
    """What a player sees before each game: their own table, and all the others."""
    own = (
        tournament_news.own_table(number, [name for name in table.players if name != info.name])
        for number, table in enumerate(info.tables, 1)
        if info.name in table.players
    )
    return Display(
        where="page",
        title=_("The draw"),
        head=(Headline(tuple(own)),),
        body=(seating_of(info),),
        actions=(main_action(_("to your table"), go_on, guarded=True), menu_action(session)),
        moment=f"draw {info.game}",
    )


def tournament_display(session: HostSession, info: m.TournamentInfo, *, waited_long: bool) -> Display:
    if info.stage == "lobby":
        return _lobby(session, info, waited_long)
    actions = [*_organiser_actions(session, info), *_bot_actions(session, info)]
    prompt = [*tournament_news.who_is_missing(info), *_what_next(session, info)]
    if _shows_tables(info):
        actions += standings_actions(session)
    head, body, aside = tournament_parts(info)
    return Display(
        where="page",
        title=_("The draw") if _is_just_drawn(info) else _("Tournament"),
        head=head,
        body=body,
        aside=aside,
        proposed=info.name,
        prompt=tuple(prompt),
        actions=(*actions, *links.review(session), *chat_actions(session), menu_action(session)),
        moment=f"{info.game}{info.stage}{bool(session.may(m.Start))}{info.holds_break}",
    )


def _organiser_actions(session: HostSession, info: m.TournamentInfo) -> Iterator[Action]:
    """Ending a break does not start the game as well, so that everyone can get back to their screen first."""
    hold = m.HoldBreak(not info.holds_break)
    may_hold = hold in session.may(m.HoldBreak)  # rights can be a moment ahead of `info`, so both must agree
    if info.is_on_break:
        if may_hold:
            yield main_action(_("end the break"), partial(session.client.request, hold), guarded=True)
        return
    if may_hold:
        label = _("hold a break") if hold.on else _("no break")
        yield request(session, "hold", label, hold, group="tool", keys="b", icon="pause", guarded=True)
    if info.is_between_games and session.may(m.Start):
        label = _("start game {number}").format(number=info.game + 1)
        yield main_action(label, partial(session.client.request, m.Start()), guarded=True)


def _bot_actions(session: HostSession, info: m.TournamentInfo) -> Iterator[Action]:
    """Offer the organiser a bot for one missing entrant at a time. The menu has them all, under Players."""
    for name, _table in tournament_news.missing(info):
        if m.BotFor(name) in session.may(m.BotFor):
            label = _("bot for {name}").format(name=name)
            yield request(session, f"bot_for:{name}", label, m.BotFor(name), group="tool", keys="f", guarded=True)
            return


def _is_just_drawn(info: m.TournamentInfo) -> bool:
    """Whether all people are in their first round. A table of bots alone is too quick to go by."""
    people = {entrant.name for entrant in info.entrants if not entrant.bot}
    tables = [table for table in info.tables if people.intersection(table.players)] or info.tables
    return info.stage == "playing" and bool(tables) and all(table.round <= 1 and not table.done for table in tables)


def _shows_tables(info: m.TournamentInfo) -> bool:
    """The draw is on show during the first round, and until there are any standings."""
    return _is_just_drawn(info) or (info.stage == "playing" and not info.standings.games)


def tournament_parts(info: m.TournamentInfo) -> tuple[tuple[Block, ...], tuple[Block, ...], tuple[Panel, ...]]:
    """The head, the body and the aside of a tournament's page. The big screen shows these too.

    The body is the draw; or the standings, under the podium or a break, and beside the games in play.
    """
    standings = info.standings
    if _shows_tables(info):
        return (), (seating_of(info, with_totals=not _is_just_drawn(info)),), ()
    body = (standings_grid(standings, info.name),)
    if info.stage == "over" and standings.games:
        return (standings_podium(standings, info.name, final=True),), body, ()
    if info.is_on_break:
        lines = Line(_("Time for a break"), "news"), Line(tournament_news.who_ends_break(info))
        return (Headline(lines),), body, ()
    playing = seating_of(info, with_totals=True, only_playing=True)
    head = (Headline((Line(leaders(standings, final=False), "news"),)),) if standings.games else ()
    return head, body, (Panel(_("Still playing"), (playing,)),) if playing.tables else ()


def _what_next(session: HostSession, info: m.TournamentInfo) -> Iterator[Line]:
    if info.name in info.waiting:
        yield Line(_("You have asked the organiser to let you in."), "chat")
    elif info.stage == "playing" and info.game >= info.games and not info.entered:
        yield Line(_("This is the last game, so you are watching."), "quiet")
    else:
        yield from next_game_lines(session, info)


def next_game_lines(session: HostSession, info: m.TournamentInfo) -> Iterator[Line]:
    """Say what the next game waits for. During a break, the headline does that."""
    if session.next_game_at is not None:
        seconds = max(0, ceil(session.next_game_at - monotonic()))
        yield Line(_("The next game starts in {seconds} s.").format(seconds=seconds), "news")
    elif info.holds_break and not info.is_between_games:
        yield Line(_("There is a break after this game."), "news")
    elif info.is_between_games and not info.holds_break and info.organiser not in (None, info.name):
        yield Line(_("{name} starts the next game.").format(name=info.organiser), "news")


def _lobby(session: HostSession, info: m.TournamentInfo, waited_long: bool) -> Display:
    note = _("It takes 6 to 60 players. Each game has a new draw for tables.")
    if info.starts_at:
        note = _("The game starts by itself once {count} sit.").format(count=info.starts_at)
    actions = list(setup_actions(session, _("Start the tournament"), note))
    names = tuple(
        Line(one.name, "news" if info.entered and one.name == info.name else "plain") for one in info.entrants
    )
    entrants = Panel(_("Entrants: {count}").format(count=len(names)), (NameList(names),))
    about = [_("This tournament has {games}.").format(games=games_counted(info.games))]
    return waiting_room(session, _("Tournament"), entrants, about, actions, waited_long)
