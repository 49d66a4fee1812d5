"""The moves that the host makes itself: for its own bots, as a stand-in, and when the turn clock runs out."""

import asyncio
import logging
from contextlib import suppress
from typing import Literal

from zv.game.refusal import Refusal
from zv.game.view import View, answer_step, ask_of, view_of
from zv.host import dealing
from zv.host.table import Table
from zv.store.tables import Seat

log = logging.getLogger(__name__)

_Duty = tuple[Literal["bot", "clock"], int, object]
"""What is to be done for which seat, and what makes it the same duty as before: the question, above all."""


class Autoplay:
    """Holds a task for each seat that the host has to act for, and none while there is nothing to do."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._tasks: dict[_Duty, asyncio.Task[None]] = {}

    def reconsider(self) -> None:
        duties = self._duties()
        for duty in self._tasks.keys() - duties:
            self._tasks.pop(duty).cancel()
        for duty in duties - self._tasks.keys():
            kind, number, _ = duty
            self._tasks[duty] = asyncio.create_task(self._play(number) if kind == "bot" else self._watch_clock(number))

    def stop(self) -> None:
        while self._tasks:
            self._tasks.popitem()[1].cancel()

    def _duties(self) -> set[_Duty]:
        table, duties = self._table, set[_Duty]()
        for number, seat in table.waited_for():
            game = table.running_game()
            question = game.heading.id, game.state.number, game.state.phase, len(game.state.round.tricks)
            if seat.level or seat.stand_in:
                if not table.people or self._is_someone_awake(besides=seat):
                    duties.add(("bot", number, question))
            elif table.state.clock and self._is_someone_awake(besides=seat):
                duties.add(("clock", number, (question, table.state.clock, seat in table.present)))
        return duties

    def _is_someone_awake(self, besides: Seat) -> bool:
        """Bots never finish a game of people alone."""
        table = self._table
        return any(seat is not besides and seat in table.present and not seat.stand_in for seat in table.people)

    async def _play(self, number: int) -> None:
        table, hall = self._table, self._table.hall
        await hall.journal.settled()
        due = hall.loop.time() + hall.options.pace
        seat, view = table.seats[number], view_of(table.running_game().state, number)
        answer = await self._think(seat.level or table.state.level, view)
        await asyncio.sleep(due - hall.loop.time())
        with suppress(Refusal), hall.tending(table):
            dealing.take(table, answer_step(view.phase, number, answer), seat.name, "bot")

    async def _think(self, level: str, view: View) -> int | str:
        ask = ask_of(view)
        assert ask is not None
        try:
            return await self._table.hall.thinker.answer(level, view)
        except Exception:
            log.exception("A bot gave no answer, so it takes the first that is allowed")
            return ask.options[0]

    async def _watch_clock(self, number: int) -> None:
        table = self._table
        await table.hall.journal.settled()
        await asyncio.sleep(table.state.clock)
        with suppress(Refusal), table.hall.tending(table):
            table.seats[number].stand_in = True
            table.note("stand_in", table.seats[number].name)
            table.changed()
