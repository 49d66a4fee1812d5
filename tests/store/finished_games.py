"""Finished games for tests of the store."""

from random import Random

from zv.bots.coach.daily import daily_deal, rival_step
from zv.game.play import apply, chance_step
from zv.game.record import record_of
from zv.game.rules import Rules
from zv.game.state import new_game
from zv.game.steps import Bid
from zv.game.view import answer_step, ask_of, view_of


def played(seed=0, players=("Anna", "Bram", "Cees"), rules=Rules(cards=4, rounds=2), **details):  # noqa: B008
    """The record of a game of random moves."""
    chance, state = Random(seed), new_game(rules, len(players))
    while state.phase != "over":
        step = chance_step(state, chance)
        if step is None:
            seat = state.turn[0]
            step = answer_step(state.phase, seat, chance.choice(ask_of(view_of(state, seat)).options[:4]))
        state, _ = apply(state, step)
    return record_of(state, players, **details)


def whole_try(day):
    """The moves of a try at a day's deal that has come to its last card."""
    state, moves = daily_deal(day), []
    while state.phase != "over":
        state, _events = apply(state, step := rival_step(state))
        moves.append(step.bid if isinstance(step, Bid) else str(step.card))
    return tuple(moves)
