"""Today's deal: one round that is the same for everyone on a date. It is shuffled by SHA-256, alike on any platform."""

import hashlib
from datetime import date

from zv.bots.base import bot_step
from zv.bots.heuristic.rules_of_thumb import NormalBot
from zv.game.cards import DECK, JOKER, Card
from zv.game.play import apply
from zv.game.rules import Rules
from zv.game.state import State, new_game
from zv.game.steps import BeginRound, Deal, Step
from zv.game.trick import Omens
from zv.game.view import answer_step
from zv.words.language import _

Moves = tuple[int | str, ...]
"""The bids and cards of a day's deal, of all seats, in the order in which they were made."""

SEAT = 0
_PLAYERS = 4
_CARDS = 8


def daily_deal(day: date) -> State:
    """Return the day's round as it is dealt, before the first bid."""

    def draw(thing: str) -> bytes:
        return hashlib.sha256(f"zv {day.isoformat()} {thing}".encode()).digest()

    blessing, *stock = sorted(DECK, key=lambda card: draw(f"stock {card}"))
    curse = next(card for card in stock if card.suit != blessing.suit)
    stock.remove(curse)
    dealt: list[Card] = sorted([JOKER, *stock[: _PLAYERS * _CARDS - 1]], key=lambda card: draw(f"hand {card}"))
    hands = tuple(tuple(sorted(dealt[seat::_PLAYERS])) for seat in range(_PLAYERS))
    state = new_game(Rules(cards=_CARDS, rounds=1), _PLAYERS)
    for step in (BeginRound(draw("dealer")[0] % _PLAYERS), Deal(Omens(blessing, curse), hands)):
        state = apply(state, step)[0]
    return state


def after_moves(day: date, moves: Moves) -> State:
    """Return the day's round after these moves. Refuse any that do not fit it."""
    state = daily_deal(day)
    for move in moves:
        state = apply(state, answer_step(state.phase, state.turn[0] if state.turn else SEAT, move))[0]
    return state


def rival_step(state: State) -> Step:
    """Move for the seat at turn as the normal bot does, which uses no randomness."""
    return bot_step(NormalBot(), state)


def share_line(day: date, bid: int, points: int, score: int, expert: int) -> str:
    """Write a result to share, which gives away neither the cards nor the bid."""
    made = _("Zegen & Vloek {day}: I made my bid and scored {score}. The expert scored {expert}.")
    missed = _("Zegen & Vloek {day}: I missed my bid and scored {score}. The expert scored {expert}.")
    return (made if bid == points else missed).format(day=day.isoformat(), score=score, expert=expert)
