"""A player's training: the mistakes that come back as puzzles, their kinds, and each day's deal."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from zv.game.position import Position
from zv.game.record import Record
from zv.game.record_json import record_from_dict, record_to_dict
from zv.store.disk.json_file import VersionedFile, owners_path
from zv.store.games.duplicates import first_round_hash

VERSION = 1
MOST_PUZZLES = 200  # past this, the oldest is dropped
MOST_GAMES = 100  # so that a game is not gone through again when it no longer counts
GAMES_COUNTED = 10
GAMES_FOR_A_HABIT = 3


class Puzzle(Struct, frozen=True):
    """A position in which the player went wrong, with the day on which it comes back."""

    id: str
    position: Position
    due: date
    tries: int
    fault: str = ""
    """The kind of mistake, as the coach names it. It is empty in a puzzle that an earlier release stored."""


class DailyResult(Struct, frozen=True):
    """How a player did on the deal of a day, beside the `expert`'s score on it."""

    bid: int
    points: int
    score: int
    expert: int


class DailyMoves(Struct, frozen=True):
    """The bids and cards of all seats on the deal of one day, in the order in which they were made."""

    day: date
    under_way: tuple[int | str, ...] = ()
    first_try: tuple[int | str, ...] = ()
    expert: tuple[int | str, ...] = ()


class TrainingProgress(Struct, frozen=True):
    """What a page shows of a training."""

    due_days: tuple[date, ...] = ()
    """The day on which each puzzle is due."""
    results: dict[date, DailyResult] = {}
    latest_deal: DailyMoves | None = None
    faults: dict[str, tuple[str, ...]] = {}
    """For each of the latest games that the coach went through, the kind of each mistake."""

    def moves_on(self, day: date) -> DailyMoves:
        return self.latest_deal if self.latest_deal and self.latest_deal.day == day else DailyMoves(day)

    def day_to_play(self, today: date) -> date:
        """Give today, unless the first try at yesterday's deal is still under way."""
        yesterday = today - timedelta(1)
        return yesterday if self.moves_on(yesterday).under_way and yesterday not in self.results else today

    def has_counted(self, record: Record) -> bool:
        return first_round_hash(record) in self.faults

    @property
    def games_counted(self) -> int:
        return min(len(self.faults), GAMES_COUNTED)

    def fault_counts(self) -> Counter[str]:
        return Counter(fault for game in list(self.faults.values())[-GAMES_COUNTED:] for fault in game)

    def habit(self) -> str | None:
        """Give the commonest kind of mistake. A game or two show no habit yet, and nor does a single mistake."""
        fault, count = max(self.fault_counts().items(), key=lambda item: item[1], default=(None, 0))
        return fault if count > 1 and self.games_counted >= GAMES_FOR_A_HABIT else None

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
    fault: str = ""


class _StoredTraining(Struct):
    waiting: dict[str, _StoredPuzzle] = {}
    solved: list[str] = []
    days: dict[date, DailyResult] = {}
    latest_deal: DailyMoves | None = None
    faults: dict[str, tuple[str, ...]] = {}

    def progress(self) -> TrainingProgress:
        due_days = tuple(puzzle.due for puzzle in self.waiting.values())
        return TrainingProgress(due_days, self.days, self.latest_deal, self.faults)


class Training:
    """One owner's training file. Each call reads it anew, so that two windows lose nothing of each other's."""

    def __init__(self, folder: Path, owner: str = "") -> None:
        self._file = VersionedFile(owners_path(folder / "training", owner), _StoredTraining, VERSION)

    def add(self, position: Position, today: date | None = None, fault: str = "") -> bool:
        """Add a puzzle that is due from tomorrow, and tell whether it is new."""
        stored = self._load()
        id = puzzle_id(position)
        if id in stored.waiting or id in stored.solved:
            return False
        tomorrow = (today or date.today()) + timedelta(1)
        stored.waiting[id] = _StoredPuzzle(record_to_dict(position.record), position.step, tomorrow, fault=fault)
        stored.waiting = dict(list(stored.waiting.items())[-MOST_PUZZLES:])
        self._file.save(stored)
        return True

    def due(self, today: date, early: bool = False) -> list[Puzzle]:
        """List the puzzles that are due, the longest waiting first. `early` adds those of later days."""
        return [
            Puzzle(id, Position(record_from_dict(one.record), one.step), one.due, one.tries, one.fault)
            for id, one in sorted(self._load().waiting.items(), key=lambda item: (item[1].due, item[1].tries))
            if early or one.due <= today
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

    def count_faults(self, record: Record, faults: Sequence[str]) -> None:
        """Note the kind of each mistake in a game, in place of what an earlier review of it found."""
        stored = self._load()
        stored.faults[first_round_hash(record)] = tuple(faults)
        stored.faults = dict(list(stored.faults.items())[-MOST_GAMES:])
        self._file.save(stored)

    def keep_try(self, day: date, moves: tuple[int | str, ...]) -> None:
        """Store how far a try at a day's deal has come. Only the latest day's moves are kept."""
        stored = self._load()
        stored.latest_deal = replace(stored.progress().moves_on(day), under_way=moves)
        self._file.save(stored)

    def keep_daily(
        self, day: date, result: DailyResult, moves: tuple[int | str, ...] = (), expert: tuple[int | str, ...] = ()
    ) -> None:
        """End the try that is under way. Only a day's first try is kept, with the `expert`'s moves."""
        stored = self._load()
        if day in stored.days:
            stored.latest_deal = replace(stored.progress().moves_on(day), under_way=())
        else:
            stored.days[day] = result
            stored.latest_deal = DailyMoves(day, first_try=moves, expert=expert)
        self._file.save(stored)

    def progress(self) -> TrainingProgress:
        return self._load().progress()

    def _load(self) -> _StoredTraining:
        return self._file.load() or _StoredTraining()


def puzzle_id(position: Position) -> str:
    return hashlib.sha256(f"{first_round_hash(position.record)} {position.step}".encode()).hexdigest()[:16]
