"""The page of a table or tournament. It decides which moment is on display, and for how long."""

import asyncio
import random
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any, Literal

from msgspec.structs import replace

from zv.controller.board.coaching import Hints
from zv.controller.client.feed import Frame
from zv.controller.client.host_session import Destination, HostSession, SessionPage
from zv.controller.display.display import Action, Call, Display, Panel
from zv.controller.display.standings import standings_preview
from zv.controller.table import calls
from zv.controller.table.chat import Chat, sayings
from zv.controller.table.leaving import leave_warning
from zv.controller.table.play import play_display
from zv.controller.table.table_menu import table_actions
from zv.controller.text import tournament_news
from zv.controller.text.lines import Line
from zv.game import events
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.game.trick import Trick
from zv.game.view import View
from zv.net import messages as m
from zv.words.language import N_, _

CARD_SECONDS = 0.35
TRICK_SECONDS = 1.8
READING_SECONDS = 6.0
"""A result stays this long, whatever the pace, so that a quick rematch does not hide who won."""
DRAW_PACES = 10
DRAW_SECONDS = 7.0
"""A player is shown the draw for so many times the pace, and for this long at most."""
UNREACHED_SECONDS = 45.0
_AUTO_PLAY_SECONDS = (1.0, 3.0)
"""An only card waits as long and as unevenly as a real choice, so that the pause tells the others nothing."""


Showing = Literal["waiting", "draw", "play", "round", "final"]


