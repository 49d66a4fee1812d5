"""An import in words, for the club's pages and for the commands."""

from zv.store.club.matching import ImportVerdict
from zv.store.club.report import FileReport, ImportAnswer, ImportedGame, ImportQuestion, ImportReport
from zv.store.club.undo import PastImport
from zv.words.language import N_, _, ngettext
from zv.words.refusals import explain

_VERDICTS: dict[ImportVerdict, str] = {
    "new": N_("new"),
    "known": N_("there already"),
    "removed": N_("stays removed"),
    "longer": N_("more rounds"),
    "corrects": N_("correction"),
    "alike": N_("doubtful"),
    "practice": N_("practice"),
    "left_out": N_("left out"),
}
_EARLIER: dict[ImportVerdict, str] = {
    "corrects": N_("in place of {result}"),
    "alike": N_("much like {result}"),
    "known": N_("counts as {result}"),
}
_ANSWERS: dict[ImportAnswer, str] = {
    "leave_out": N_("Leave it out"),
    "count": N_("Count it: these are scores"),
    "replace": N_("It is a correction: replace the earlier game"),
    "add": N_("It is another game: count both"),
    "new": N_("Someone else: make an account for {name}"),
    "same": N_("The same person: count it for {other}"),
}


def verdict(kind: ImportVerdict) -> str:
    return _(_VERDICTS[kind])


def earlier_game(game: ImportedGame) -> str:
    return _(_EARLIER[game.verdict]).format(result=game.earlier) if game.earlier else ""


def answer(question: ImportQuestion, chosen: ImportAnswer) -> str:
    return _(_ANSWERS[chosen]).format_map(question.cause.details)


def new_names(report: ImportReport, most: int | None = None) -> str:
    """List the names that get an account. Those that may be misspelt come first."""
    like = _("{name} (like {other})")
    in_order = sorted(report.new_names.items(), key=lambda pair: (not pair[1], pair[0].casefold()))
    names = [like.format(name=name, other=other) if other else name for name, other in in_order]
    return ", ".join(names if most is None or len(names) <= most else [*names[:most], f"+{len(names) - most}"])


def remarks(file: FileReport) -> list[str]:
    passed_over = [_("Passed over: {what}").format(what=explain(one)) for one in file.passed_over]
    return passed_over + [explain(note) for note in file.notes]


def imported(report: ImportReport) -> str:
    """Say what an import has done. If a file was refused after all, because the ranking changed meanwhile, say that."""
    if late := [question.cause for question in report.questions if question.is_doubt]:
        return _("Not imported: {cause}").format(cause=explain(late[0]))
    words = ngettext("{count} game now counts.", "{count} games now count.", report.counted)
    return words.format(count=report.counted) if report.counted else _("That game counted already.")


def past_import(past: PastImport) -> str:
    """Say what an import did, as in `club.csv: 3 games added, 1 replaced`."""
    count = past.added if past.added or past.replaced else past.in_history
    parts = [ngettext("{count} game added", "{count} games added", count).format(count=count)]
    if past.replaced:
        parts.append(_("{count} replaced").format(count=past.replaced))
    files = ", ".join(past.files[:3]) + (", …" if past.files[3:] else "")
    return f"{files}: {', '.join(parts)}"
