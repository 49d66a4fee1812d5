"""Checking what a host says before a client shows it. Text is made plain, and impossible numbers are refused."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from zv.game import events
from zv.game.cards import DECK, JOKER, Card
from zv.game.evenings import EveningSummary
from zv.game.ranking import GameSummary
from zv.game.refusal import Refusal
from zv.game.rules import MOST_ROUNDS, PLAYERS, Rules
from zv.game.standings import Standings
from zv.game.trick import Trick
from zv.game.view import Ask, View
from zv.net import limits
from zv.net import messages as m
from zv.words.plain import MOST_CHAT, plain, shown_name

ID = re.compile(r"[A-Za-z0-9_-]{1,128}")
_MOST_CARDS = 18
_CARDS = frozenset((*DECK, JOKER))
_HARMLESS = frozenset((int, bool, type(None)))
_NAMES = ("name", "players", "waiting", "organiser", "holder", "former_name", "account", "counts_for")
"""The fields that hold players' names."""


def vet(message: m.Message, table: m.TableInfo | None) -> m.Message:
    """Return the message in a form that is safe to show. `table` is the one that the client is at."""
    match message:
        case m.Update():
            _require(table is not None and (message.view.players, message.view.seat) == (len(table.seats), table.you))
            _check_update(message)
            return replace(message, ask=_vet_ask(message.ask)) if message.ask else message
        case m.Rights():
            _require(_are_seats(message.timed, len(table.seats) if table else 0))
            targets = (getattr(right, "seat", None) for right in message.may)
            _require(_are_seats(targets, len(table.seats) if table else 0))
            return _all_plain(message)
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
            return replace(message, name=shown_name(message.name), text=_text(message.text, MOST_CHAT))
        case m.Seated() | m.SignedIn():
            _require(ID.fullmatch(message.token))
            return replace(message, name=shown_name(message.name))
        case m.Nudged() | m.HandedOver():
            return replace(message, name=shown_name(message.name))
        case m.Opened():
            _require(ID.fullmatch(message.table))
        case m.GameRecord():
            players = message.record.get("players")
            _require(type(players) is list and _are_seats([message.seat], len(players)))
        case m.EveningInfo():
            _check_standings(message.standings)
            return _all_plain(message)
        case m.Evenings():
            _require(all(map(_is_valid_evening, message.evenings)))
            return _all_plain(message)
        case m.PastEvening(report):
            _check_standings(report.standings)
            _require(_is_valid_evening(report.summary))
            _require(all(len(result.players) == len(result.totals) for result in report.results))
            return _all_plain(message)
        case m.TournamentInfo():
            _check_standings(message.standings)
            _require(ID.fullmatch(message.id) and all(ID.fullmatch(part.id) for part in message.tables))
            _require(all(len(part.players) == len(part.totals) for part in message.tables))
            return _all_plain(message)
        case m.Profile() | m.Games():
            _require(all(map(_is_valid_game, message.games if isinstance(message, m.Games) else message.page.games)))
            return _all_plain(message)
        case m.RatingChanges():
            _require(_are_seats((change.seat for change in message.changes), len(table.seats) if table else 0))
            return _all_plain(message)
        case m.Ranking() | m.Code() | m.HostStatus() | m.Identity():
            return _all_plain(message)
    return message


def _all_plain(message: m.Message) -> m.Message:
    vetted: m.Message = _made_plain(message)
    return vetted


def _made_plain(value: Any, field: str = "") -> Any:
    """Make all text in a value plain, at any depth, and refuse a figure that is too large to format."""
    match value:
        case str():
            return shown_name(value) if field in _NAMES else _text(value, 128)
        case float():
            _require(abs(value) < 1e9)
        case tuple():
            return tuple(_made_plain(item, field) for item in value)
        case Struct() if not isinstance(value, Rules) and not _HARMLESS.issuperset(map(type, astuple(value))):
            return replace(value, **{key: _made_plain(getattr(value, key), key) for key in value.__struct_fields__})
    return value


def _check_standings(standings: Standings) -> None:
    _require(all(len(row.totals) == len(row.leads) == standings.games for row in standings.rows))


def _is_valid_evening(evening: EveningSummary) -> bool:
    return 0 < evening.leaders <= len(evening.players) and 0 <= evening.played < 2**34


