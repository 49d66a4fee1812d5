"""An import on screen: its preview, its questions, and the go-ahead."""

import asyncio
from collections.abc import Iterator
from pathlib import Path, PurePath

from zv.controller.club import wording
from zv.controller.core.dialogs import Choice
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display import display as d
from zv.controller.display.score_grids import places_grid, podium_panel
from zv.controller.text.lines import Line, LineKind
from zv.game.refusal import Refusal
from zv.store.club.imports import Importer, files_in
from zv.store.club.matching import ImportVerdict
from zv.store.club.report import ANSWERS, ImportedGame, ImportReport
from zv.store.games.outcome import result_line
from zv.store.spreadsheets.read import ENCODINGS
from zv.words.dates import short_date
from zv.words.language import _, ngettext
from zv.words.plain import plain
from zv.words.refusals import explain

_REMARKS_SHOWN = 4
_NAMES_SHOWN = 16
_GAMES_SHOWN = 500
_KINDS: dict[ImportVerdict, LineKind] = {"new": "good", "longer": "news", "corrects": "news", "alike": "warning"}
_BONUSES = range(21)


def _explain_briefly(refusal: Refusal, *, several_files: bool) -> str:
    """The page's title names the file or the folder, so a place need not repeat that."""
    file = refusal.details.get("file")
    return explain(
        Refusal(
            refusal.code, **refusal.details | {"file": PurePath(str(file)).name if file and several_files else None}
        )
    )


class ImportPreview(Page[ImportReport]):
    """Shows what an import would do, and closes with what it did."""

    report: ImportReport

    def __init__(self, user: User, title: str, importer: Importer) -> None:
        super().__init__(user)
        self.title = title
        self.importer = importer

    async def visit(self) -> ImportReport | None:
        await self.look()
        return await self.user.open(self)

    async def look(self) -> None:
        self.report = await asyncio.to_thread(self.importer.preview)

    def listing(self) -> d.Block:
        rows = []
        for number, game in enumerate(self._games()):
            result = result_line(game.players, game.totals)
            verdict = Line(wording.verdict(game.verdict), _KINDS.get(game.verdict, "quiet"))
            rows.append(d.Row(d.cells(short_date(game.date), verdict, result), str(number)))
        day, verdicts = (d.Column(title, numeric=False) for title in (_("date"), ""))
        return d.Grid((day, verdicts, d.Column(_("totals"), numeric=False, spare=1)), tuple(rows), long=True)

    def preview(self, key: str) -> tuple[d.Panel, ...]:
        game = self._games()[int(key)]
        verdict = d.text(", ".join(filter(None, (wording.verdict(game.verdict), wording.earlier_game(game)))))
        title = _("The game of {date}").format(date=short_date(game.date))
        return d.Panel(title, (places_grid(game.players, game.totals), verdict)), podium_panel(
            game.players, game.totals
        )

    def _games(self) -> list[ImportedGame]:
        """The games that are there already come last."""
        return sorted(self.report.games, key=lambda game: game.is_unchanged)[:_GAMES_SHOWN]

    def go_ahead_label(self) -> str:
        count = self.report.counted
        return ngettext("import {count} game", "import {count} games", count).format(count=count) if count else ""

    def tools(self) -> Iterator[d.Action]:
        return iter(())

    def show(self) -> d.Display:
        remarks = self._remarks()
        actions = list(self.tools())
        if questions := len(self.report.questions):
            label = ngettext("answer {count} question", "answer {count} questions", questions).format(count=questions)
            actions.append(d.main_action(label, self._ask))
        elif label := self.go_ahead_label():
            actions.append(d.main_action(label, self._carry_out, guarded=True))
        if self.importer.answers:
            actions.append(d.Action("again", _("answer again"), self._ask_again, "tool", keys="a", rank=1))
        if (hidden := len(remarks) - _REMARKS_SHOWN) > 1:
            more = _("And {count} more remarks.").format(count=hidden)
            remarks = [*remarks[:_REMARKS_SHOWN], Line(more, "quiet")]
            actions.append(d.Action("remarks", _("all remarks"), self._show_remarks, "tool", keys="m"))
        told = d.Text((Line(self.summary(), "strong"), *remarks))
        head, body = ((told,), self.listing()) if self.report.games else ((), told)
        return d.Display(
            where="page", title=self.title, head=head, body=(body,), actions=tuple(actions), moment=str(questions)
        )

    def summary(self) -> str:
        tally = ", ".join(f"{count} × {wording.verdict(kind)}" for kind, count in self.report.verdicts.most_common())
        return (
            _("Nothing is changed yet. Games read: {tally}.").format(tally=tally)
            if tally
            else _("No game can be read.")
        )

    def _remarks(self) -> list[Line]:
        """List what is refused, doubtful, new and passed over: the most important first."""
        files = self.report.files
        several = len(files) > 1
        lines = [
            Line(_explain_briefly(file.refusal, several_files=several), "warning") for file in files if file.refusal
        ]
        doubts = (question.cause for question in self.report.questions if question.is_doubt)
        lines += [Line(_explain_briefly(cause, several_files=several), "warning") for cause in doubts]
        if self.report.new_names:
            lines.append(
                Line(_("New names: {names}.").format(names=wording.new_names(self.report, _NAMES_SHOWN)), "news")
            )
        for file in files:
            name = f"{plain(PurePath(file.file).name)}: " if several else ""
            lines += [Line(name + remark, "quiet") for remark in wording.remarks(file)]
        return lines

    async def _show_remarks(self) -> None:
        await self.user.open(_Remarks(self.user, self.title, self._remarks()))

    async def _ask(self) -> None:
        while self.report.questions:
            question = self.report.questions[0]
            answers = [(wording.answer(question, answer), answer) for answer in ANSWERS[question.kind]]
            words = _explain_briefly(question.cause, several_files=len(self.report.files) > 1)
            if not (answer := await self.user.open(Choice(self.user, self.title, words, answers))):
                return
            self.importer.answers[question.key] = answer
            await self.look()

    async def _ask_again(self) -> None:
        self.importer.answers.clear()
        await self.look()
        await self._ask()

    async def _carry_out(self) -> None:
        self.say(_("One moment…"), "quiet", stays=True)
        self.close(await asyncio.to_thread(self.importer.carry_out))


