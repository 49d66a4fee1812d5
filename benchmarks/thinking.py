"""How long the expert and the coach think, beside an earlier release, and how soon a review has its first lesson."""

import asyncio
import os
import time
from collections.abc import Callable, Iterator
from contextlib import aclosing
from random import Random
from statistics import fmean, median

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from benchmarks import released
from benchmarks.figures import Figure
from zv.bots.base import answer, bot_step
from zv.bots.coach.coach import advise
from zv.bots.loader import load_bot
from zv.bots.pool.thinker import Thinker
from zv.game.play import apply, chance_step
from zv.game.record import Record, record_of
from zv.game.rules import Rules
from zv.game.state import State, new_game
from zv.game.view import View, view_of

TABLES = ((3, 10), (4, 8), (6, 8))
ROUNDS = 6
REVIEWS = 9


def measure() -> list[Figure]:
    views = [view for players, cards in TABLES for view in _choices(players, cards)]
    expert, old_expert = load_bot("expert", 1), load_bot("benchmarks.released:Expert", 1)
    hints = _in_turns(views, advise, released.module("coach").advise)
    moves = _in_turns(views, lambda view: answer(expert, view), lambda view: answer(old_expert, view))
    lessons = [asyncio.run(_first_lesson(_game(seed))) for seed in range(REVIEWS)]
    return [
        *_figures("a hint", *hints),
        *_figures("the expert's move", *moves),
        Figure("a review's first lesson, median", median(lessons), "s", most=2),
        Figure("a review's first lesson, slowest", max(lessons), "s", most=2),
    ]


def _figures(what: str, now: list[float], before: list[float]) -> Iterator[Figure]:
    yield Figure(f"{what}, mean", fmean(now), "ms", fmean(before), times=1)
    yield Figure(f"{what}, slowest", max(now), "ms", max(before))


def _states(rules: Rules, players: int, level: str, seed: int) -> Iterator[State]:
    bot, chance, state = load_bot(level, seed), Random(seed), new_game(rules, players)
    while state.phase != "over":
        state, _ = apply(state, chance_step(state, chance) or bot_step(bot, state))
        yield state


def _choices(players: int, cards: int) -> Iterator[View]:
    """Yield the first seat's bids and unforced cards."""
    for state in _states(Rules(cards=cards, rounds=ROUNDS), players, "normal", 1):
        view = view_of(state, 0)
        if state.turn == (0,) and (state.phase == "bidding" or len(view.legal_cards) > 1):
            yield view


def _in_turns(views: list[View], *thinkers: Callable[[View], object]) -> list[list[float]]:
    """Measure each thinker's processor time on each view, in milliseconds."""
    times: list[list[float]] = [[] for _ in thinkers]
    for view in (views[0], *views):
        for think, own in zip(thinkers, times, strict=True):
            began = time.process_time()
            think(view)
            own.append((time.process_time() - began) * 1000)
    return [own[1:] for own in times]  # the first answer loads the weights


def _game(seed: int) -> Record:
    *_, state = _states(Rules(cards=8), 4, "easy", seed)
    return record_of(state, ("Anna", "Bram", "Cees", "Daan"))


async def _first_lesson(record: Record) -> float:
    """Measure the seconds until a review has a move that could be better, with the start of its process."""
    thinker, began = Thinker(), time.perf_counter()
    try:
        async with aclosing(thinker.reviewing(record, 0)) as reviews:
            async for review in reviews:
                if review.lessons:
                    break
        return time.perf_counter() - began
    finally:
        thinker.close()
