"""An import on the command line: its preview, its questions and its report. Accepting a pad is one too."""

import argparse
import sys

from zv.cli.columns import columns
from zv.controller.club import wording
from zv.store.club.imports import Importer
from zv.store.club.report import ANSWERS, FileReport, ImportQuestion, ImportReport
from zv.store.games.outcome import result_line
from zv.tui.terminal import is_terminal
from zv.words.dates import short_date
from zv.words.plain import plain
from zv.words.refusals import explain

_MOST_KNOWN_LISTED = 10
_ADVICE = {
    "numbers": "Mend the sheet, or import it at a terminal to be asked.",
    "game": "Give --replace if it is a correction, or --add if it is another game.",
    "played_game": "That one was played in zv. Give --add if this is another game, or --replace to leave this one out.",
}


def run_import(importer: Importer, args: argparse.Namespace, *, dry_run: bool = False) -> int:
    """A person at a terminal is shown the import and asked first. A script gets the counts first, and then the rest."""
    importer.if_alike = args.if_alike
    if dry_run:
        report = importer.preview()
        _print_preview(report)
        print("This was a dry run: nothing is changed.")
        return _complain(report)
    is_asked = not args.yes and is_terminal(sys.stdin) and is_terminal(sys.stdout)
    if is_asked and not _agrees(importer):
        print("Nothing is imported.")
        return 1
    report = importer.carry_out()
    _print_counts(report)
    if not is_asked:
        for file in report.files:
            if file.is_sheet and (wording.remarks(file) or not all(game.is_unchanged for game in file.games)):
                _print_file(file)
    return _complain(report)


def _agrees(importer: Importer) -> bool:
    """Show the import, have its questions answered, and ask whether to go ahead."""
    report = importer.preview()
    _print_preview(report)
    if report.questions:
        while report.questions:
            if not _ask(importer, report.questions[0]):
                return False
            report = importer.preview()
        print()
        _print_preview(report)
    _complain(report)
    return bool(report.games) and _read("Import this? [y/N] ") in ("y", "yes", "j", "ja")


def _ask(importer: Importer, question: ImportQuestion) -> bool:
    answers = {str(number): answer for number, answer in enumerate(ANSWERS[question.kind], 1)}
    print(f"\n{explain(question.cause)}")
    for number, answer in answers.items():
        print(f"  {number}  {wording.answer(question, answer)}")
    while (typed := _read(f"Choose 1 to {len(answers)}, or q to stop: ")) not in answers:
        if typed in (None, "q"):
            return False
    importer.answers[question.key] = answers[typed]
    return True


def _read(prompt: str) -> str | None:
    try:
        return input(prompt).strip().lower()
    except (EOFError, UnicodeError):
        return None


def _print_preview(report: ImportReport) -> None:
    for file in report.files:
        _print_file(file)
    print()
    _print_counts(report, is_preview=True)


def _print_file(file: FileReport) -> None:
    if not file.games:
        return
    known = sum(game.is_unchanged for game in file.games)
    listed = [game for game in file.games if not game.is_unchanged or known <= _MOST_KNOWN_LISTED]
    lines = [
        [
            short_date(game.date),
            result_line(game.players, game.totals),
            wording.verdict(game.verdict),
            wording.earlier_game(game),
        ]
        for game in listed
    ]
    print(plain(file.file))
    for line in columns(lines, left=range(4)).splitlines():
        print(f"  {line}")
    if known > _MOST_KNOWN_LISTED:
        print(f"  {known} games are there already.")
    for remark in wording.remarks(file):
        print(f"  {remark}")


def _print_counts(report: ImportReport, *, is_preview: bool = False) -> None:
    verdicts = report.verdicts
    known = len(report.games) - report.new_in_history - verdicts["alike"] - verdicts["left_out"]
    print(f"History: {report.new_in_history} {'to add' if is_preview else 'added'}, {known} there already.")
    if report.ranked:
        others = {
            "left out as practice": verdicts["practice"],
            "left out": verdicts["left_out"],
            "doubtful": verdicts["alike"],
            "left removed": verdicts["removed"],
        }
        rest = "".join(f", {count} {words}" for words, count in others.items() if count)
        corrected = f" Corrections among those: {verdicts['corrects']}." if verdicts["corrects"] else ""
        counted = f"{report.counted} {'to count' if is_preview else 'counted'}"
        print(f"Ranking: {counted}, {verdicts['known']} there already{rest}.{corrected}")
    if report.new_names:
        advice = "" if is_preview else " Each is locked until you run: zv accounts --set-password NAME"
        print(f"New accounts: {wording.new_names(report)}.{advice}")
    if any(report.new_names.values()) and not is_preview:
        print("If one is a member under another name: zv accounts --merge FROM INTO")


def _complain(report: ImportReport) -> int:
    """Name what is refused or doubtful, and return the exit status."""
    complaints = [explain(file.refusal) for file in report.files if file.refusal]
    complaints += [f"{explain(one.cause)} {_ADVICE[one.kind]}" for one in report.questions if one.is_doubt]
    sys.stdout.flush()
    for complaint in complaints:
        print(f"zv: {complaint}", file=sys.stderr)
    return 1 if complaints else 0
