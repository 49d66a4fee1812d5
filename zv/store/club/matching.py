"""Telling whether a game on paper is new to the ranking, is there already, or corrects one that is.

A sheet has no ids, so this goes by what its games look like. Players are compared as the accounts that they mean.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from zv.store.db.database import Database
from zv.store.games.dates import iso_date, timestamp
from zv.store.games.paper import PaperGame, StoredGame, read_game
from zv.store.ranking.counted import CountedGame, account_names, counted_games

ImportVerdict = Literal["new", "known", "removed", "longer", "corrects", "alike", "practice", "left_out"]
"""What an import does with a game.

- new: it is added. known: it is there already. removed: it is there, and stays removed.
- longer, corrects: it takes the place of the earlier game.
- alike: it may or may not be a correction of the earlier game, so a person has to say.
- practice: it has no round that counts. left_out: a person said to leave it out.
"""
Identify = Callable[[str], str]
"""A function from a name on a sheet to a key that is the same for all names of one person."""
_TWO_DAYS = 2 * 24 * 60 * 60


class GameMatch(Struct, frozen=True):
    verdict: ImportVerdict
    earlier: CountedGame | None = None


class _Shape:
    """What a game looks like, whatever the order of its players and the spelling of their names."""

    def __init__(self, who: Sequence[str], totals: Sequence[int], day: str | None, game: StoredGame | None) -> None:
        paper = game if isinstance(game, PaperGame) else None
        self.day = day
        self.on_paper = paper is not None
        self.players = frozenset(who)
        self.result = frozenset(zip(who, totals, strict=True))
        self.numbers = sorted(totals)
        rounds = paper.rounds if paper else ()
        self.rounds = [frozenset(zip(who, line.bids, line.points, strict=True)) for line in rounds]
        self.opening = (day, paper.twin, self.rounds[0] if rounds else self.result) if paper else None

    def is_copy_of(self, other: "_Shape") -> bool:
        """Tell whether one is the other, or the start of it."""
        rounds = zip(self.rounds, other.rounds, strict=False)
        return self.opening == other.opening and all(ours == theirs for ours, theirs in rounds)

    def resembles(self, other: "_Shape") -> bool:
        """Tell whether they differ only as a slip would make them: in one player, a swap, or a few rounds."""
        shared = len(self.result & other.result)
        is_swap = shared > 0 and self.numbers == other.numbers
        same_rounds = len(set(self.rounds) & set(other.rounds))
        most_rounds = max(len(self.rounds), len(other.rounds), 1)
        return shared >= max(len(self.result), len(other.result)) - 1 or is_swap or 2 * same_rounds >= most_rounds


class _Candidate(Struct, eq=False):
    counted: CountedGame
    shape: _Shape
    uncorrected: _Shape | None

    @property
    def origin(self) -> str | int:
        """What the games of one sheet share. An earlier release stored no file name, so there it is their moment."""
        return self.counted.source or self.counted.played


class SheetMatcher:
    """Compares the games of one sheet with the ranking. Each game of the ranking is matched once at most."""

    def __init__(self, db: Database, games: Sequence[PaperGame], source: str, identify: Identify) -> None:
        self._identify = identify
        self._source = source
        self._shapes = [self._shape_of(game) for game in games]
        self._unmatched = dict.fromkeys(self._candidates(db))
        self._origins: set[str | int] = set()
        """The origins of the games that this sheet is known to hold. So it is a later version of those sheets."""
        self._found: dict[int, GameMatch] = {}
        self._match_copies()
        self._match_results()
        self._match_corrections()

    @property
    def matches(self) -> list[GameMatch]:
        return [self._found.get(index, GameMatch("new")) for index in range(len(self._shapes))]

    @property
    def missing(self) -> list[CountedGame]:
        """The games that an earlier version of this sheet had, and that still count."""
        return [
            one.counted for one in self._unmatched if one.counted.source in self._origins and not one.counted.removed
        ]

    def _shape_of(self, game: PaperGame) -> _Shape:
        return _Shape([*map(self._identify, game.players)], game.totals, game.date, game)

    def _candidates(self, db: Database) -> Iterator[_Candidate]:
        """Load the games that matter: those of the sheet's name and of its days, or all if a game has no date."""
        moments = [timestamp(shape.day) for shape in self._shapes if shape.day]
        near = (
            "source = ? OR played + late BETWEEN ? AND ? OR id IN (SELECT id FROM games WHERE uncorrected IS NOT NULL)"
        )
        if moments and len(moments) == len(self._shapes):
            games = counted_games(db, near, self._source, min(moments) - _TWO_DAYS, max(moments) + _TWO_DAYS)
        else:
            games = counted_games(db)
        names = account_names(db)
        for counted in list(games):
            outcome = counted.outcome
            if outcome.paper:
                [row] = db.execute("SELECT record, uncorrected FROM games WHERE id = ?", (counted.id,)).fetchall()
                shapes = [self._shape_of(game) for one in row if one and isinstance(game := read_game(one), PaperGame)]
                yield _Candidate(counted, shapes[0], shapes[1] if shapes[1:] else None)
            elif outcome.finished and any(counted.accounts):
                who = [*map(self._identify, counted.names(names))]
                day = iso_date(counted.played)[:10]
                yield _Candidate(counted, _Shape(who, outcome.totals, day, None), None)

    def _open(self) -> list[tuple[int, _Shape]]:
        return [(index, shape) for index, shape in enumerate(self._shapes) if index not in self._found]

    def _take(self, index: int, verdict: ImportVerdict, one: _Candidate) -> None:
        self._found[index] = GameMatch("removed" if one.counted.removed else verdict, one.counted)
        del self._unmatched[one]

    def _match_copies(self) -> None:
        """GameMatch the games that are stored as they stand here, or were before the operator corrected them."""
        for is_current in (True, False):
            by_opening = defaultdict(list)
            for one in self._unmatched:
                if version := one.shape if is_current else one.uncorrected:
                    by_opening[version.opening].append((one, version))
            for index, shape in self._open():
                copies = [pair for pair in by_opening[shape.opening] if pair[0] in self._unmatched]
                if copies := [(one, version) for one, version in copies if shape.is_copy_of(version)]:
                    one, version = max(copies, key=lambda pair: len(pair[1].rounds))
                    self._origins.add(one.origin)
                    self._take(index, _verdict_on_copy(shape, version, is_current=is_current), one)

    def _match_results(self) -> None:
        """GameMatch a game that came in another way: as a record, from a pad, or as its totals alone."""
        by_result = defaultdict(list)
        for one in self._unmatched:
            by_result[one.shape.day, one.shape.result].append(one)
        for index, shape in self._open():
            for one in by_result[shape.day, shape.result]:
                has_other_rounds = shape.rounds and one.shape.rounds and shape.rounds != one.shape.rounds
                if one in self._unmatched and not has_other_rounds and (shape.day or one.origin in self._origins):
                    adds_rounds = shape.rounds and one.shape.on_paper and not one.shape.rounds
                    self._take(index, "longer" if adds_rounds else "known", one)
                    break

    def _match_corrections(self) -> None:
        """GameMatch the games that differ a little from one in the ranking.

        That is certainly a correction if the earlier game came from this sheet, and has gone from it. Where the dates
        do not confirm this, no other game may have gone: the same file name may be in use for another evening.
        """
        pool = [one for one in self._unmatched if one.shape.on_paper and not one.counted.removed]
        own = {one for one in pool if one.origin in self._origins or one.origin == self._source}
        latest_undated = max((one.counted.played for one in pool if not one.shape.day), default=None)
        by_day = defaultdict(list)
        for one in pool:
            if one.shape.day or one.origin in self._origins or one.counted.played == latest_undated:
                by_day[one.shape.day].append(one)
        redated = {one.shape.result: one for one in own}
        pairs: dict[int, _Candidate] = {}
        for index, shape in self._open():
            near = (one for one in by_day[shape.day] if shape.day or self._origins or one.counted.position == index)
            alike = [one for one in near if shape.resembles(one.shape)] + [*filter(None, [redated.get(shape.result)])]
            if alike := [one for one in alike if one not in pairs.values()]:
                pairs[index] = max(alike, key=lambda one: (one in own, len(shape.result & one.shape.result)))
        is_one_edit = own <= set(pairs.values())
        for index, one in pairs.items():
            day = self._shapes[index].day
            is_confirmed = (day and day == one.shape.day) or (is_one_edit and (self._origins or not day))
            self._take(index, "corrects" if one in own and is_confirmed else "alike", one)
        for index, shape in self._open():  # more has changed, but the same people's game of that day has gone
            gone = (one for one in by_day[shape.day] if shape.day and one in own and one in self._unmatched)
            if same := next((one for one in gone if one.shape.players == shape.players), None):
                self._take(index, "alike", same)


def _verdict_on_copy(shape: _Shape, stored: _Shape, *, is_current: bool) -> ImportVerdict:
    """Equal rounds with other totals were scored with another bonus."""
    if len(shape.rounds) > len(stored.rounds):
        return "longer" if is_current else "alike"
    return "alike" if len(shape.rounds) == len(stored.rounds) and shape.result != stored.result else "known"
