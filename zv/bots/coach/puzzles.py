"""The expert's part in training: puzzles for a player who has no mistakes yet, and its own score on today's deal."""

from datetime import date
from random import Random

from zv.bots.base import bot_step
from zv.bots.coach.advice import ChoicePoint
from zv.bots.coach.coach import advise
from zv.bots.coach.daily import RIVALS, SEAT, daily_deal, rival_step
from zv.bots.coach.review import choices_of
from zv.bots.loader import load_bot
from zv.game.play import apply, chance_step
from zv.game.position import Position
from zv.game.record import Record, record_of
from zv.game.rules import Rules
from zv.game.state import new_game

CLEAR_LEAD = 1.0
"""The margin, in points, by which a puzzle's right cards lead all others."""
FIRST_LOOK_EFFORT = 0.1


def puzzle(seed: int) -> Position:
    """Search random rounds for a position with a clear answer. The player has the first seat."""
    chance = Random(seed)
    while True:
        record = _random_round(chance)
        choices = [choice for choice in choices_of(record, SEAT) if choice.trick and len(choice.view.legal_cards) > 2]
        for choice in chance.sample(choices, len(choices)):
            if _has_clear_answer(choice, FIRST_LOOK_EFFORT) and _has_clear_answer(choice, 1):
                return Position(record, choice.step)


def daily_expert(day: date) -> int:
    expert = load_bot("expert", day.toordinal())
    state = daily_deal(day)
    while state.phase != "over":
        state, _ = apply(state, bot_step(expert, state) if state.turn == (SEAT,) else rival_step(state))
    return state.totals[SEAT]


def _random_round(chance: Random) -> Record:
    names = ("?", *RIVALS[: chance.choice([2, 3])])
    state = new_game(Rules(cards=chance.choice([5, 6, 7]), rounds=1), len(names))
    while state.phase != "over":
        state, _ = apply(state, chance_step(state, chance) or rival_step(state))
    return record_of(state, names)


def _has_clear_answer(choice: ChoicePoint, effort: float) -> bool:
    """Tell whether at most half of the cards are right, for a reason that can be told, and no other comes near."""
    options = advise(choice.view, effort).options
    best = max(options, key=lambda option: option.margin)
    wrong = [option for option in options if not option.equal]
    is_candidate = bool(best.reasons) and 2 * len(wrong) >= len(options)
    return is_candidate and all(best.margin - option.margin >= CLEAR_LEAD for option in wrong)
