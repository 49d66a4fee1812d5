"""A game in progress as its steps. Resuming is replaying them."""

from typing import Literal

import msgspec
from msgspec import Struct

from zv.game.cards import Card
from zv.game.events import Event
from zv.game.play import apply
from zv.game.record import Record, Spell, record_of
from zv.game.rules import Rules
from zv.game.state import new_game
from zv.game.steps import Bid, ChooseCards, Play, Step
from zv.store.database import Database

By = Literal["person", "bot"]

_ENCODER = msgspec.json.Encoder(enc_hook=str)
_DECODER = msgspec.json.Decoder(Step, dec_hook=lambda _, code: Card(code))


class Starter(Struct):
    """Who had a seat when the game began. The seat's result is theirs."""

    name: str
    by: By
    account: int | None = None


class Heading(Struct):
    id: str
    date: str
    rules: Rules
    starters: list[Starter]


class Game:
    def __init__(self, heading: Heading) -> None:
        self.heading = heading
        self.state = new_game(heading.rules, len(heading.starters))
        self.steps = 0
        self._spells = [
            Spell(seat=seat, round=1, trick=0, name=starter.name, by=starter.by)
            for seat, starter in enumerate(heading.starters)
        ]
        self._playing = [(starter.name, starter.by) for starter in heading.starters]

    @property
    def accounts(self) -> tuple[int | None, ...]:
        return tuple(starter.account for starter in self.heading.starters)

    def take(self, step: Step, name: str | None = None, by: By | None = None) -> tuple[Event, ...]:
        """Apply a step, which `name` played as a person or through a bot. A refusal changes nothing."""
        before = self.state
        self.state, events = apply(before, step)
        self.steps += 1
        if name and by and isinstance(step, Play | Bid | ChooseCards) and self._playing[step.seat] != (name, by):
            self._playing[step.seat] = name, by
            trick = len(before.round.tricks) + 1 if isinstance(step, Play) else 0
            self._spells.append(Spell(seat=step.seat, round=before.number, trick=trick, name=name, by=by))
        return events

    def record(self) -> Record:
        """A seat goes by the name of its first person, if it had one."""
        first_people = {spell.seat: spell.name for spell in reversed(self._spells) if spell.by == "person"}
        players = [
            starter.name if starter.by == "person" else first_people.get(seat, starter.name)
            for seat, starter in enumerate(self.heading.starters)
        ]
        return record_of(self.state, players, id=self.heading.id, date=self.heading.date, spells=self._spells)


def add_step(db: Database, game: str, number: int, step: Step, name: str | None, by: By | None) -> None:
    db.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?)", (game, number, _ENCODER.encode(step).decode(), name, by))


def load_game(db: Database, heading: Heading) -> Game:
    game = Game(heading)
    for step, name, by in db.execute("SELECT step, name, by FROM steps WHERE game = ? ORDER BY number", (heading.id,)):
        game.take(_DECODER.decode(step), name, by)
    return game


def drop_steps(db: Database, game: str) -> None:
    """Once its table has moved on, a game lives on as a record."""
    db.execute("DELETE FROM steps WHERE game = ?", (game,))
