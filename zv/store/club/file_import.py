"""Importing the games of one file: deciding what becomes of each game and name, and then storing that."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, partial
from pathlib import PurePath

from msgspec import Struct

from zv.game.record import Record, ranked_part
from zv.game.refusal import Detail, Refusal, located
from zv.store.club.corrections import SHORT_ID, check_one_seat_each, forget_in_history
from zv.store.club.matching import GameMatch, ImportVerdict, SheetMatcher
from zv.store.club.members import NameBook, likely_match, merge_accounts
from zv.store.club.report import ANSWERS, FileReport, ImportAnswer, ImportedGame, ImportQuestion, QuestionKind
from zv.store.club.undo import ChangeLog
from zv.store.db.database import Database, in_batches, transaction
from zv.store.games.dates import iso_date
from zv.store.games.duplicates import find_copy, free_key, stored_game
from zv.store.games.history import keep_game
from zv.store.games.outcome import Outcome, outcome_of, result_line, starters
from zv.store.games.paper import PaperGame, StoredGame
from zv.store.ranking.accounts import add_account, delete_account, unused_accounts
from zv.store.ranking.counted import CountedGame, counted_game, counted_games
from zv.store.ranking.ladders import note_correction
from zv.store.ranking.results import enter_game, goes_further
from zv.store.spreadsheets.reading import Reading
from zv.words.plain import check_distinct, clean_name, name_key, plain

_GAMES_AT_ONCE = 20
_ENTERED = ("new", "longer", "corrects")
_ANSWERED: dict[ImportAnswer | None, ImportVerdict] = {"replace": "corrects", "add": "new", "leave_out": "left_out"}


class GameFile(Struct, frozen=True):
    path: str
    games: Sequence[StoredGame]
    """One record, or games on paper."""
    sheet: Reading | None = None
    replaces: str | None = None
    """The id of a game of which this file's only game is known to be a later version."""


