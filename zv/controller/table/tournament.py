"""A tournament between its games: the entrants, the standings with what is still being played, and the podium."""

from collections.abc import Iterator
from functools import partial
from math import ceil
from time import monotonic

from msgspec.structs import replace

from zv.controller.client.host_session import HostSession
from zv.controller.display import score_grids
from zv.controller.display.display import Block, Display, main_action, selector, switch, text
from zv.controller.menus import links
from zv.controller.table.actions import pending_question
from zv.controller.table.chat import chat_actions
from zv.controller.table.lobby import setup_actions, waiting_room
from zv.controller.table.table_menu import menu_action
from zv.controller.text import rulebook
from zv.controller.text.lines import Line
from zv.game.draw import GAMES
from zv.net import messages as m
from zv.words.language import _

TABLE_SIZE = 4


def tournament_display(session: HostSession, info: m.TournamentInfo, *, waited_long: bool) -> Display:
    if info.stage == "lobby":
        return _lobby(session, info, waited_long)
    asked, actions = pending_question(session)
    for start in session.may(m.Start):
        label = _("start game {number}").format(number=info.game + 1)
        actions.append(main_action(label, partial(session.client.request, start), guarded=True))
    return Display(
        where="page",
        title=_title(info),
        body=standings_blocks(info),
        proposed=info.name,
        prompt=tuple(session.link_trouble or asked or [*_what_next(session, info), score_grids.lead_explained()]),
        actions=(*actions, *links.review(session), *chat_actions(session), menu_action(session)),
        moment=f"{info.game}{info.stage}{bool(session.may(m.Start))}",
    )


def _title(info: m.TournamentInfo) -> str:
    if info.stage == "playing":
        return _("Tournament · game {game} of {games}").format(game=info.game, games=info.games)
    return _("Tournament")


def standings_blocks(info: m.TournamentInfo) -> tuple[Block, ...]:
    """The standings, under the podium or the games still in play. The big screen shows these too."""
    standings = info.standings
    grid = score_grids.standings_grid(standings, info.name)
    if info.stage == "over" and standings.games:
        return score_grids.standings_headline(standings, final=True), grid
    if playing := [table for table in info.tables if not table.done]:
        more = _("and {count} more").format(count=len(playing) - 4) if len(playing) > 4 else ""
        return text(*map(_progress, playing[:4]), more, heading=_("Still playing")), grid
    return (grid,)


def _progress(table: m.TournamentTable) -> str:
    totals = ", ".join(f"{name} {total}" for name, total in zip(table.players, table.totals, strict=False))
    return f"{_('round {round}').format(round=table.round)}: {totals}"


def _what_next(session: HostSession, info: m.TournamentInfo) -> Iterator[Line]:
    between_games = info.stage == "playing" and all(table.done for table in info.tables)
    if info.name in info.waiting:
        yield Line(_("You have asked the organiser to let you in."), "chat")
    elif session.next_game_at is not None:
        seconds = max(0, ceil(session.next_game_at - monotonic()))
        yield Line(_("The next game starts in {seconds} s.").format(seconds=seconds), "news")
    elif between_games and info.organiser not in (None, info.name):
        yield Line(_("{name} starts the next game.").format(name=info.organiser), "news")


def _lobby(session: HostSession, info: m.TournamentInfo, waited_long: bool) -> Display:
    note = _("It takes 6 to 60 players. Each game has a new draw for tables.")
    if info.starts_at:
        note = _("The game starts by itself once {count} sit.").format(count=info.starts_at)
    actions = list(setup_actions(session, TABLE_SIZE, _("Start the tournament"), note))
    if settings := session.may(m.SetTournament):

        def change(**changes: int) -> None:
            session.client.send(replace(settings[0], **changes))

        note = _("The last game seats the leaders together.")
        actions += [
            selector("games", _("Games"), lambda games: change(games=games), GAMES, info.games),
            switch("leaders", _("Final of leaders"), info.leaders_last, lambda on: change(leaders_last=on), note),
        ]
    heading = _("Entrants: {count}").format(count=len(info.entrants))
    entrants = text(", ".join(seat.name for seat in info.entrants), heading=heading)
    about = f"{_('Games: {count}.').format(count=info.games)} {rulebook.summary(info.rules, TABLE_SIZE)}"
    return waiting_room(session, _title(info), entrants, [about], actions, waited_long)
