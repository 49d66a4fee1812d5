"""What those at a table may ask of it: anyone, a player, or its owner."""

import re
import time

from zv.game.refusal import Refusal
from zv.game.rules import PLAYERS, check_fit, read_rules
from zv.game.steps import CallLastRound
from zv.host import dealing, seating
from zv.host.guest import Guest
from zv.host.table import Place, Table
from zv.net import limits
from zv.net import messages as m
from zv.store.tables import Seat, Watcher
from zv.words.plain import MOST_CHAT, name_key, plain

NUDGE_SECONDS = 5

_PHRASE = re.compile(r"[a-z_]{1,32}")


def handle(table: Table, guest: Guest, message: m.Message) -> None:
    place = table.place_of(guest)
    match message, place:
        case m.Move(), Seat():
            dealing.move(table, table.seats.index(place), message)
            guest.refund()
        case m.Say(), _:
            table.tell_all(_said(place, message))
        case m.Leave(), _:
            seating.leave(table, guest)
        case m.Stand(), Seat():
            seating.stand(table, guest, place)
        case m.Stand(), Watcher():
            place.booked, place.claims = False, None
            table.changed()
        case m.Claim(), Watcher():
            seating.claim(table, place, message.seat)
        case m.Claim(), Seat():
            raise Refusal("already_seated")
        case m.Wake(), Seat():
            place.stand_in = False
            table.changed()
        case m.Nudge(), Seat():
            _nudge(table, guest, place)
        case m.Move() | m.Wake() | m.Nudge(), Watcher():
            raise Refusal("not_seated")
        case _, Seat() if place is table.owner:
            _as_owner(table, place, message)
        case _:
            raise Refusal("not_owner")


def _said(place: Place, message: m.Say) -> m.Said:
    if _PHRASE.fullmatch(message.phrase):
        return m.Said(place.name, phrase=message.phrase)
    text = plain(message.text)
    if not 0 < len(text) <= MOST_CHAT:
        raise Refusal("chat_length", most=MOST_CHAT)
    return m.Said(place.name, text)


def _nudge(table: Table, guest: Guest, nudger: Seat) -> None:
    slow = [seat for _, seat in table.waited_for() if seat is not nudger and seat in table.present]
    if not slow:
        raise Refusal("nobody_to_nudge")
    if time.monotonic() < guest.nudged_at + NUDGE_SECONDS:
        raise Refusal("nudged_already")
    guest.nudged_at = time.monotonic()
    for seat in slow:
        table.present[seat].send(m.Nudged(nudger.name))


def _as_owner(table: Table, owner: Seat, message: m.Message) -> None:
    match message:
        case m.Start():
            _expect(table, "lobby")
            dealing.start(table)
        case m.Rematch():
            _rematch(table, to_lobby=message.lobby)
        case m.LastRound():
            dealing.take(table, CallLastRound())
        case m.Abandon():
            dealing.abandon(table)
        case m.Remove():
            seating.remove(table, _removable(table, owner, message.name))
        case m.AnswerClaim():
            _answer_claim(table, message)
        case _:
            _adjust(table, message)
            table.changed()
            dealing.start_if_due(table)


def _adjust(table: Table, message: m.Message) -> None:
    state = table.state
    match message:
        case m.SetRules():
            _expect(table, "lobby")
            rules = read_rules({str(key): value for key, value in message.rules.items()})
            check_fit(rules, max(len(table.seats), state.starts_at or PLAYERS[0]))
            state.rules = rules
        case m.AddBot():
            _expect(table, "lobby")
            seating.add_bot(table, message.level)
        case m.StandIn():
            table.running_game()
            seat = table.seat(message.seat)
            if message.on and not table.is_away(seat):
                raise Refusal("not_away", name=seat.name)
            seat.stand_in = message.on
            if message.on:
                table.note("stand_in", seat.name)
        case m.Lock():
            state.locked = message.on
        case m.SetClock():
            if message.seconds not in limits.CLOCK_SECONDS:
                raise Refusal("bad_clock", most=limits.CLOCK_SECONDS[-1])
            state.clock = message.seconds
        case m.AllowHints(seat=int(number)):
            table.seat(number).hints = message.on
        case m.AllowHints():
            state.hints = message.on
            for seat in table.seats:
                seat.hints = None


def _rematch(table: Table, *, to_lobby: bool) -> None:
    _expect(table, "over")
    seating.make_ready(table)
    if to_lobby:
        table.state.starts_at = None
    if to_lobby or len(table.seats) < PLAYERS[0] or any(map(table.is_away, table.seats)):
        table.changed()
    else:
        dealing.start(table)


def _removable(table: Table, owner: Seat, name: str) -> Place:
    place = next((place for place in table.places if name_key(place.name) == name_key(name)), None)
    if place is None:
        raise Refusal("nobody_by_name", name=plain(name)[:40])
    if place is owner:
        raise Refusal("remove_self")
    if isinstance(place, Seat) and place.level and table.state.stage == "playing":
        raise Refusal("bot_is_needed")
    return place


def _answer_claim(table: Table, message: m.AnswerClaim) -> None:
    claimants = (watcher for watcher in table.watchers if watcher.claims is not None)
    watcher = next((watcher for watcher in claimants if name_key(watcher.name) == name_key(message.name)), None)
    if watcher is None:
        raise Refusal("no_claim")
    if message.allow:
        seating.grant_claim(table, watcher)
    else:
        watcher.claims = None
        table.present[watcher].refuse(Refusal("claim_denied"))
        table.changed()


def _expect(table: Table, stage: m.Stage) -> None:
    if table.state.stage != stage:
        raise Refusal("not_now")
