"""Bots and the coach for an event loop that must never stall."""

import os
from collections.abc import AsyncGenerator
from datetime import date
from typing import cast

from zv.bots.base import answer
from zv.bots.coach.advice import Advice, ChoicePoint, Decision, Fault, Review, RoundLuck, Verdict
from zv.bots.coach.daily import Moves
from zv.bots.loader import BUILT_IN, load_bot
from zv.bots.pool.queue import JobQueue
from zv.game.cards import Card
from zv.game.position import Position
from zv.game.record import Record
from zv.game.refusal import Refusal
from zv.game.view import View


class Thinker:
    """Runs searches in other processes. Moves, hints and reviews each have a queue, so none waits for another."""

    def __init__(self) -> None:
        cores = os.cpu_count() or 1
        self.moves = JobQueue(min(cores, 4), niceness=5)
        self.hints = JobQueue(min(cores, 2), niceness=5)
        self.reviews = JobQueue(1, niceness=8)  # Much nicer, and any busy program would starve it.

    async def answer(self, level: str, view: View) -> int | Card:
        """Get a built-in bot's move. A level may come from a peer or a file, so `module:Class` is refused."""
        if level not in BUILT_IN:
            raise Refusal("unknown_level", level=level[:40], known=", ".join(BUILT_IN))
        if level != "expert":  # Rules of thumb answer at once.
            return answer(load_bot(level), view)
        return cast(int | Card, await self.moves.ask("answer", view, scales_effort=True))

    async def advise(self, view: View) -> Advice:
        """Get a hint. It always takes its full effort, so that a review says the same of each move."""
        return cast(Advice, await self.hints.ask("advise", view))

    async def judge(self, view: View, made: int | Card) -> Verdict:
        return cast(Verdict, await self.hints.ask("judge", view, made))

    async def puzzle(self, seed: int, fault: Fault | None = None) -> Position:
        """Make a position with a clear answer. With a `fault`, a mistake of that kind is near at hand."""
        return cast(Position, await self.reviews.ask("puzzle", seed, fault))

    async def daily_expert(self, day: date) -> Moves:
        """Get all moves of that day's deal, with the expert in the player's seat."""
        return cast(Moves, await self.reviews.ask("daily_expert", day))

    async def reviewing(self, record: Record, seat: int, *, with_luck: bool = True) -> AsyncGenerator[Review, None]:
        """Yield the review after each piece of work, likely mistakes first. Several reviews take turns."""
        yield Review((), (), 0, 1)
        choices: list[ChoicePoint] = await self.reviews.ask("choices_to_review", record, seat)
        to_rate = record.rounds if with_luck else ()
        total = len(choices) + len(to_rate)
        decisions: list[Decision] = []
        rounds: list[RoundLuck] = []
        for choice in choices:
            verdict = await self.reviews.ask("judge", choice.view, choice.made)
            decisions.append(Decision(choice.view.round, choice.trick, choice.step, verdict))
            decisions.sort(key=lambda decision: decision.step)
            yield Review(tuple(decisions), (), len(decisions), total)
        for number, played in enumerate(to_rate, 1):
            rounds.append(await self.reviews.ask("luck", record.rules, played, number, seat))
            yield Review(tuple(decisions), tuple(rounds), len(decisions) + number, total)
        if not total:
            yield Review((), (), 0, 0)

    def close(self) -> None:
        """Stop the workers. Whoever still waits for one is refused."""
        for queue in (self.moves, self.hints, self.reviews):
            queue.close()
