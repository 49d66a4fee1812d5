"""The expert's part in training: puzzles for who has no mistakes yet, and its own go at today's deal."""

from datetime import date
from random import Random

from zv.bots.base import answer
from zv.bots.coach.coach import advise
from zv.bots.coach.daily import RIVALS, SEAT, daily_deal, rival_step
from zv.bots.coach.decisions import ChoicePoint, choices_of
from zv.bots.loader import load_bot
from zv.game.play import apply, chance_step
from zv.game.position import Position
from zv.game.record import Record, record_of
from zv.game.rules import Rules
from zv.game.state import new_game
from zv.game.view import answer_step, view_of

CLEAR_LEAD = 1.0
"""In points of margin, of the right cards over all others."""
GLANCE = 0.1
"""The effort with which a position is first looked at."""


def puzzle(seed: int) -> Position:
    """The player has the first seat."""
    chance = Random(seed)
    while True:
        record = _some_round(chance)
        choices = [choice for choice in choices_of(record, SEAT) if choice.trick and len(choice.view.legal_cards) > 2]
        for choice in chance.sample(choices, len(choices)):
            if _is_clear(choice, GLANCE) and _is_clear(choice, 1):
                return Position(record, choice.step)


def daily_expert(day: date) -> int:
    state, expert = daily_deal(day), load_bot("expert", day.toordinal())
    while state.phase != "over":
        if state.turn == (SEAT,):
            step = answer_step(state.phase, SEAT, answer(expert, view_of(state, SEAT)))
        else:
            step = rival_step(state)
        state, _ = apply(state, step)
    return state.totals[SEAT]


def _some_round(chance: Random) -> Record:
    names = ("?", *RIVALS[: chance.choice([2, 3])])
    state = new_game(Rules(cards=chance.choice([5, 6, 7]), rounds=1), len(names))
    while state.phase != "over":
        state, _ = apply(state, chance_step(state, chance) or rival_step(state))
    return record_of(state, names)


def _is_clear(choice: ChoicePoint, effort: float) -> bool:
    """At most half of the cards are right, and no other comes near."""
    options = advise(choice.view, effort).options
    best = max(options, key=lambda option: option.margin)
    wrong = [option for option in options if not option.equal]
    is_told = bool(best.reasons) and 2 * len(wrong) >= len(options)
    return is_told and all(best.margin - option.margin >= CLEAR_LEAD for option in wrong)
