"""Bots and the coach for an event loop that must never stall."""

import os
from collections.abc import AsyncGenerator
from datetime import date

from zv.bots.base import answer
from zv.bots.coach.advice import Advice, Decision, Review, RoundLuck, Verdict
from zv.bots.coach.decisions import ChoicePoint
from zv.bots.loader import BUILT_IN, load_bot
from zv.bots.pool.queue import Lane
from zv.game.cards import Card
from zv.game.position import Position
from zv.game.record import Record
from zv.game.refusal import Refusal
from zv.game.view import View


class Thinker:
    """Rules of thumb answer at once. Moves, hints and reviews each have a lane, so that none waits for another."""

    def __init__(self) -> None:
        cores = os.cpu_count() or 1
        self.moves = Lane(min(cores, 4), niceness=10)
        self.hints = Lane(min(cores, 2), niceness=10)
        self.reviews = Lane(1, niceness=15)

    async def answer(self, level: str, view: View) -> int | Card:
        """The move of a built-in bot. A level may come from a peer or a file, so `module:Class` is refused."""
        if level not in BUILT_IN:
            raise Refusal("unknown_level", level=level[:40], known=", ".join(BUILT_IN))
        if level != "expert":
            return answer(load_bot(level), view)
        move: int | Card = await self.moves.ask("answer", view, hurries=True)
        return move

    async def advise(self, view: View) -> Advice:
        """A hint for the seat whose turn it is."""
        advice: Advice = await self.hints.ask("advise", view, hurries=True)
        return advice

    async def judge(self, view: View, made: int | Card) -> Verdict:
        verdict: Verdict = await self.hints.ask("judge", view, made)
        return verdict

    async def puzzle(self, seed: int) -> Position:
        """A position in which one card is clearly best, for a reason that can be told."""
        position: Position = await self.reviews.ask("puzzle", seed)
        return position

    async def daily_expert(self, day: date) -> int:
        """The expert's score on that day's deal."""
        score: int = await self.reviews.ask("daily_expert", day)
        return score

    async def reviewing(self, record: Record, seat: int) -> AsyncGenerator[Review, None]:
        """The review after each piece of work, likely mistakes first. Several reviews take turns, piece by piece."""
        yield Review((), (), 0, 1)
        choices: list[ChoicePoint] = await self.reviews.ask("suspects", record, seat)
        total = len(choices) + len(record.rounds)
        decisions: list[Decision] = []
        rounds: list[RoundLuck] = []
        for choice in choices:
            verdict = await self.reviews.ask("judge", choice.view, choice.made)
            decisions.append(Decision(choice.view.round, choice.trick, choice.step, verdict))
            decisions.sort(key=lambda decision: decision.step)
            yield Review(tuple(decisions), (), len(decisions), total)
        for number, played in enumerate(record.rounds, 1):
            rounds.append(await self.reviews.ask("luck", record.rules, played, number, seat))
            yield Review(tuple(decisions), tuple(rounds), len(decisions) + number, total)
        if not total:
            yield Review((), (), 0, 0)

    def close(self) -> None:
        """Stop the workers. Whoever still waits for one is refused."""
        for lane in (self.moves, self.hints, self.reviews):
            lane.close()
