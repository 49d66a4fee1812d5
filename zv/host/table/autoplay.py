"""What the host does by itself at a table: it plays its bots and stand-ins, and ends turns and votes that run out."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial

from zv.game.refusal import Refusal
from zv.game.view import View, answer_step, ask_of, view_of
from zv.host.core.connection import TurnClock
from zv.host.table import gameplay, take_back
from zv.host.table.table import Table
from zv.net import limits
from zv.store.hosting.tables import Seat

log = logging.getLogger(__name__)

_Jobs = dict[object, Callable[[], Coroutine[None, None, None]]]
"""A job keeps running for as long as its key stays the same. The key of a move holds the question."""


class Autoplay:
    """Holds a task for each thing that the host has to do, and none while there is nothing."""

    def __init__(self, table: Table) -> None:
        self.clock: TurnClock | None = None
        self._table = table
        self._tasks: dict[object, asyncio.Task[None]] = {}
        self._timed_question: object = None
        self._seconds_left = 0.0

    def update(self) -> None:
        """Start and cancel tasks, so that they match the table as it is now."""
        jobs = self._jobs()
        for job in self._tasks.keys() - jobs.keys():
            self._tasks.pop(job).cancel()
        for job in jobs.keys() - self._tasks.keys():
            self._tasks[job] = asyncio.create_task(jobs[job]())

    def stop(self) -> None:
        while self._tasks:
            self._tasks.popitem()[1].cancel()

    def _jobs(self) -> _Jobs:
        table = self._table
        jobs = _Jobs()
        timed = []
        if table.game is None:
            self.clock = None
            return jobs
        state = table.game.state
        question = table.game.header.id, table.game.taken_back, state.number, state.phase, len(state.round.tricks)
        if table.vote:
            jobs["vote", table.take_back_asked_at[table.vote.seat]] = self._end_vote
        for number, seat in () if table.vote else table.seats_on_turn():
            if seat.level or seat.stand_in:
                if not table.people or self._is_someone_awake(besides=seat):
                    jobs[number, question] = partial(self._play, number)
            elif table.state.clock and self._is_someone_awake(besides=seat):
                timed.append(number)
        at_once = state.phase == "bidding" and state.rules.bidding == "secret"
        self._set_clock((question, None if at_once else state.turn, table.state.clock), tuple(timed))
        if self.clock:
            jobs["clock", self.clock] = partial(self._end_turn, self.clock)
        return jobs

    def _set_clock(self, question: object, timed: tuple[int, ...]) -> None:
        """Run the turn clock for these seats. A question gets its seconds once; they pause while nobody is timed."""
        now = time.monotonic()
        if question != self._timed_question:
            self._timed_question = question
            self._seconds_left = self._table.state.clock
            self.clock = None
        if timed:
            self.clock = TurnClock(self.clock.deadline if self.clock else now + self._seconds_left, timed)
        elif self.clock:
            self._seconds_left = self.clock.deadline - now
            self.clock = None

    def _is_someone_awake(self, besides: Seat) -> bool:
        """Whether anyone is waiting for the game. Bots never finish a game of people while nobody is."""
        table = self._table
        awake = (seat is not besides and seat in table.present and not seat.stand_in for seat in table.people)
        return table.others_wait or any(awake)

    async def _play(self, number: int) -> None:
        table = self._table
        services = table.services
        await services.journal.settled()
        due = services.loop.time() + services.pace
        seat = table.seats[number]
        view = view_of(table.running_game().state, number)
        answer = await self._think(seat.level or table.state.level, view)
        await asyncio.sleep(due - services.loop.time())
        with suppress(Refusal), table.changing():
            gameplay.take(table, answer_step(view.phase, number, answer), seat.name, "bot")

    async def _think(self, level: str, view: View) -> int | str:
        ask = ask_of(view)
        assert ask is not None
        try:
            return await self._table.services.thinker.answer(level, view)
        except Exception:
            log.exception("A bot gave no answer, so it takes the first that is allowed")
            return ask.options[0]

    async def _end_turn(self, clock: TurnClock) -> None:
        table = self._table
        await asyncio.sleep(clock.deadline - time.monotonic())
        disk_failed = table.services.journal.fault is not None  # so they may never have heard the question
        await table.services.journal.settled()
        with suppress(Refusal), table.changing():
            self._timed_question = None
            for seat in (table.seats[number] for number in clock.seats):
                if not disk_failed and self._is_someone_awake(besides=seat):
                    seat.stand_in = True
                    table.note("stand_in", seat.name)

    async def _end_vote(self) -> None:
        await asyncio.sleep(limits.VOTE_SECONDS)
        with suppress(Refusal), self._table.changing():
            take_back.deny(self._table)
