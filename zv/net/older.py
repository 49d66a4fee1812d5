"""What an older host does not send, the client works out by that release's rules: its rights, and who it is."""

import time
from collections.abc import Iterator

from zv.game.rules import PLAYERS
from zv.net import messages as m


class GuessedRights:
    def __init__(self) -> None:
        self._update: m.Update | None = None
        self._question: object = None
        self._asked_at = 0.0

    def after(self, message: m.TableInfo | m.Update, table: m.TableInfo) -> m.Rights:
        """Work out the rights as they are after this message."""
        if isinstance(message, m.Update):
            self._update = message
        view = self._update.view if self._update and table.stage == "playing" else None
        turn = [seat for seat in view.turn if seat < len(table.seats)] if view else []
        may: list[m.Right] = [m.Say(), m.Leave()]
        may += _of_watcher(table) if table.you is None else _of_player(table, table.you, turn)
        if table.you is not None and table.you == table.owner:
            may += _of_owner(table)
            may += [m.LastRound()] if view and view.round < view.final_round else []
        awake = {number for number, seat in enumerate(table.seats) if _is_awake(seat) and not seat.bot}
        timed = tuple(n for n in turn if not table.seats[n].level and not table.seats[n].stand_in and awake - {n})
        if not (view and table.clock and timed):
            return m.Rights(tuple(may))
        if self._question != (question := (view.round, view.phase, len(view.tricks), timed[-1], table.clock)):
            self._question, self._asked_at = question, time.monotonic()
        return m.Rights(tuple(may), max(self._asked_at + table.clock - time.monotonic(), 0), timed)


def guessed_identity(
    login: m.SignedIn | None, table: m.TableInfo | None, tournament: m.TournamentInfo | None
) -> m.Identity:
    """Work out who the client is from its login and its room. Such a host does not say when a login ends."""
    room = table or tournament
    seats = room.seats if isinstance(room, m.TableInfo) else room.entrants if room else ()
    is_seated = table.you is not None if table else bool(tournament and tournament.entered)
    seat = next((seat for seat in seats if room and is_seated and seat.name == room.name), None)
    is_seated_twice = login and seat and any(other.name == login.name for other in seats if other is not seat)
    is_finished = table is not None and table.stage == "over" and not (table.abandoned or table.practice)
    return m.Identity(
        name=room.name if room else login.name if login else None,
        account=login.name if login else None,
        phone=bool(login and login.phone),
        passwordless=bool(login and login.passwordless),
        counts_for=seat.name if seat and seat.counts else None,
        conflicts=("other_seat",) if is_seated_twice else (),
        has_guest_game=bool(seat and is_finished and not seat.account),
    )


def _is_awake(seat: m.SeatInfo) -> bool:
    return seat.presence == "here" and not seat.stand_in


def _of_watcher(table: m.TableInfo) -> Iterator[m.Right]:
    own = next((watcher for watcher in table.watchers if watcher.name == table.name), m.WatcherInfo(name=""))
    if own.booked or own.claims is not None:
        yield m.Stand()
    if not own.booked and not table.locked and sum(seat.presence != "quit" for seat in table.seats) < PLAYERS[-1]:
        yield m.Sit(table.name)
    for number, seat in enumerate(table.seats):
        if (seat.level or seat.presence != "here") and own.claims != number:
            yield m.Claim(number)


def _of_player(table: m.TableInfo, you: int, turn: list[int]) -> Iterator[m.Right]:
    yield m.Stand()
    if table.seats[you].stand_in:
        yield m.Wake()
    if any(seat != you and table.seats[seat].presence == "here" and not table.seats[seat].level for seat in turn):
        yield m.Nudge()


def _of_owner(table: m.TableInfo) -> Iterator[m.Right]:
    yield from (m.Lock(not table.locked), m.SetClock(table.clock), m.AllowHints(True), m.AllowHints(False))
    if table.stage == "lobby":
        yield m.SetRules({})
        if len(table.seats) < PLAYERS[-1]:
            yield m.AddBot()
        if len(table.seats) >= PLAYERS[0]:
            yield m.Start()
    else:
        yield from [m.Abandon()] if table.stage == "playing" else [m.Rematch(), m.Rematch(lobby=True)]
    for number, seat in enumerate(table.seats):
        if number != table.you and not (seat.level and table.stage == "playing"):
            yield m.Remove(seat.name)
        if table.stage == "playing" and seat.presence != "here":
            yield m.StandIn(number, not seat.stand_in)
        if not seat.bot:
            yield m.AllowHints(not seat.hints, number)
    for watcher in table.watchers:
        yield m.Remove(watcher.name)
        if watcher.claims is not None:
            yield from (m.AnswerClaim(watcher.name, True), m.AnswerClaim(watcher.name, False))
