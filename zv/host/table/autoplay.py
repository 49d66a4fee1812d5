"""What the host does by itself at a table: its own bots' moves, a stand-in's, and ending a wait that takes too long."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from contextlib import AbstractContextManager, suppress
from functools import partial

from zv.game.refusal import Refusal
from zv.game.view import View, answer_step, ask_of, view_of
from zv.host.core.connection import Clock
from zv.host.table import gameplay, take_back
from zv.host.table.table import Table
from zv.net import limits
from zv.store.hosting.tables import Seat

log = logging.getLogger(__name__)

_Duties = dict[object, Callable[[], Coroutine[None, None, None]]]
"""Each under what makes it the same duty as before: the question, above all."""


class Autoplay:
    """Holds a task for each thing that the host has to do, and none while there is nothing."""

    def __init__(self, table: Table, changing: Callable[[Table], AbstractContextManager[None]]) -> None:
        self.clock: Clock | None = None
        self._table, self._changing = table, changing
        self._tasks: dict[object, asyncio.Task[None]] = {}
        self._timed_question: object = None
        self._seconds_left = 0.0

    def reconsider(self) -> None:
        duties = self._duties()
        for duty in self._tasks.keys() - duties.keys():
            self._tasks.pop(duty).cancel()
        for duty in duties.keys() - self._tasks.keys():
            self._tasks[duty] = asyncio.create_task(duties[duty]())

    def stop(self) -> None:
        while self._tasks:
            self._tasks.popitem()[1].cancel()

    def _duties(self) -> _Duties:
        table, duties, timed = self._table, _Duties(), []
        if table.game is None:
            self.clock = None
            return duties
        state = table.game.state
        question = table.game.header.id, table.game.taken_back, state.number, state.phase, len(state.round.tricks)
        if table.vote:
            duties["vote", table.asked_back_at[table.vote.seat]] = self._end_vote
        for number, seat in () if table.vote else table.waited_for():
            if seat.level or seat.stand_in:
                if not table.people or self._is_someone_awake(besides=seat):
                    duties[number, question] = partial(self._play, number)
            elif table.state.clock and self._is_someone_awake(besides=seat):
                timed.append(number)
        at_once = state.phase == "bidding" and state.rules.bidding == "secret"
        self._wind_clock((question, None if at_once else state.turn, table.state.clock), tuple(timed))
        if self.clock:
            duties["clock", self.clock] = partial(self._watch_clock, self.clock)
        return duties

    def _wind_clock(self, question: object, timed: tuple[int, ...]) -> None:
        """A question gets its seconds once. Coming and going changes nothing; they only stand still while untimed."""
        now = time.monotonic()
        if question != self._timed_question:
            self._timed_question, self._seconds_left, self.clock = question, self._table.state.clock, None
        if timed:
            self.clock = self.clock[0] if self.clock else now + self._seconds_left, timed
        elif self.clock:
            self._seconds_left, self.clock = self.clock[0] - now, None

    def _is_someone_awake(self, besides: Seat) -> bool:
        """Bots never finish a game of people alone."""
        table = self._table
        awake = (seat is not besides and seat in table.present and not seat.stand_in for seat in table.people)
        return table.others_wait or any(awake)

    async def _play(self, number: int) -> None:
        table, services = self._table, self._table.services
        await services.journal.settled()
        due = services.loop.time() + services.options.pace
        seat, view = table.seats[number], view_of(table.running_game().state, number)
        answer = await self._think(seat.level or table.state.level, view)
        await asyncio.sleep(due - services.loop.time())
        with suppress(Refusal), self._changing(table):
            gameplay.take(table, answer_step(view.phase, number, answer), seat.name, "bot")

    async def _think(self, level: str, view: View) -> int | str:
        ask = ask_of(view)
        assert ask is not None
        try:
            return await self._table.services.thinker.answer(level, view)
        except Exception:
            log.exception("A bot gave no answer, so it takes the first that is allowed")
            return ask.options[0]

    async def _watch_clock(self, clock: Clock) -> None:
        table = self._table
        await asyncio.sleep(clock[0] - time.monotonic())
        is_our_fault = table.services.journal.fault is not None  # they may never have heard the question
        await table.services.journal.settled()
        with suppress(Refusal), self._changing(table):
            self._timed_question = None
            for seat in (table.seats[number] for number in clock[1] if not is_our_fault):
                if self._is_someone_awake(besides=seat):
                    seat.stand_in = True
                    table.note("stand_in", seat.name)

    async def _end_vote(self) -> None:
        await asyncio.sleep(limits.VOTE_SECONDS)
        with suppress(Refusal), self._changing(self._table):
            take_back.deny(self._table)