def _is_valid_game(game: GameSummary) -> bool:
    return 0 <= game.seat < len(game.players) == len(game.totals) and 0 <= game.played < 2**34


def _vet_summaries(tables: Iterable[m.TableSummary]) -> tuple[m.TableSummary, ...]:
    _require(all(ID.fullmatch(table.id) and len(table.players) <= PLAYERS[-1] for table in tables))
    return tuple(replace(table, players=tuple(map(shown_name, table.players))) for table in tables)


def _vet_table(table: m.TableInfo) -> m.Message:
    _require(ID.fullmatch(table.id) and len(table.seats) <= PLAYERS[-1] and len(table.watchers) <= limits.WATCHERS)
    _require(_are_seats([table.you, table.owner, *(watcher.claims for watcher in table.watchers)], len(table.seats)))
    _require(table.vote is None or not isinstance(table.vote.move, str) or table.vote.move in _CARDS)
    _require(table.vote is None or _are_seats((table.vote.seat, *table.vote.waiting), len(table.seats)))
    _require(table.stage == "lobby" or len(table.seats) in PLAYERS)
    _require(0 <= table.pace <= 60 and table.clock in limits.CLOCK_SECONDS and table.starts_at in (None, *PLAYERS))
    return _all_plain(table)


def _check_update(update: m.Update) -> None:
    view, players = update.view, update.view.players
    _check_view(view)
    _require(_are_seats([update.taken_back], players) and (update.ask is None or view.seat is not None))
    _require(0 <= update.sheet_from <= MOST_ROUNDS - len(update.sheet) and len(update.events) <= 20)
    for row in update.sheet:
        _require(len(row.bids) == len(row.points) == len(row.scores) == players and 0 <= row.dealer < players)
    for event in update.events:
        _require(_is_valid_event(event, players))


def _vet_ask(ask: Ask) -> Ask:
    """Check only that the options are of the right kind. The host decides them, whatever this client's rules say."""
    _require(ask.options)
    if ask.kind == "play":
        _require(_CARDS.issuperset(ask.options))
        return replace(ask, options=tuple(Card(str(option)) for option in ask.options))
    if ask.kind in ("cards", "bid"):
        _require(all(type(option) is int for option in ask.options))
        return ask
    _require(all(type(text) is int or text == _text(str(text), 40) for text in (ask.kind, *ask.options)))
    return ask


def _check_view(view: View) -> None:
    players = view.players
    _require(players in PLAYERS and len(view.bids) == len(view.points) == len(view.totals) == players)
    _require(_are_seats((view.seat, view.dealer, view.leader, *view.turn, *view.winners), players))
    _require(0 <= view.round <= view.final_round <= MOST_ROUNDS and 0 <= view.cards <= _MOST_CARDS)
    _require(len(view.hand) <= view.cards >= len(view.tricks) and len(view.trick) < players)
    _require(view.omens is not None or view.phase in ("between", "choosing", "dealing"))
    _require(view.omens is None or (view.omens.blessing.suit and view.omens.curse.suit))
    _require(view.phase != "playing" or (None not in view.bids and len(view.turn) == 1))
    _require(all(_is_valid_trick(trick, players) for trick in view.tricks))


def _is_valid_event(event: events.Event, players: int) -> bool:
    match event:
        case events.CardPlayed(seat) | events.BidMade(seat) | events.RoundBegun(_, seat):
            return 0 <= seat < players
        case events.TrickTaken(trick):
            return _is_valid_trick(trick, players)
        case events.BidsShown(by_seat) | events.RoundScored(_, by_seat):
            return len(by_seat) == players
        case events.GameEnded(winners):
            return _are_seats(winners, players)
        case events.Dealt(cards, omens):
            return 0 < cards <= _MOST_CARDS and None not in (omens.blessing.suit, omens.curse.suit)
    return True


def _is_valid_trick(trick: Trick, players: int) -> bool:
    return len(trick.cards) == players and 0 <= trick.leader < players and 0 <= trick.winner < players


def _are_seats(seats: Iterable[int | None], players: int) -> bool:
    return all(seat is None or 0 <= seat < players for seat in seats)


def _text(text: str, most: int) -> str:
    return plain(text[:most])


def _require(condition: object) -> None:
    if not condition:
        raise Refusal("bad_host")
