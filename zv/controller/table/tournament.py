"""A tournament between its games: the entrants, the standings with what is still being played, and the podium."""

from collections.abc import Iterator
from math import ceil
from time import monotonic

from msgspec.structs import replace

from zv.controller.client.host_session import HostSession
from zv.controller.display import score_grids
from zv.controller.display.display import Action, Block, Display, Fact, Headline, options, switch, text
from zv.controller.menus import links
from zv.controller.table.chat import chat_actions
from zv.controller.table.lobby import setup_actions, waiting_room
from zv.controller.table.table_menu import menu_action, pending_question, request
from zv.controller.text import rulebook
from zv.controller.text.lines import Line
from zv.game.draw import GAMES
from zv.net import messages as m
from zv.words.language import _

TABLE_SIZE = 4


def tournament_display(session: HostSession, info: m.TournamentInfo, *, waited_long: bool) -> Display:
    if info.stage == "lobby":
        return _entrants(session, info, waited_long)
    asked, actions = pending_question(session)
    for start in session.may(m.Start):
        label = _("start game {number}").format(number=info.game + 1)
        actions.append(request(session, "next", label, start, place="tool", guarded=True))
    trouble = [Line(session.link_trouble, "warning")] * bool(session.link_trouble)
    return Display(
        where="page",
        title=title(info),
        body=standings_blocks(info),
        proposed=info.name,
        prompt=tuple(trouble or asked or [*_what_next(session, info), score_grids.lead_explained()]),
        actions=(*actions, *links.review(session), *chat_actions(session), menu_action(session)),
        moment=f"{info.game}{info.stage}{bool(session.may(m.Start))}",
    )


def title(info: m.TournamentInfo) -> str:
    if info.stage == "playing":
        return _("Tournament · game {game} of {games}").format(game=info.game, games=info.games)
    return _("Tournament")


def standings_blocks(info: m.TournamentInfo) -> tuple[Block, ...]:
    """What a watcher and the room's big screen show too."""
    standings, blocks = info.standings, list[Block]()
    if info.stage == "over" and standings.games:
        podium = tuple(
            Fact(row.name, f"{score_grids.ordinal(row.rank)}  {score_grids.signed(row.lead)}")
            for row in standings.rows[:3]
        )
        blocks.append(
            Headline((Line(score_grids.leaders(standings, final=True), "news"),), festive=True, podium=podium)
        )
    elif playing := [table for table in info.tables if not table.done]:
        lines_ = (
            _("round {round}").format(round=table.round)
            + ": "
            + ", ".join(f"{name} {total}" for name, total in zip(table.players, table.totals, strict=False))
            for table in playing[:4]
        )
        more = _("and {count} more").format(count=len(playing) - 4) * (len(playing) > 4)
        blocks.append(text(*lines_, more, heading=_("Still playing")))
    return (*blocks, score_grids.standings_grid(standings, info.name))


def _what_next(session: HostSession, info: m.TournamentInfo) -> Iterator[Line]:
    if info.name in info.waiting:
        yield Line(_("You have asked the organiser to let you in."), "chat")
    elif session.next_game_at is not None:
        seconds = max(0, ceil(session.next_game_at - monotonic()))
        yield Line(_("The next game starts in {seconds} s.").format(seconds=seconds), "news")
    elif (
        info.stage == "playing" and all(table.done for table in info.tables) and info.organiser not in (None, info.name)
    ):
        yield Line(_("{name} starts the next game.").format(name=info.organiser), "news")


def _entrants(session: HostSession, info: m.TournamentInfo, waited_long: bool) -> Display:
    note = _("It takes 6 to 60 players. Each game has a new draw for tables.")
    if info.starts_at:
        note = _("The game starts by itself once {count} sit.").format(count=info.starts_at)
    actions = list(setup_actions(session, info.rules, TABLE_SIZE, _("Start the tournament"), note))
    for now in session.may(m.SetTournament):

        def change(now: m.SetTournament = now, **changes: int) -> None:
            session.client.send(replace(now, **changes))

        games = options(GAMES)
        actions.append(Action("games", _("Games"), lambda games: change(games=games), options=games, chosen=info.games))
        note = _("The last game seats the leaders together.")
        actions.append(
            switch("leaders", _("Final of leaders"), info.leaders_last, lambda on: change(leaders_last=on), note)
        )
    names = ", ".join(seat.name for seat in info.entrants)
    heading = _("Entrants: {count}").format(count=len(info.entrants))
    games_ = _("Games: {count}.").format(count=info.games)
    return waiting_room(
        session,
        title=title(info) + f" · {_('locked')}" * info.locked,
        body=(text(names, heading=heading),),
        rules=info.rules,
        about=[f"{games_} {rulebook.summary(info.rules, TABLE_SIZE)}"],
        actions=actions,
        waited_long=waited_long,
    )
