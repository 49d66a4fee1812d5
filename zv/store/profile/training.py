"""A player's training: the mistakes that come back as puzzles, and the result of each day's deal."""

import hashlib
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from msgspec import Struct

from zv.game.position import Position
from zv.game.record_json import record_from_dict, record_to_dict
from zv.store.disk.json_file import VersionedFile, owners_path
from zv.store.games.duplicates import first_round_hash

VERSION = 1
MOST_PUZZLES = 200  # past this, the oldest is dropped


class Puzzle(Struct, frozen=True):
    """A position in which the player went wrong, with the day on which it comes back."""

    id: str
    position: Position
    due: date
    tries: int


class DailyResult(Struct, frozen=True):
    """How a player did on the deal of a day, beside the `expert`'s score on it."""

    bid: int
    points: int
    score: int
    expert: int


class TrainingProgress(Struct, frozen=True):
    """What a page shows of a training: the day on which each puzzle is due, and each day's result."""

    due_days: tuple[date, ...] = ()
    results: dict[date, DailyResult] = {}

    def streak(self, today: date) -> int:
        """Count the days in a row that have a result. Today may still be to come."""
        days = self.results
        last = today if today in days else today - timedelta(1)
        return next(length for length in range(len(days) + 1) if last - timedelta(length) not in days)


class _StoredPuzzle(Struct):
    record: dict[str, Any]
    step: int
    due: date
    tries: int = 0


class _StoredTraining(Struct):
    waiting: dict[str, _StoredPuzzle] = {}
    solved: list[str] = []
    days: dict[date, DailyResult] = {}


class Training:
    """One owner's training file. Each call reads it anew, so that two windows lose nothing of each other's."""

    def __init__(self, folder: Path, owner: str = "") -> None:
        self._file = VersionedFile(owners_path(folder / "training", owner), _StoredTraining, VERSION)

    def add(self, position: Position, today: date | None = None) -> bool:
        """Add a puzzle that is due from tomorrow, and tell whether it is new."""
        stored = self._load()
        id = puzzle_id(position)
        if id in stored.waiting or id in stored.solved:
            return False
        tomorrow = (today or date.today()) + timedelta(1)
        stored.waiting[id] = _StoredPuzzle(record_to_dict(position.record), position.step, tomorrow)
        stored.waiting = dict(list(stored.waiting.items())[-MOST_PUZZLES:])
        self._file.save(stored)
        return True

    def due(self, today: date, early: bool = False) -> list[Puzzle]:
        """List the puzzles that are due, the longest waiting first. `early` adds those of later days."""
        return [
            Puzzle(id, Position(record_from_dict(puzzle.record), puzzle.step), puzzle.due, puzzle.tries)
            for id, puzzle in sorted(self._load().waiting.items(), key=lambda item: (item[1].due, item[1].tries))
            if early or puzzle.due <= today
        ]

    def answered(self, id: str, right: bool, today: date) -> None:
        """Note an answer. A right one ends a puzzle only once it is due: before that, it shows just a short memory."""
        stored = self._load()
        puzzle = stored.waiting.get(id)
        if right and (puzzle is None or puzzle.due <= today):
            stored.waiting.pop(id, None)
            if id not in stored.solved:
                stored.solved.append(id)
        elif puzzle:
            puzzle.due = today + timedelta(1)
            puzzle.tries += 1
        self._file.save(stored)

    def solved(self) -> int:
        return len(self._load().solved)

    def keep_daily(self, day: date, result: DailyResult) -> DailyResult:
        """Store a day's result unless it has one, and return the one that stands."""
        stored = self._load()
        first = stored.days.setdefault(day, result)
        self._file.save(stored)
        return first

    def progress(self) -> TrainingProgress:
        stored = self._load()
        return TrainingProgress(tuple(puzzle.due for puzzle in stored.waiting.values()), stored.days)

    def _load(self) -> _StoredTraining:
        return self._file.load() or _StoredTraining()


def puzzle_id(position: Position) -> str:
    return hashlib.sha256(f"{first_round_hash(position.record)} {position.step}".encode()).hexdigest()[:16]