class FileImport:
    def __init__(
        self,
        db: Database,
        file: GameFile,
        answers: Mapping[str, ImportAnswer],
        if_alike: ImportAnswer | None,
        *,
        ranked: bool,
    ) -> None:
        self._db = db
        self._file = file
        self._answers = answers
        self._if_alike = if_alike
        self._ranked = ranked
        self._source = plain(PurePath(file.path).name) or "?"
        self._report = FileReport(file.path, is_sheet=file.sheet is not None)
        self._book = NameBook(db)
        self._seats: list[list[str | None]] = []
        """For each game, by seat: the name that the result goes to, or None for a bot."""
        self._likely: dict[str, str | None] = {}
        """The names without an account, each with the name that it may mean."""
        self._meant: dict[str, str] = {}
        """By its key: the name that a person said that such a name means."""
        self._matches = [GameMatch("new")] * len(file.games)

    def run(self, log: ChangeLog, now: int, *, may_ask: bool) -> FileReport:
        """Import the file. Unless someone may still be asked, a doubt refuses it."""
        try:
            with located(file=self._file.path):
                self._decide()
        except Refusal as refusal:
            return FileReport(self._file.path, refusal=refusal)
        if not may_ask and any(question.is_doubt for question in self._report.questions):
            return FileReport(self._file.path, questions=self._report.questions)
        log.file = self._source
        with transaction(self._db):
            self._add_accounts(log)
        store = partial(self._store, log, now, _positions(self._file.games))
        in_batches(self._db, range(len(self._file.games)), _GAMES_AT_ONCE, store)
        with transaction(self._db):
            self._drop_accounts(log)
        return self._report

    def _decide(self) -> None:
        if sheet := self._file.sheet:
            self._report.passed_over += sheet.passed_over
            for doubt in sheet.doubts:
                if self._ask(doubt.key, "numbers", Refusal(doubt.cause.code, **doubt.cause.details)) == "leave_out":
                    self._report.passed_over.append(doubt.cause)
        if self._ranked:
            self._read_names()
            self._matches = [self._settled(index, match) for index, match in enumerate(self._match())]
            self._note_names()
            self._note_missing_dates()

    def _ask(self, key: str, kind: QuestionKind, cause: Refusal) -> ImportAnswer | None:
        """Return the answer to a question, or else add it to the report. A name means the same in every file."""
        key = key if kind == "name" else f"{self._file.path}\n{key}"
        answer = self._answers.get(key, self._if_alike if kind in ("game", "played_game") else None)
        if answer and answer not in ANSWERS[kind]:
            answer = "leave_out"  # a sheet never takes the place of a game that was played in zv
        if answer is None:
            cause.details |= {} if kind == "name" else {"file": self._file.path}
            self._report.questions.append(ImportQuestion(key, kind, cause))
        return answer

    def _place(self, index: int) -> dict[str, Detail]:
        sheet = self._file.sheet
        return {"row": sheet.games[index].row, "tab": sheet.games[index].tab} if sheet else {}

    def _today(self, name: str) -> str:
        return self._book.today(self._meant.get(name_key(name), name))

    def _read_names(self) -> None:
        """Find the names that have no account. The likely match of one is never someone whom it played against."""
        for game in self._file.games:
            self._seats.append([None if name is None else clean_name(name) for name in starters(game)])
        tables = [[name for name in names if name] for names in self._seats]
        spelling = {name_key(name): name for names in reversed(tables) for name in names}
        known = self._book.members
        for key, _ in Counter(name_key(name) for names in tables for name in names).most_common():
            if self._book.account(name := spelling[key]) is None:
                opponents = {name_key(self._today(one)) for names in tables if name in names for one in names}
                likely = self._likely[name] = likely_match(
                    name, (one for one in known if name_key(one) not in opponents)
                )
                if likely and self._answers.get(key) == "same":
                    self._meant[key] = likely
                else:
                    known.append(name)
        for index, names in enumerate(tables):
            with located(**self._place(index)):
                check_distinct(names)
                check_one_seat_each([self._today(name) for name in names])

    def _match(self) -> list[GameMatch]:
        db, games = self._db, self._file.games
        if games and isinstance(games[0], Record):
            return [self._match_record(games[0])]
        replaced = list(counted_games(db, "id = ? AND NOT removed", self._file.replaces))
        for earlier in (one for one in replaced if one.outcome.paper):
            return [GameMatch("known" if stored_game(db, "games", earlier.id) == games[0] else "corrects", earlier)]
        on_paper = [game for game in games if isinstance(game, PaperGame)]
        matcher = SheetMatcher(db, on_paper, self._source, cache(lambda name: name_key(self._today(name))))
        for game in matcher.missing:
            self._report.notes.append(Refusal("game_gone", result=self._result_of(game), id=game.id[:SHORT_ID]))
        return matcher.matches

    def _match_record(self, record: Record) -> GameMatch:
        record = ranked_part(record)
        if not record.rounds:
            return GameMatch("practice")
        if not (copy := find_copy(self._db, "games", record)):
            return GameMatch("new")
        earlier = counted_game(self._db, copy.key)
        if earlier.removed:
            return GameMatch("removed", earlier)
        return GameMatch("longer" if goes_further(outcome_of(record), earlier.outcome) else "known", earlier)

    def _settled(self, index: int, match: GameMatch) -> GameMatch:
        game = self._file.games[index]
        if match.verdict != "alike" or not match.earlier or not isinstance(game, PaperGame):
            return match
        result, earlier = result_line(game.players, game.totals), self._result_of(match.earlier, game)
        cause = Refusal(
            "game_alike", result=result, earlier=earlier, id=match.earlier.id[:SHORT_ID], **self._place(index)
        )
        kind: QuestionKind = "game" if match.earlier.outcome.paper else "played_game"
        verdict = _ANSWERED.get(self._ask(f"{match.earlier.id} {result}", kind, cause), "alike")
        return GameMatch(verdict, None if verdict == "new" else match.earlier)

    def _result_of(self, game: CountedGame, beside: StoredGame | None = None) -> str:
        """Describe a game of the ranking, with its day unless that is the day of the game `beside` it."""
        result = result_line(game.names(self._book.names), game.outcome.totals)
        day = iso_date(game.played)[:10]
        return result if beside and beside.date in (None, day) else f"{day}: {result}"

    def _differing_result(self, game: StoredGame, outcome: Outcome, match: GameMatch) -> str:
        """Describe the matched game if it differs. A known one does once the operator has corrected it."""
        if not match.earlier or not isinstance(game, PaperGame) or match.verdict not in ("corrects", "alike", "known"):
            return ""
        result = self._result_of(match.earlier, game)
        as_written = result_line([*map(self._today, game.players)], outcome.totals)
        is_same = sorted(name_key(result).split(", ")) == sorted(name_key(as_written).split(", "))
        return "" if is_same and match.verdict == "known" else result

    def _note_names(self) -> None:
        """Report the names in the games that go in: those that are new, and those that count for another."""
        entered = (names for names, match in zip(self._seats, self._matches, strict=True) if match.verdict in _ENTERED)
        used = {name_key(name): name for names in entered for name in names if name}
        needed = used.keys() | {name_key(meant) for key, meant in self._meant.items() if key in used}
        self._likely = {name: likely for name, likely in self._likely.items() if name_key(name) in needed}
        for name, likely in self._likely.items():
            answer = likely and self._ask(name_key(name), "name", Refusal("name_alike", name=name, other=likely))
            if answer != "same":
                self._report.new_names[name] = None if answer else likely
        for key, name in used.items():
            if name_key(self._today(name)) != key:
                self._report.notes.append(Refusal("counts_as", name=name, other=self._today(name)))

    def _note_missing_dates(self) -> None:
        """Where other games have a date, an empty cell may have been meant as "the same"."""
        games = list(zip(self._file.games, self._matches, strict=True))
        undated = sum(not game.date and match.verdict == "new" for game, match in games)
        if undated and any(game.date for game, _ in games):
            self._report.notes.append(Refusal("games_undated", count=undated))

    def _add_accounts(self, log: ChangeLog) -> None:
        """A name that means another gets an account that is merged at once, so that it can be split off again."""
        for name in self._likely:
            log.added("accounts", add_account(self._db, name, None).id)
            if meant := self._meant.get(name_key(name)):
                merge_accounts(self._db, name, meant)
        self._book = NameBook(self._db)

    def _drop_accounts(self, log: ChangeLog) -> None:
        """Delete the locked accounts that only a corrected game had, such as that of a misspelt name."""
        replaced = (match.earlier for match in self._matches if match.verdict == "corrects")
        for account in unused_accounts(self._db, (one for game in replaced if game for one in game.accounts)):
            with log.watching("accounts", account.id, "name, key"):
                delete_account(self._db, account.id)

    def _store(self, log: ChangeLog, now: int, positions: list[int], indexes: Sequence[int]) -> None:
        has_news = any(match.verdict in _ENTERED for match in self._matches)
        for index in indexes:
            game, match = self._file.games[index], self._matches[index]
            is_kept = self._keep_in_history(log, game, match)
            if self._ranked and match.verdict in _ENTERED:
                self._count(log, index, now, positions[index])
            elif match.earlier and match.verdict in ("known", "removed"):
                self._report.game_id = match.earlier.id
                if has_news and match.earlier.outcome.paper:
                    self._move(log, match.earlier.id, positions[index])
            outcome = outcome_of(game)
            verdict = match.verdict if self._ranked or is_kept else "known"
            shown = ImportedGame(
                date=game.date,
                players=outcome.names,
                totals=outcome.totals,
                rounds=outcome.rounds,
                verdict=verdict,
                earlier=self._differing_result(game, outcome, match),
                new_in_history=is_kept,
            )
            self._report.games.append(shown)

    def _keep_in_history(self, log: ChangeLog, game: StoredGame, match: GameMatch) -> bool:
        """The history has a paper game as the ranking has it, so a correction takes the place of the earlier one."""
        db = self._db
        if match.verdict in ("alike", "left_out"):
            return False
        if match.earlier and isinstance(game, PaperGame):
            stored = stored_game(db, "games", match.earlier.id)
            if match.verdict not in _ENTERED:
                game = stored
            elif copy := find_copy(db, "history", stored):
                with log.watching("history", copy.key):
                    forget_in_history(db, stored)
        copy = find_copy(db, "history", game)
        with log.watching("history", copy.key if copy else free_key(db, "history", game)):
            return keep_game(db, game, None)

    def _count(self, log: ChangeLog, index: int, now: int, position: int) -> None:
        db, game, earlier = self._db, self._file.games[index], self._matches[index].earlier
        game = ranked_part(game) if isinstance(game, Record) else game
        accounts = [self._book.account(name) if name else None for name in self._seats[index]]
        id = self._report.game_id = earlier.id if earlier else free_key(db, "games", game)
        with log.watching("games", id):
            enter_game(
                db, game, outcome_of(game), accounts, earlier, source=self._source, position=position, played=now
            )
        note_correction(db)

    def _move(self, log: ChangeLog, id: str, position: int) -> None:
        """Give a known game its place on this sheet, so that it is rated in order with the new games of its day."""
        with log.watching("games", id, "source, position"):
            self._db.execute("UPDATE games SET source = ?, position = ? WHERE id = ?", (self._source, position, id))


def _positions(games: Sequence[StoredGame]) -> list[int]:
    """Number the games of each date from 0."""
    seen: Counter[str | None] = Counter()
    positions = []
    for game in games:
        positions.append(seen[game.date])
        seen[game.date] += 1
    return positions