class FilePreview(ImportPreview):
    """The preview of a file or a folder, which can be read again in another way, or once it has been mended."""

    def __init__(self, user: User, path: Path) -> None:
        self._path = path
        self._encoding = ""
        self._bonus = 5
        super().__init__(user, _("Import {file}").format(file=plain(path.name or str(path))), self._new_importer(user))

    def tools(self) -> Iterator[d.Action]:
        encodings = {"": _("detected")} | {name: name for name in ENCODINGS}
        yield d.selector(
            "encoding", _("Encoding"), self._set_encoding, encodings, self._encoding, group="tool", keys="e"
        )
        if any(game.rounds for file in self.report.files if file.is_sheet for game in file.games):
            yield d.selector("bonus", _("Exact bid"), self._set_bonus, _BONUSES, self._bonus, group="tool", keys="b")
        yield d.Action("reread", _("read again"), self._read_again, "tool", keys="r", rank=2)

    def _new_importer(self, user: User) -> Importer:
        files = files_in([self._path])
        return Importer(user.folder, files, ranked=True, bonus=self._bonus, encoding=self._encoding or None)

    async def _set_encoding(self, name: str) -> None:
        self._encoding = name
        await self._read_again()

    async def _set_bonus(self, bonus: int) -> None:
        self._bonus = bonus
        await self._read_again()

    async def _read_again(self) -> None:
        self.importer = self._new_importer(self.user)
        await self.look()


class _Remarks(Page[None]):
    def __init__(self, user: User, title: str, lines: list[Line]) -> None:
        super().__init__(user)
        self._display = d.Display(where="page", title=title, body=(d.Text(tuple(lines)),))

    def show(self) -> d.Display:
        return self._display
