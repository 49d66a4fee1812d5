"""Doing what those at a table ask of it, once `rights` has allowed it."""

import time

from zv.game.refusal import Refusal
from zv.game.rules import PLAYERS, check_fit, read_rules
from zv.game.steps import CallLastRound
from zv.host.core.connection import Connection
from zv.host.rooms import command
from zv.host.table import claims, evening, gameplay, seating, take_back
from zv.host.table.table import Table
from zv.net import limits
from zv.net import messages as m
from zv.store.hosting.tables import Seat, Watcher

NUDGE_SECONDS = 5


def handle(table: Table, connection: Connection, request: m.Message) -> None:
    place = table.place_of(connection)
    assert place is not None
    command.check(table, place, request)
    match request, place:
        case m.Move(), Seat():
            gameplay.move(table, table.seats.index(place), request)
            connection.refund()
            if not place.bot:
                take_back.deny(table)
        case m.Say(), _:
            table.say(place, request, table.present.values())
        case m.Leave(), _:
            table.note("left", place.name)
            seating.leave(table, place)
        case m.Rename(), _:
            table.free_name(request.name, besides=place)
            table.rename(place, request.name)
            table.note("renamed", place.name)
            if isinstance(place, Seat):
                connection.send(m.Seated(table.id, place.name, connection.token))
        case m.Stand(), Seat():
            seating.stand(table, place)
        case m.Stand(), Watcher():
            place.booked, place.claims = False, None
        case m.Claim(), Watcher():
            claims.claim(table, place, request.seat)
        case m.Wake(), Seat():
            place.stand_in = False
        case m.Nudge(), Seat():
            _nudge(table, connection, place)
        case m.TakeBack(), Seat():
            take_back.ask(table, table.seats.index(place))
        case m.AnswerTakeBack(), Seat():
            take_back.answer(table, table.seats.index(place), allow=request.allow)
        case _:
            _as_owner(table, request)


def checked_clock(seconds: int) -> int:
    if seconds not in limits.CLOCK_SECONDS:
        raise Refusal("bad_clock", most=limits.CLOCK_SECONDS[-1])
    return seconds


def _nudge(table: Table, connection: Connection, nudger: Seat) -> None:
    if time.monotonic() < connection.nudged_at + NUDGE_SECONDS:
        raise Refusal("nudged_already")
    connection.nudged_at = time.monotonic()
    for seat in table.to_nudge(nudger):
        table.present[seat].send(m.Nudged(nudger.name))


def _as_owner(table: Table, request: m.Message) -> None:
    state = table.state
    match request:
        case m.Start():
            gameplay.start(table)
        case m.Rematch():
            _rematch(table, request)
        case m.LastRound():
            gameplay.take(table, CallLastRound())
        case m.Abandon():
            gameplay.abandon(table)
        case m.NewEvening():
            evening.begin_anew(table)
        case m.Remove():
            seating.remove(table, table.named(request.name))
        case m.AnswerClaim():
            claims.answer(table, request.name, allow=request.allow)
        case m.SetRules():
            rules = read_rules({str(key): value for key, value in request.rules.items()})
            check_fit(rules, max(len(table.seats), state.starts_at or PLAYERS[0]))
            state.rules = rules
        case m.AddBot():
            seating.add_bot(table, request.level)
        case m.StandIn(number, on):
            table.seats[number].stand_in = on
            if on:
                table.note("stand_in", table.seats[number].name)
        case m.Lock():
            state.locked = request.on
        case m.SetClock():
            state.clock = checked_clock(request.seconds)
        case m.AllowTakeBack():
            state.take_back = request.on
        case m.AllowHints(seat=int(number)):
            table.seat(number).hints = request.on
        case m.AllowHints():
            state.hints = request.on
            for seat in table.seats:
                seat.hints = None


def _rematch(table: Table, request: m.Rematch) -> None:
    seating.make_ready(table, keep_bots=request.keep_bots)
    if request.lobby:
        table.state.starts_at = None
    elif len(table.seats) >= PLAYERS[0] and not any(map(table.is_away, table.seats)):
        gameplay.start(table)
