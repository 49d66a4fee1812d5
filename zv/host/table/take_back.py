"""Taking back a player's last move: at once in a game begun alone, or else when every other person agrees."""

import math
import time

from msgspec.structs import replace

from zv.game.refusal import Refusal
from zv.game.steps import Bid, Play
from zv.host.table import gameplay
from zv.host.table.table import Table
from zv.net import limits
from zv.net.messages import Vote
from zv.store.hosting.running_game import TakenBack
from zv.store.hosting.tables import Seat


def check(table: Table, number: int) -> None:
    game = table.running_game()
    if not table.state.take_back:
        raise Refusal("take_back_off")
    if table.vote:
        raise Refusal("vote_is_open")
    if not game.can_take_back(number):
        raise Refusal("nothing_to_take_back")
    if absent := _first_who_cannot_answer(table, _voters(table, number)):
        raise Refusal("cannot_agree", name=absent.name)


def ask(table: Table, number: int) -> None:
    if voters := _voters(table, number):
        now = time.monotonic()
        wait = table.take_back_asked_at.get(number, -math.inf) + limits.TAKE_BACK_SECONDS - now
        if wait > 0:
            raise Refusal("asked_already", seconds=math.ceil(wait))
        table.take_back_asked_at[number] = now
    _apply_vote(table, Vote(seat=number, waiting=voters, move=_open_move(table, number)))


def answer(table: Table, number: int, *, allow: bool) -> None:
    assert table.vote is not None
    if allow:
        _apply_vote(table, replace(table.vote, waiting=tuple(seat for seat in table.vote.waiting if seat != number)))
    else:
        deny(table)


def deny(table: Table) -> None:
    vote = table.vote
    table.vote = None
    if vote and (asker := table.present.get(table.seats[vote.seat])):
        asker.refuse(Refusal("take_back_denied"))


def deny_if_hopeless(table: Table) -> None:
    """End a vote if someone has gone, the owner has turned take-backs off, or a remote bot has ended the round."""
    if vote := table.vote:
        is_possible = table.state.take_back and table.running_game().can_take_back(vote.seat)
        is_open = is_possible and table.seats[vote.seat] in table.present
        if not is_open or _first_who_cannot_answer(table, vote.waiting):
            deny(table)


def _apply_vote(table: Table, vote: Vote) -> None:
    table.vote = vote if vote.waiting else None
    if not vote.waiting:
        seat = table.seats[vote.seat]
        seat.stand_in = False
        table.note("took_back", seat.name)
        gameplay.take(table, TakenBack(vote.seat))


def _open_move(table: Table, number: int) -> int | str | None:
    """The move that would be taken back, if everyone has seen it."""
    match table.running_game().move_to_take_back(number):
        case Play(card=card):
            return str(card)
        case Bid(bid=bid) if table.state.rules.bidding != "secret":
            return bid
    return None


def _voters(table: Table, asker: int) -> tuple[int, ...]:
    if table.running_game().began_alone:
        return ()
    return tuple([number for number, seat in enumerate(table.seats) if number != asker and not seat.bot])


def _first_who_cannot_answer(table: Table, voters: tuple[int, ...]) -> Seat | None:
    for number in voters:
        connection = table.present.get(seat := table.state.seats[number])
        if connection is None or "take_back" not in connection.features:
            return seat
    return None
