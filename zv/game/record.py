"""The game record: one game as a value, and its replay under the rules. `record_json` reads and writes it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from zv.game.cards import Card
from zv.game.events import Event
from zv.game.play import apply
from zv.game.refusal import Detail, Refusal
from zv.game.rules import Rules
from zv.game.state import State, new_game
from zv.game.steps import BeginRound, Bid, CallLastRound, ChooseCards, Deal, Play, Step
from zv.game.trick import Omens


class RecordedRound(Struct, frozen=True, kw_only=True):
    dealer: int
    blessing: Card
    curse: Card
    hands: tuple[tuple[Card, ...], ...]
    bids: tuple[int, ...]
    tricks: tuple[tuple[Card, ...], ...]


class SeatOccupancy(Struct, frozen=True, kw_only=True):
    """Who plays a seat, from this move until the seat's next occupancy. Trick 0 is the dealing and the bidding."""

    seat: int
    round: int
    trick: int
    name: str
    by: Literal["person", "bot"]


class Record(Struct, frozen=True, kw_only=True):
    rules: Rules
    players: tuple[str, ...]
    rounds: tuple[RecordedRound, ...]
    last_round: int | None = None
    id: str | None = None
    date: str | None = None
    """When the game began, in ISO 8601."""
    occupancies: tuple[SeatOccupancy, ...] = field(default=(), name="spells")
    """Who played each seat when. If this is empty, people played every seat."""
    practice: int | None = None
    """The round from which the game was practice, which no ranking counts."""


class ReplayStep(Struct, frozen=True):
    """A step of a replayed record, with the state and the events that it gave."""

    step: Step
    state: State
    events: tuple[Event, ...]


def record_of(
    state: State,
    players: Sequence[str],
    *,
    id: str | None = None,
    date: str | None = None,
    occupancies: Sequence[SeatOccupancy] = (),
) -> Record:
    """Record the finished rounds of a game. Every card in them has been played, so a record holds no secret."""
    rounds = tuple(
        RecordedRound(
            dealer=done.row.dealer,
            blessing=done.deal.omens.blessing,
            curse=done.deal.omens.curse,
            hands=done.deal.hands,
            bids=done.row.bids,
            tricks=tuple(trick.cards for trick in done.tricks),
        )
        for done in state.finished
    )
    return Record(
        rules=state.rules,
        players=tuple(players),
        rounds=rounds,
        last_round=state.last_round,
        id=id,
        date=date,
        occupancies=tuple(occupancies),
    )


def ranked_part(record: Record) -> Record:
    """Return what a ranking may count. Of a practice game, that is the rounds before it became one."""
    if record.practice is None:
        return record
    return replace(record, rounds=record.rounds[: max(record.practice - 1, 0)], last_round=None, practice=None)


def final_state(record: Record) -> State:
    """The game after the record's last round."""
    state = new_game(record.rules, len(record.players))
    for moment in replay(record):
        state = moment.state
    return state


def replay(record: Record) -> Iterator[ReplayStep]:
    """Yield every step of a record. A refusal gains the `round`, the `trick` and the `player` that it is about."""
    state = new_game(record.rules, len(record.players))
    for number, recorded in enumerate(record.rounds, 1):
        step: Step | None = None
        try:
            _check_counts(recorded, state)
            while not (state.number == number and state.phase in ("between", "over")):
                step = _next_step(state, recorded, is_last=number == record.last_round)
                state, events = apply(state, step)
                yield ReplayStep(step, state, events)
                step = None
            if len(recorded.tricks) > state.round.cards:
                raise Refusal("extra_trick", trick=state.round.cards + 1)
        except Refusal as refusal:
            code = "round_after_end" if refusal.code == "game_over" else refusal.code
            raise Refusal(code, round=number, **_location(refusal, step, state, record) | refusal.details) from None


def _check_counts(recorded: RecordedRound, state: State) -> None:
    if len(recorded.bids) != state.players:
        raise Refusal("bid_count", bids=len(recorded.bids), players=state.players)


def _next_step(state: State, recorded: RecordedRound, *, is_last: bool) -> Step:
    if state.phase in ("between", "over"):
        return BeginRound(recorded.dealer)
    if is_last and state.last_round is None:
        return CallLastRound()
    if state.phase == "choosing":
        sizes = [len(hand) for hand in recorded.hands]
        return ChooseCards(recorded.dealer, max(sizes, key=sizes.count, default=0))
    if state.phase == "dealing":
        return Deal(Omens(recorded.blessing, recorded.curse), recorded.hands)
    seat = state.turn[0]
    if state.phase == "bidding":
        return Bid(seat, recorded.bids[seat])
    taken = len(state.round.tricks)
    cards = recorded.tricks[taken] if taken < len(recorded.tricks) else ()
    if len(cards) != state.players:
        raise Refusal("trick_size", trick=taken + 1, cards=len(cards), players=state.players)
    return Play(seat, cards[len(state.round.trick)])


def _location(refusal: Refusal, step: Step | None, state: State, record: Record) -> dict[str, Detail]:
    if isinstance(step, Play):
        return {"trick": len(state.round.tricks) + 1, "player": record.players[step.seat]}
    if isinstance(step, Bid):
        return {"player": record.players[step.seat]}
    hand = refusal.details.get("hand")
    return {"player": record.players[hand]} if isinstance(hand, int) else {}
