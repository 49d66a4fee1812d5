"""Seeded random games under random rules."""

from pathlib import Path

from zv.game.play import apply, chance_step
from zv.game.rules import RULES, Rules
from zv.game.state import new_game
from zv.game.view import answer_step, ask_of, view_of

CASES = Path(__file__).parent / "cases"


def random_rules(chance, players):
    values = {key: chance.choice(list(rule.words)) for key, rule in RULES.items() if rule.words}
    values |= {key: chance.choice(RULES[key].numbers) for key in ("blessing_points", "curse_points", "exact_bonus")}
    if chance.random() < 0.4:
        values["cards"] = chance.choice(Rules(**values).hand_sizes(players))
    if chance.random() < 0.3:
        return Rules(**values | {"curse_points": 0}, target=chance.randint(1, 15))
    return Rules(**values, rounds=chance.randint(1, 3))


def play_out(rules, players, chance, choose=None):
    """Each step of a game, with the state and the events that it gives."""
    state = new_game(rules, players)
    while state.phase != "over":
        step = chance_step(state, chance)
        if step is None:
            view = view_of(state, chance.choice(state.turn))
            answer = choose(view) if choose else chance.choice(ask_of(view).options)
            step = answer_step(state.phase, view.seat, answer)
        state, events = apply(state, step)
        yield step, state, events


def random_game(chance):
    players = chance.randint(3, 6)
    return list(play_out(random_rules(chance, players), players, chance))
