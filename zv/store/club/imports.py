"""Importing games that were played elsewhere. Only the operator does this: a record proves nothing.

A preview is the same import, made on a copy of the database. So it cannot differ from what then happens.
"""

import glob
import os
import time
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from zv.game.refusal import Refusal
from zv.store.club.corrections import correcting
from zv.store.club.file_import import FileImport, GameFile
from zv.store.club.members import NameBook
from zv.store.club.pads import HandedPad, handed_pads
from zv.store.club.report import FileReport, ImportAnswer, ImportReport
from zv.store.club.undo import ChangeLog
from zv.store.db.database import Database, transaction, trial_copy
from zv.store.disk.files import read_at_most
from zv.store.games.dates import check_date
from zv.store.games.duplicates import add_missing_hashes
from zv.store.games.record_files import load_record
from zv.store.spreadsheets.parse import read_spreadsheet
from zv.store.spreadsheets.read import SUFFIXES, is_spreadsheet

GAME_SUFFIXES = (".json", *SUFFIXES)


class Importer:
    """One import, from its first preview to its end. Each file is read once, so what goes in is what was shown."""

    def __init__(
        self,
        folder: Path,
        files: Sequence[Path | GameFile],
        *,
        ranked: bool,
        bonus: int = 5,
        encoding: str | None = None,
    ) -> None:
        self._folder = folder
        self._files = files
        self._ranked = ranked
        self._bonus = bonus
        self._encoding = encoding
        self.answers: dict[str, ImportAnswer] = {}
        """By a question's key."""
        self.if_alike: ImportAnswer | None = None
        """The answer for every game that is like an earlier one."""
        self._read: dict[tuple[Path, frozenset[str]], GameFile | Refusal] = {}

    def preview(self) -> ImportReport:
        """Tell what the import would do, and what it has to ask. What is doubtful is left out meanwhile."""
        with trial_copy(self._folder) as db:
            return self._import(db, may_ask=True)

    def carry_out(self) -> ImportReport:
        """Import the files. One that is refused, or has a doubt without an answer, holds up no other."""
        with correcting(self._folder) as db:
            return self._import(db, may_ask=False)

    def _import(self, db: Database, *, may_ask: bool) -> ImportReport:
        add_missing_hashes(db, "history")
        if self._ranked:
            add_missing_hashes(db, "games")
        report = ImportReport(self._ranked)
        log = ChangeLog(db)
        members = NameBook(db).members
        now = int(time.time())
        for given in self._files:
            file = given if isinstance(given, GameFile) else self._game_file(given, members)
            if isinstance(file, Refusal):
                report.files.append(FileReport(str(given), refusal=file))
                continue
            job = FileImport(db, file, self.answers, self.if_alike, ranked=self._ranked)
            report.files.append(job.run(log, now, may_ask=may_ask))
            self._after(db, log, report.files[-1])
        return report

    def _after(self, db: Database, log: ChangeLog, report: FileReport) -> None:
        """What else belongs to the import of a file."""

    def _game_file(self, path: Path, members: Collection[str]) -> GameFile | Refusal:
        prefix = f"{path}\n"
        counted = [key for key, answer in self.answers.items() if answer == "count" and key.startswith(prefix)]
        key = path, frozenset(key.removeprefix(prefix) for key in counted)
        if key not in self._read:
            try:
                self._read[key] = self._read_file(path, members, key[1])
            except Refusal as refusal:
                if refusal.code != "cannot_read":
                    refusal.details["file"] = str(path)
                self._read[key] = refusal
        return self._read[key]

    def _read_file(self, path: Path, members: Collection[str], counted: Collection[str]) -> GameFile:
        if os.path.isdir(path):  # noqa: PTH112
            raise Refusal("no_game_files", kinds=", ".join(GAME_SUFFIXES))
        if is_spreadsheet(path, read_at_most(path, 64)):
            sheet = read_spreadsheet(path, bonus=self._bonus, encoding=self._encoding, members=members, counted=counted)
            return GameFile(str(path), [one.game for one in sheet.games], sheet)
        record = load_record(path, self._encoding)
        if not record.rounds:
            raise Refusal("no_rounds")
        check_date(record.date)
        return GameFile(str(path), [record])


class PadImporter(Importer):
    """Accepting a pad is an import, with its preview, its questions and its undo."""

    def __init__(self, folder: Path, handed: HandedPad) -> None:
        self._pad = handed.pad
        file = GameFile(self._pad.file_name, [self._pad.game()], replaces=handed.game)
        super().__init__(folder, [file], ranked=True)

    def _after(self, db: Database, log: ChangeLog, report: FileReport) -> None:
        """A version that was handed in since this one was shown goes on waiting."""
        if report.game_id:
            with transaction(db), log.watching("pads", self._pad.id, "state, game"):
                is_latest = [one.pad for one in handed_pads(db, "id = ?", self._pad.id)] == [self._pad]
                row = "accepted" if is_latest else "waiting", report.game_id, self._pad.id
                db.execute("UPDATE pads SET state = ?, game = ? WHERE id = ?", row)


def files_in(given: Iterable[Path]) -> list[Path]:
    """List the files to import, for files, folders and the patterns that a Windows shell leaves as they are."""
    return [path for one in given for path in _expand(one)]


def is_game_file(path: Path) -> bool:
    """Tell by its name whether a file may hold games. Excel's lock files and hidden files do not."""
    return path.suffix.lower() in GAME_SUFFIXES and not path.name.startswith(("~$", "."))


def _expand(given: Path) -> list[Path]:
    """Unlike `Path`, `os.path` never raises on a bad path."""
    if os.path.isfile(given):  # noqa: PTH113
        return [given]
    if os.path.isdir(given):  # noqa: PTH112
        found = list(filter(is_game_file, map(Path, glob.glob(glob.escape(str(given)) + "/*"))))  # noqa: PTH207
    else:
        found = list(map(Path, glob.glob(str(given))))  # noqa: PTH207
    return sorted(found) or [given]
