"""Telling whether a game on paper is new to the ranking, is there already, or corrects one that is.

A sheet has no ids, so this goes by what its games look like. Players are compared as the accounts that they mean.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from zv.store.club.shapes import GameShape
from zv.store.club.undo import replaced_versions
from zv.store.db.database import Database
from zv.store.games.dates import iso_date, timestamp
from zv.store.games.paper import PaperGame, read_game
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
_NEAR = "source = ? OR played + late BETWEEN ? AND ? OR id IN (SELECT id FROM games WHERE uncorrected IS NOT NULL)"
_TWO_DAYS = 2 * 24 * 60 * 60


class GameMatch(Struct, frozen=True):
    verdict: ImportVerdict
    earlier: CountedGame | None = None


class _Candidate(Struct, eq=False):
    counted: CountedGame
    shape: GameShape
    uncorrected: GameShape | None
    """The game as it was imported, if the operator has corrected it since."""

    @property
    def versions(self) -> list[GameShape]:
        return [self.shape, self.uncorrected] if self.uncorrected else [self.shape]

    @property
    def origin(self) -> str | int:
        """What the games of one sheet share. An earlier release stored no file name, so there it is their moment."""
        return self.counted.source or self.counted.played


class SheetMatcher:
    """Compares the games of one sheet with the ranking, in four passes from the surest likeness to the weakest.

    Each game of the ranking is matched once at most.
    """

    def __init__(self, db: Database, games: Sequence[PaperGame], source: str, identify: Identify) -> None:
        self._db = db
        self._identify = identify
        self._source = source
        self._shapes = [self._shape_of(game) for game in games]
        self._unmatched = dict.fromkeys(self._candidates())
        self._origins: set[str | int] = set()
        """The origins of the games that this sheet is known to hold. So it is a later version of those sheets."""
        self._found: dict[int, GameMatch] = {}
        self._match_copies()
        self._match_results()
        self._by_day = self._comparable_by_day()
        self._match_slips()
        self._match_rewritten()

    @property
    def matches(self) -> list[GameMatch]:
        return [self._found.get(index, GameMatch("new")) for index in range(len(self._shapes))]

    @property
    def missing(self) -> list[CountedGame]:
        """The games that have gone from this sheet and still count. If only its name says so, those of its days."""
        near = {one for day in {shape.day for _, shape in self._open()} for one in self._by_day[day]}
        own = (one for one in self._unmatched if one.counted.source and self._has_gone(one))
        return [one.counted for one in own if one.origin in self._origins or one in near]

    def _shape_of(self, game: PaperGame) -> GameShape:
        return GameShape([*map(self._identify, game.players)], game.totals, game.date, game)

    def _shapes_of(self, stored: Iterable[bytes | None]) -> list[GameShape]:
        return [self._shape_of(game) for one in stored if one and isinstance(game := read_game(one), PaperGame)]

    def _candidates(self) -> Iterator[_Candidate]:
        """Load the games that matter: those of the sheet's name and of its days, or all if a game has no date."""
        db = self._db
        moments = [timestamp(shape.day) for shape in self._shapes if shape.day]
        if moments and len(moments) == len(self._shapes):
            games = counted_games(db, _NEAR, self._source, min(moments) - _TWO_DAYS, max(moments) + _TWO_DAYS)
        else:
            games = counted_games(db)
        names = account_names(db)
        for counted in list(games):
            outcome = counted.outcome
            if outcome.paper:
                [row] = db.execute("SELECT record, uncorrected FROM games WHERE id = ?", (counted.id,)).fetchall()
                shape, *uncorrected = self._shapes_of(row)
                yield _Candidate(counted, shape, next(iter(uncorrected), None))
            elif outcome.finished and any(counted.accounts):
                who = [*map(self._identify, counted.names(names))]
                yield _Candidate(counted, GameShape(who, outcome.totals, iso_date(counted.played)[:10], None), None)

    def _comparable_by_day(self) -> defaultdict[str | None, list[_Candidate]]:
        """Games without a date are too many to compare: only this sheet's are, and those that came in last."""
        latest = max((one.counted.played for one in self._unmatched if not one.shape.day), default=None)
        by_day = defaultdict(list)
        for one in self._unmatched:
            for day in {version.day for version in one.versions}:
                if day or one.origin in self._origins or one.counted.played == latest:
                    by_day[day].append(one)
        return by_day

    def _open(self) -> list[tuple[int, GameShape]]:
        return [(index, shape) for index, shape in enumerate(self._shapes) if index not in self._found]

    def _has_gone(self, one: _Candidate) -> bool:
        """Tell whether a game that counts came from this sheet, and has no match on it so far."""
        is_own = one.origin in self._origins or one.origin == self._source
        return is_own and one in self._unmatched and one.shape.on_paper and not one.counted.removed

    def _take(self, index: int, verdict: ImportVerdict, one: _Candidate) -> None:
        if verdict == "corrects" and self._would_undo_work(self._shapes[index], one):
            verdict = "alike"
        self._found[index] = GameMatch("removed" if one.counted.removed else verdict, one.counted)
        del self._unmatched[one]

    def _would_undo_work(self, shape: GameShape, one: _Candidate) -> bool:
        """Tell whether this would overwrite the operator's own correction, or go back to a replaced version."""
        if one.uncorrected and not (shape.has_scores_of(one.shape) and shape.day == one.shape.day):
            return True
        replaced = self._shapes_of(replaced_versions(self._db, one.counted.id))
        return any((old.day, old.result, old.rounds) == (shape.day, shape.result, shape.rounds) for old in replaced)

    def _match_copies(self) -> None:
        """Match the games that are stored as they stand here, or were before the operator corrected them."""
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
        """Match a game that came in another way: as a record, from a pad, or as its totals alone."""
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

    def _match_slips(self) -> None:
        """Match the games that differ a little from one in the ranking.

        That is certainly a correction if the earlier game has gone from this sheet. Where the dates do not confirm
        this, no other game may have gone: the same file name may be in use for another evening.
        """
        gone = set(filter(self._has_gone, self._unmatched))
        redated = {one.shape.result: one for one in self._unmatched if one in gone}
        pairs: dict[_Candidate, int] = {}
        for index, shape in self._open():
            near = (
                one for one in self._by_day[shape.day] if shape.day or self._origins or one.counted.position == index
            )
            alike = [one for one in near if _is_slip(shape, one)] + [*filter(None, [redated.get(shape.result)])]
            if alike := [one for one in alike if one not in pairs]:
                pairs[max(alike, key=lambda one: (one in gone, shape.shared_totals(one.shape)))] = index
        is_one_edit = gone <= pairs.keys()
        is_known_sheet = bool(self._origins)
        for one, index in pairs.items():
            day = self._shapes[index].day
            is_sure = one in gone and ((day and day == one.shape.day) or (is_one_edit and (is_known_sheet or not day)))
            self._take(index, "corrects" if is_sure else "alike", one)
            if is_sure:
                self._origins.add(one.origin)

    def _match_rewritten(self) -> None:
        """Match a game to one of its day that has gone from this sheet, however much more has changed."""
        for index, shape in self._open():
            gone = filter(self._has_gone, self._by_day[shape.day])
            likely = [one for one in gone if one.origin in self._origins or (shape.day and shape.overlaps(one.shape))]
            if likely:
                self._take(index, "alike", max(likely, key=lambda one: shape.shared_totals(one.shape)))


def _is_slip(shape: GameShape, one: _Candidate) -> bool:
    """A removed game stays removed under mended names. With mended scores it is a new game."""
    return any(map(shape.has_scores_of if one.counted.removed else shape.resembles, one.versions))


def _verdict_on_copy(shape: GameShape, stored: GameShape, *, is_current: bool) -> ImportVerdict:
    """Equal rounds with other totals were scored with another bonus."""
    if len(shape.rounds) > len(stored.rounds):
        return "longer" if is_current else "alike"
    return "alike" if len(shape.rounds) == len(stored.rounds) and shape.result != stored.result else "known"
