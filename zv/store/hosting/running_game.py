"""A game in progress, stored as its steps. Resuming it is replaying them."""

from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from zv.game.cards import Card
from zv.game.events import BidsShown, Event
from zv.game.play import apply
from zv.game.record import Record, SeatOccupancy, final_state, ranked_part, record_of
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.game.state import State, new_game
from zv.game.steps import Bid, ChooseCards, Play, Step
from zv.store.db.database import Database

PlayedBy = Literal["person", "bot"]


class TakenBack(Struct, frozen=True, tag_field="step", tag="take_back"):
    """A seat took its last move back. This is stored like a step, so that the steps of a game only ever grow."""

    seat: int


_ENCODER = msgspec.json.Encoder(enc_hook=str)
_DECODER = msgspec.json.Decoder(Step | TakenBack, dec_hook=lambda _, code: Card(code))


class Starter(Struct):
    """The player who had a seat when the game began. The seat's result is theirs."""

    name: str
    by: PlayedBy
    account: int | None = None


class GameHeader(Struct):
    """What is fixed when a game begins. It is stored with the table, apart from the steps."""

    id: str
    date: str
    rules: Rules
    starters: list[Starter]


class _UndoPoint(Struct, frozen=True):
    step: Bid | Play | ChooseCards
    state_before: State
    occupancies_before: int


class RunningGame:
    """A game's state, with who played each seat and which moves can still be taken back."""

    def __init__(self, header: GameHeader) -> None:
        self.header = header
        self.state = new_game(header.rules, len(header.starters))
        self.steps = 0
        self.began_alone = sum(starter.by == "person" for starter in header.starters) < 2
        self.taken_back = 0
        self.practice: int | None = None
        """The round from which no ranking counts the game, because its only person took a move back."""
        self._undo_points: list[_UndoPoint] = []
        self._occupancies = [
            SeatOccupancy(seat=seat, round=1, trick=0, name=starter.name, by=starter.by)
            for seat, starter in enumerate(header.starters)
        ]

    @property
    def accounts(self) -> tuple[int | None, ...]:
        return tuple(starter.account for starter in self.header.starters)

    def can_take_back(self, seat: int) -> bool:
        return self.move_to_take_back(seat) is not None

    def move_to_take_back(self, seat: int) -> Bid | Play | ChooseCards | None:
        return next((point.step for point in reversed(self._undo_points) if point.step.seat == seat), None)

    def take(self, step: Step | TakenBack, name: str | None = None, by: PlayedBy | None = None) -> tuple[Event, ...]:
        """Apply a step, which `name` played as a person or through a bot. A refusal changes nothing."""
        if isinstance(step, TakenBack):
            self._take_back(step.seat)
            return ()
        before = self.state
        self.state, events = apply(before, step)
        self.steps += 1
        if name and by and isinstance(step, Play | Bid | ChooseCards):
            if by == "person":
                self._undo_points.append(_UndoPoint(step, before, len(self._occupancies)))
            latest = next(one for one in reversed(self._occupancies) if one.seat == step.seat)
            if (latest.name, latest.by) != (name, by):
                trick = len(before.round.tricks) + 1 if isinstance(step, Play) else 0
                new = SeatOccupancy(seat=step.seat, round=before.number, trick=trick, name=name, by=by)
                self._occupancies.append(new)
        shows_secrets = before.rules.bidding == "secret" and any(isinstance(event, BidsShown) for event in events)
        if shows_secrets or self.state.phase not in ("bidding", "playing"):
            self._undo_points.clear()
        return events

    def rename(self, old: str, new: str) -> None:
        """Give a player another name. `rename_in_steps` does this to what is stored."""
        self._occupancies = [replace(one, name=new) if one.name == old else one for one in self._occupancies]
        for starter in self.header.starters:
            if starter.name == old:
                starter.name = new

    def record(self) -> Record:
        """Make the record so far. A seat goes by the name of its first person, if it had one."""
        first_people = {one.seat: one.name for one in reversed(self._occupancies) if one.by == "person"}
        players = [
            starter.name if starter.by == "person" else first_people.get(seat, starter.name)
            for seat, starter in enumerate(self.header.starters)
        ]
        record = record_of(self.state, players, id=self.header.id, date=self.header.date, occupancies=self._occupancies)
        return replace(record, practice=self.practice)

    def ranked(self) -> tuple[Record, State, tuple[int | None, ...]]:
        """Return the arguments for `count_game`: of a practice game, only the rounds before it became one."""
        record = ranked_part(self.record())
        return record, self.state if self.practice is None else final_state(record), self.accounts

    def _take_back(self, seat: int) -> None:
        if not self.can_take_back(seat):
            raise Refusal("nothing_to_take_back")
        while (point := self._undo_points.pop()).step.seat != seat:
            pass
        self.state = replace(point.state_before, last_round=self.state.last_round)
        del self._occupancies[point.occupancies_before :]
        self.steps += 1
        self.taken_back += 1
        if self.began_alone and self.practice is None:
            self.practice = self.state.number


def add_step(
    db: Database, game: str, number: int, step: Step | TakenBack, name: str | None, by: PlayedBy | None
) -> None:
    db.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?)", (game, number, _ENCODER.encode(step).decode(), name, by))


def rename_in_steps(db: Database, game: str, old: str, new: str) -> None:
    db.execute("UPDATE steps SET name = ? WHERE game = ? AND name = ?", (new, game, old))


def load_game(db: Database, header: GameHeader) -> RunningGame:
    game = RunningGame(header)
    for step, name, by in db.execute("SELECT step, name, by FROM steps WHERE game = ? ORDER BY number", (header.id,)):
        game.take(_DECODER.decode(step), name, by)
    return game


def drop_steps(db: Database, game: str) -> None:
    db.execute("DELETE FROM steps WHERE game = ?", (game,))