class AtTable(SessionPage[Destination]):
    """Closes with where the person goes next, if anywhere at this host."""

    is_passing = False

    def __init__(self, session: HostSession) -> None:
        super().__init__(session)
        self.feed = session.feed
        self.frame = self.feed.first_with_game
        self.showing: Showing = "play" if self.frame and not session.tournament else "waiting"
        self.taken: Trick | None = None
        """A finished trick that still lies on the table."""
        self._hints = Hints(self)
        self._arrived_at = monotonic()
        self._wanted_on = False
        self._unseen = ""
        """That the game began or ended while another page lay on this one."""
        self._news_count = 0

    def show(self) -> Display:
        if self.frame and self.showing == "play":
            return play_display(self.session, self.frame, self.taken, self._hints)
        shown = self._show_between_plays()
        return replace(shown, prompt=(*(self.session.link_trouble or calls.turn_lines(self.session)), *shown.prompt))

    def _show_between_plays(self) -> Display:
        """Each kind of display is imported when it is first needed, which keeps the start quick."""
        session, frame = self.session, self.frame
        if frame and self.showing in ("round", "final"):
            from zv.controller.table.result import result_display

            final = self.showing == "final"
            may_go_on = not final or self._moved_on()
            return result_display(session, frame, final=final, may_go_on=may_go_on, go_on=self._go_on)
        waited_long = monotonic() > self._arrived_at + UNREACHED_SECONDS
        if isinstance(info := session.room.info, m.TournamentInfo):
            from zv.controller.table.tournament import draw_display, tournament_display

            if self.showing == "draw":
                return draw_display(session, info, self._go_on)
            return tournament_display(session, info, waited_long=waited_long)
        from zv.controller.table.lobby import lobby_display

        return lobby_display(session, info, waited_long=waited_long)

    def preview(self, key: str) -> tuple[Panel, ...] | None:
        info = self.session.tournament
        return standings_preview(info.standings, key) if info and info.stage != "lobby" else None

    def palette_actions(self) -> Iterable[Action]:
        return (*table_actions(self.session), *sayings(self.session))

    def rules(self) -> Rules | None:
        if self.frame and self.frame.update and self.showing != "waiting":
            return self.frame.update.view.rules
        return self.session.room.info.rules

    def quit_warning(self) -> str:
        return leave_warning(self.session)

    def call(self) -> Call | None:
        if self._is_in_front:
            return calls.call_at_table(self.session)
        event = Line(_(self._unseen), "strong") if self._unseen else None
        said = self.notice if self.notice and not self._chat_shows(self.notice) else None
        news = calls.Unseen(event, said, self._news_count)
        return calls.call_elsewhere(self.session, news, self._come_back, in_lesson=self._is_in_lesson)

    def whereabouts(self) -> str:
        """The game on display counts, since the tournament may be at its next one already."""
        table = self.session.table if self.showing == "waiting" or not self.frame else self.frame.table
        return tournament_news.whereabouts(self.session.tournament, table, at_table=self.showing != "waiting")

    def on_news(self, line: Line) -> None:
        self._news_count += not self._chat_shows(line)
        self.say(*line)

    async def run(self) -> None:
        asyncio.get_running_loop().call_later(UNREACHED_SECONDS + 0.1, self.user.pages.changed)
        tasks = list(map(asyncio.create_task, (self._present(), self._follow_pages())))
        try:
            endings: list[asyncio.Future[Any]] = [self.session.ended, *tasks]
            done, _pending = await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
            if isinstance(why := done.pop().result(), Refusal):
                raise why
            self.close(why)
        finally:
            self.user.game.asked = None
            self.session.client.tell_of_lesson(False)
            self._hints.stop()
            for task in tasks:
                task.cancel()

    async def _present(self) -> None:
        begun = finished = None
        while True:
            frame = await self.feed.next()
            update = frame.update
            if frame.table.stage == "lobby":
                if self.session.table and self.session.table.stage == "lobby":
                    self._put("waiting", None)
            elif update and update.game != finished:
                if update.game != begun:
                    begun = update.game
                    self._note_news(N_("The game has begun."))
                    await self._announce_draw(frame, update.view)
                await self._show_play(frame, update)
                if update.view.phase == "over" or frame.table.abandoned:
                    finished = update.game
                    self._note_news(N_("The game is over."))
                    await self._show_result("final", self._moved_on)
                    if not self.session.room.has_rematch:
                        self._put("waiting", None)
                elif frame.fresh and not self.feed.behind and _has(update, events.RoundScored):
                    await self._show_result("round", lambda: self.session.seat is None)

    async def _announce_draw(self, frame: Frame, view: View) -> None:
        """Show a tournament's draw to a player who has yet to bid. It takes little of their time on the turn clock."""
        table, session = frame.table, self.session
        if not table.tournament or view.seat is None or view.round > 1 or view.bids[view.seat] is not None:
            return

        def is_drawn() -> bool:
            return bool(session.tournament and any(one.id == table.id for one in session.tournament.tables))

        self._wanted_on = False
        if seconds := min(DRAW_PACES * table.pace, DRAW_SECONDS, table.clock / 4 or DRAW_SECONDS):
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self.user.pages.until(is_drawn)  # the tournament's news follows that of its tables
                    self._put("draw", frame)
                    await self.user.pages.until(lambda: self._wanted_on or not (is_drawn() and session.is_playing))
        if place := tournament_news.place_of(session.tournament, table):
            others = [seat.name for seat in table.seats if seat.name != table.name]
            session.log.add(lambda: [tournament_news.own_table(place.table, others)])

    async def _show_play(self, frame: Frame, update: m.Update) -> None:
        """Show a frame, and stay on it for as long as it needs to be seen."""
        view = update.view
        pace = frame.table.pace
        if not frame.fresh:
            self._put("play", frame)
            return
        self._log(frame, update)
        self.taken = view.tricks[-1] if _has(update, events.TrickTaken) and view.tricks else None
        self._put("play", frame)
        ask = self.session.open_ask(update)
        if ask and len(ask.options) == 1 and self.user.settings.auto_play:
            pause = random.uniform(*_AUTO_PLAY_SECONDS) if pace else 0
            asyncio.get_running_loop().call_later(pause, partial(self.session.answer, update, ask.options[0]))
        if self.taken and pace:
            await self.feed.pause(TRICK_SECONDS)
            if view.phase == "playing":
                self.taken = None
                self._put("play", replace(frame, fresh=False))
                await self.feed.pause(0 if ask else min(pace, CARD_SECONDS))
        elif _has(update, events.CardPlayed) and not ask:
            await self.feed.pause(min(pace, CARD_SECONDS))

    def _log(self, frame: Frame, update: m.Update) -> None:
        log = self.session.log
        names = [seat.name for seat in frame.table.seats]
        if update.events:
            log.tell(update.events, update.view, names, update.game)
            return
        log.retell(update.view, names, update.game)
        if update.taken_back in range(len(names)):
            name = names[update.taken_back or 0]
            log.add(lambda: [Line(_("{name} took a move back.").format(name=name), "news")])

    async def _show_result(self, kind: Literal["round", "final"], may_pass: Callable[[], bool]) -> None:
        """Show a result until the person goes on or, if it `may_pass`, until they have had the time to read it."""
        self._wanted_on = False
        self._put(kind, self.frame)
        hurried = self.user.game.hurried and self.session.seat is None
        read_at = monotonic() + (0 if hurried else READING_SECONDS)
        while not ((self._wanted_on and (kind == "round" or may_pass())) or (monotonic() >= read_at and may_pass())):
            with suppress(TimeoutError):
                async with asyncio.timeout(read_at - monotonic() if monotonic() < read_at else None):
                    await self.user.pages.next_change()

    def _go_on(self) -> None:
        self._wanted_on = True
        self.user.pages.changed()

    def _come_back(self) -> None:
        """Bring this page to the front. Someone whom the table waits for goes straight to its question."""
        self.user.pages.uncover(self)
        if self.work:
            self.work.cancel()
        if self.user.game.asked:
            self.feed.catch_up()
            self._go_on()

    @property
    def _is_in_front(self) -> bool:
        return self.user.pages[-1:] == [self]

    @property
    def _is_in_lesson(self) -> bool:
        return any(page.is_lesson for page in self.user.pages)

    def _chat_shows(self, line: Line) -> bool:
        return line.kind == "chat" and any(isinstance(page, Chat) for page in self.user.pages[-1:])

    def _note_news(self, news: str) -> None:
        self._unseen = "" if self._is_in_front else news
        self._news_count += 1

    async def _follow_pages(self) -> None:
        while True:
            if self._is_in_front:
                self._unseen = ""
            self.session.client.tell_of_lesson(self._is_in_lesson)
            await self.user.pages.next_opening_or_closing()

    def _moved_on(self) -> bool:
        """Whether the room has left the game on display behind."""
        latest = self.feed.latest
        game = self.frame and self.frame.update and self.frame.update.game
        if not self.session.room.has_rematch or latest is None:
            return True
        return latest.table.stage == "lobby" or bool(latest.update and latest.update.game != game)

    def _put(self, showing: Showing, frame: Frame | None) -> None:
        self.showing, self.frame = showing, frame
        self.user.pages.changed()


def _has(update: m.Update, kind: type[events.Event]) -> bool:
    return any(isinstance(event, kind) for event in update.events)
