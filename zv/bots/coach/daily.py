"""Today's deal: one round that is the same for everyone on a date. Its chance is SHA-256, which no platform varies."""

import hashlib
from datetime import date

from zv.bots.base import answer
from zv.bots.heuristic.rules_of_thumb import NormalBot
from zv.game.cards import DECK, JOKER, Card
from zv.game.play import apply
from zv.game.rules import Rules
from zv.game.state import State, new_game
from zv.game.steps import BeginRound, Deal, Step
from zv.game.trick import Omens
from zv.game.view import answer_step, view_of
from zv.words.language import _

SEAT = 0
RIVALS = ("Bram", "Cees", "Daan")
_PLAYERS = 1 + len(RIVALS)
_CARDS = 8


def daily_deal(day: date) -> State:
    """Dealt, with nobody's bid made."""

    def lot(thing: str) -> bytes:
        return hashlib.sha256(f"zv {day.isoformat()} {thing}".encode()).digest()

    blessing, *stock = sorted(DECK, key=lambda card: lot(f"stock {card}"))
    curse = next(card for card in stock if card.suit != blessing.suit)
    stock.remove(curse)
    dealt: list[Card] = sorted([JOKER, *stock[: _PLAYERS * _CARDS - 1]], key=lambda card: lot(f"hand {card}"))
    hands = tuple(tuple(sorted(dealt[seat::_PLAYERS])) for seat in range(_PLAYERS))
    state = new_game(Rules(cards=_CARDS, rounds=1), _PLAYERS)
    for step in (BeginRound(lot("dealer")[0] % _PLAYERS), Deal(Omens(blessing, curse), hands)):
        state = apply(state, step)[0]
    return state


def rival_step(state: State) -> Step:
    """The move of the seat at turn, as `normal` makes it. That uses no chance."""
    seat = state.turn[0]
    return answer_step(state.phase, seat, answer(NormalBot(), view_of(state, seat)))


def share_line(day: date, bid: int, points: int, score: int, expert: int) -> str:
    """It gives away neither the cards nor the bid."""
    text = (
        _("Zegen & Vloek {day}: I made my bid and scored {score}. The expert scored {expert}.")
        if bid == points
        else _("Zegen & Vloek {day}: I missed my bid and scored {score}. The expert scored {expert}.")
    )
    return text.format(day=day.isoformat(), score=score, expert=expert)
