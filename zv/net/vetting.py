"""A client is as wary as a host: text is made plain, and numbers that cannot be are refused."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from zv.game import events
from zv.game.refusal import Refusal
from zv.game.rules import MOST_ROUNDS, PLAYERS
from zv.game.trick import Trick
from zv.game.view import View, ask_of
from zv.net import limits
from zv.net import messages as m
from zv.words.plain import MOST_CHAT, MOST_NAME, plain

ID = re.compile(r"[A-Za-z0-9_-]{1,128}")
_MOST_CARDS = 18


def vet(message: m.Message, table: m.TableInfo | None) -> m.Message:
    """The message as it is safe to show. `table` is the one that the client is at."""
    match message:
        case m.Update():
            _require(table is not None and (message.view.players, message.view.seat) == (len(table.seats), table.you))
            _check_update(message)
        case m.TableInfo():
            if table and (table.id, table.stage) == (message.id, "playing") and message.stage != "lobby":
                _require(len(message.seats) == len(table.seats))
            return _vet_table(message)
        case m.Welcome():
            message = replace(message, name=_text(message.name, 63), app=_text(message.app, 40))
            return replace(message, tables=_vet_summaries(message.tables))
        case m.Tables():
            return replace(message, tables=_vet_summaries(message.tables))
        case m.Said():
            return replace(message, name=_name(message.name), text=_text(message.text, MOST_CHAT))
        case m.Seated() | m.SignedIn():
            _require(ID.fullmatch(message.token))
            return replace(message, name=_name(message.name))
        case m.Nudged():
            return replace(message, name=_name(message.name))
        case m.Opened():
            _require(ID.fullmatch(message.table))
        case m.GameRecord():
            players = message.record.get("players")
            _require(type(players) is list and _seats([message.seat], len(players)))
        case m.Ranking():
            _require(all(row.value is None or abs(row.value) < 1e9 for row in message.rows))
            return replace(message, rows=tuple(replace(row, name=_name(row.name)) for row in message.rows))
    return message


def _vet_summaries(tables: Iterable[m.TableSummary]) -> tuple[m.TableSummary, ...]:
    _require(all(ID.fullmatch(table.id) and len(table.players) <= PLAYERS[-1] for table in tables))
    return tuple(replace(table, players=tuple(map(_name, table.players))) for table in tables)


def _vet_table(table: m.TableInfo) -> m.TableInfo:
    _require(ID.fullmatch(table.id) and len(table.seats) <= PLAYERS[-1] and len(table.watchers) <= limits.WATCHERS)
    _require(_seats([table.you, table.owner, *(watcher.claims for watcher in table.watchers)], len(table.seats)))
    _require(table.stage == "lobby" or len(table.seats) in PLAYERS)
    _require(0 <= table.pace <= 60 and table.clock in limits.CLOCK_SECONDS and table.starts_at in (None, *PLAYERS))
    return replace(
        table,
        name=_name(table.name),
        seats=tuple(replace(seat, name=_name(seat.name)) for seat in table.seats),
        watchers=tuple(replace(watcher, name=_name(watcher.name)) for watcher in table.watchers),
    )


def _check_update(update: m.Update) -> None:
    view, players = update.view, update.view.players
    _check_view(view)
    _require(update.ask is None or (update.ask.options and _same_question(update)))
    _require(0 <= update.sheet_from <= MOST_ROUNDS - len(update.sheet) and len(update.events) <= 20)
    for row in update.sheet:
        _require(len(row.bids) == len(row.points) == len(row.scores) == players and 0 <= row.dealer < players)
    for event in update.events:
        _require(_fits(event, players))


def _same_question(update: m.Update) -> bool:
    """Whether the ask is what the view asks. Its id is the host's own affair."""
    due = ask_of(update.view)
    return bool(due and update.ask and (due.kind, due.options) == (update.ask.kind, update.ask.options))


def _check_view(view: View) -> None:
    players = view.players
    _require(players in PLAYERS and len(view.bids) == len(view.points) == len(view.totals) == players)
    _require(_seats((view.seat, view.dealer, view.leader, *view.turn, *view.winners), players))
    _require(0 <= view.round <= view.final_round <= MOST_ROUNDS and 0 <= view.cards <= _MOST_CARDS)
    _require(len(view.hand) <= view.cards >= len(view.tricks) and len(view.trick) < players)
    _require(view.omens is not None or view.phase in ("between", "choosing", "dealing"))
    _require(view.omens is None or (view.omens.blessing.suit and view.omens.curse.suit))
    _require(view.phase != "playing" or (None not in view.bids and len(view.turn) == 1))
    _require(all(_whole_trick(trick, players) for trick in view.tricks))


def _fits(event: events.Event, players: int) -> bool:
    match event:
        case events.CardPlayed(seat) | events.BidMade(seat) | events.RoundBegun(_, seat):
            return 0 <= seat < players
        case events.TrickTaken(trick):
            return _whole_trick(trick, players)
        case events.BidsShown(by_seat) | events.RoundScored(_, by_seat):
            return len(by_seat) == players
        case events.GameEnded(winners):
            return _seats(winners, players)
        case events.Dealt(cards, omens):
            return 0 < cards <= _MOST_CARDS and None not in (omens.blessing.suit, omens.curse.suit)
    return True


def _whole_trick(trick: Trick, players: int) -> bool:
    return len(trick.cards) == players and 0 <= trick.leader < players and 0 <= trick.winner < players


def _seats(seats: Iterable[int | None], players: int) -> bool:
    return all(seat is None or 0 <= seat < players for seat in seats)


def _name(text: str) -> str:
    return _text(text, MOST_NAME) or "?"


def _text(text: str, most: int) -> str:
    return plain(text[:most])


def _require(condition: object) -> None:
    if not condition:
        raise Refusal("bad_host")
