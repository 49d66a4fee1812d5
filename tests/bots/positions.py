"""Rounds set up by hand, and views from seeded games."""

from random import Random

from tests.game.games import play_out, random_rules
from zv import Card, Omens, Rules
from zv.game.play import apply
from zv.game.state import new_game
from zv.game.steps import BeginRound, Bid, Deal, Play
from zv.game.view import view_of

OMENS = Omens(blessing=Card("7H"), curse=Card("QS"))


def cards(text):
    return tuple(map(Card, text.split()))


def position(hands, bids=(), plays="", **rules):
    """The state after these bids and plays. Seat 0 leads; hearts are blessed and spades cursed."""
    hands = tuple(tuple(sorted(cards(hand))) for hand in hands)
    state = new_game(Rules(**{"cards": len(hands[0]), "joker": "deck", "rounds": 1} | rules), len(hands))
    for step in (BeginRound(len(hands) - 1), Deal(OMENS, hands), *map(Bid, range(len(bids)), bids)):
        state, _events = apply(state, step)
    for card in cards(plays):
        state, _ = apply(state, Play(state.turn[0], card))
    return state


def at_turn(state):
    return view_of(state, state.turn[0])


def random_round(seed):
    """Every state of a first round under random rules, from the deal to its score."""
    chance = Random(seed)
    players = chance.randint(3, 6)
    states = []
    for _, state, _ in play_out(random_rules(chance, players), players, chance):
        if state.round.deal:
            states.append(state)
        if state.finished:
            return states
    raise AssertionError("a game has a round")
