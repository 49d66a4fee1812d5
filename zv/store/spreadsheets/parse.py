"""Finding the games in a spreadsheet, which has a row for each round or for each game.

Every cell with a number ends up in a game, in what was passed over, or in a doubt.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from datetime import timedelta
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from zv.game.refusal import Detail, Refusal, located
from zv.game.rules import MOST_ROUNDS, PLAYERS, Rules
from zv.store.games.dates import check_date, local_day
from zv.store.games.duplicates import first_round_hash
from zv.store.games.paper import PaperGame, PaperRound
from zv.store.spreadsheets.cells import CellRow, SheetTab, column_letter, has_figure, is_blank, is_broken, whole_number
from zv.store.spreadsheets.columns import Exclusion, judge_columns, with_dates
from zv.store.spreadsheets.headings import ColumnKind, ColumnLayout, PlayerColumns, SheetSection, find_sections, kind_of
from zv.store.spreadsheets.read import load_tabs
from zv.store.spreadsheets.reading import Doubt, ReadGame, Reading
from zv.store.spreadsheets.rows import judge_rows, surely_games
from zv.store.spreadsheets.tables import find_standings, judge_layout
from zv.words.plain import check_distinct, clean_name, name_key

MOST_POINTS = 180
"""The most points in one round: 18 blessed tricks of 10."""


class _ScoreRow(Struct, frozen=True):
    row: int
    names: tuple[str, ...]
    bids: tuple[int, ...]
    points: tuple[int, ...]
    date: str | None
    game: str
    round: int | None
    rules: Rules
    may_skip: bool = False
    """Whether its round need not have the next number, because of a doubtful row."""


class _ReadOptions(Struct, frozen=True):
    bonus: int
    members: set[str]
    """The keys of their names."""
    counted: Collection[str]
    check_name: Callable[[str], None]


def read_spreadsheet(
    path: Path, *, bonus: int, encoding: str | None = None, members: Collection[str] = (), counted: Collection[str] = ()
) -> Reading:
    """Read a file's games. `members` are the names of the club's accounts, and `counted` the keys of settled doubts.

    There is at least one game, unless there are doubts.
    """
    tabs, decoded = load_tabs(path, encoding)
    options = _ReadOptions(bonus, {name_key(name) for name in members}, counted, decoded.check_name)
    reading = Reading([], [], [])
    readers = {}
    for tab in tabs:
        name = tab.name if len(tabs) > 1 else None
        readers[name] = _TabReader(tab, name, options, reading)
        with located(tab=name):
            readers[name].read()
    tables = [table for reader in readers.values() for table in reader.tables]
    standings = {id(one) for one, why in find_standings(tables) if readers[one.tab].leaves_out(why, row=one.row)}
    reading.games.extend(found for table in tables for found in table if id(found) not in standings)
    if not reading.games and not reading.doubts:
        raise Refusal("not_a_sheet")
    seen: Counter[str] = Counter()
    for place, found in enumerate(reading.games):
        likeness = first_round_hash(found.game)
        reading.games[place] = replace(found, game=replace(found.game, twin=seen[likeness]))
        seen[likeness] += 1
    return reading


class _TabReader:
    """Finds the games of one tab, and adds to a reading what it leaves out."""

    def __init__(self, tab: SheetTab, name: str | None, options: _ReadOptions, reading: Reading) -> None:
        self._tab, self._name, self._options, self._reading = tab, name, options, reading
        self._unexplained = {number for number, row in tab.rows.items() if any(map(has_figure, row.values()))}
        """The rows with a number that have been neither used nor reported."""
        self.tables: list[list[ReadGame]] = []
        """The games under each row of headings."""
        self._reported: set[tuple[str, Detail, Detail]] = set()

    def read(self) -> None:
        sections = find_sections(self._tab, self._options.members)
        if not sections and (self._tab.is_hidden or self._unexplained):
            code = "tab_hidden" if self._tab.is_hidden else "tab_without_games"
            self._reading.passed_over.append(Refusal(code, tab=self._name))
            return
        for section in sections:
            self._read_section(section)
        for first in sorted(number for number in self._unexplained if number - 1 not in self._unexplained):
            last = first
            while last + 1 in self._unexplained:
                last += 1
            self.leaves_out(Exclusion("row_without_game"), row=first, last_row=last if last > first else None)

    def leaves_out(self, exclusion: Exclusion, *, row: int, **place: Detail) -> bool:
        """Report a row or a column, and tell whether it stays out: a person may have said to count it."""
        cause = Refusal(exclusion.code, tab=self._name, row=row, **place)
        if exclusion.is_doubt:
            key = f"{self._name or ''}!{place.get('letter', '')}{row}"
            self._reading.doubts.append(Doubt(key, cause))
            return key not in self._options.counted
        same_column = (exclusion.code, place.get("letter", row), place.get("heading"))
        if same_column not in self._reported:
            self._reported.add(same_column)
            self._reading.passed_over.append(cause)
        return True

    def _read_section(self, section: SheetSection) -> None:
        layout = with_dates(section.layout, list(section.body.values()))
        body = {number: row for number, row in self._unmerged(layout, section).items() if _has_scores(layout, row)}
        if not body:
            return
        self._unexplained.discard(section.row)
        above = filter(has_figure, self._tab.rows.get(section.row - 1, {}).values())
        if {*above} <= {player.name for player in layout.players}:
            self._unexplained.discard(section.row - 1)
        doubt = Exclusion("row_may_be_remark", is_doubt=True) if section.may_be_remark else None
        if (doubt := doubt or judge_layout(layout, body, self._options.members)) and self.leaves_out(
            doubt, row=section.row
        ):
            self._unexplained -= body.keys()
            return
        _refuse_crowd(layout, body)
        excluded = self._judge_columns(layout, body)
        left_out = self._leave_out_columns(section.row, layout, body, excluded)
        undecided = {column for column in left_out if excluded[column].is_doubt}
        chosen = replace(layout, players=[player for player in layout.players if player.columns[0] not in left_out])
        body = {number: row for number, row in body.items() if _has_scores(chosen, row)}
        self._unexplained -= body.keys()
        verdicts = judge_rows(layout, body, excluded)
        lines = []
        may_lack_round = False
        for number, row in body.items():
            if number in verdicts and self.leaves_out(verdicts[number], row=number):
                may_lack_round |= verdicts[number].is_doubt
                continue
            if undecided & row.keys() and len(_present(chosen, row)) < min(PLAYERS):
                continue  # It is no game without the doubtful column, and a refusal would keep that from being asked.
            with located(row=number):
                _check_headed(layout, row, excluded)
                line = self._read_line(chosen, number, row)
            lines.append(replace(line, may_skip=may_lack_round or number in verdicts))
        self._report_wrong_sums(layout, body, lines, excluded)
        self.tables.append([ReadGame(game, row, self._name) for game, row in _games_of(lines, layout.by_round)])

    def _report_wrong_sums(
        self, layout: ColumnLayout, body: dict[int, CellRow], lines: list[_ScoreRow], excluded: dict[int, Exclusion]
    ) -> None:
        """Name each row in which the sheet's own sum is off, since a score may be mistyped there."""
        for column, why in excluded.items():
            written = {line: whole_number(body[line.row].get(column, "")) for line in lines}
            wrong = {line: total for line, total in written.items() if total not in (None, sum(line.points))}
            is_total = kind_of(layout.headings.get(column, "")) == "sum"
            is_sum = why.code == "column_sum" or (is_total and 2 * len(wrong) < len(lines))
            for line, total in wrong.items() if is_sum and not layout.by_round else ():
                place: dict[str, Detail] = {"letter": column_letter(column), "heading": layout.headings.get(column)}
                cause = Refusal(
                    "sum_is_off", tab=self._name, row=line.row, written=total, sum=sum(line.points), **place
                )
                self._reading.passed_over.append(cause)

    def _judge_columns(self, layout: ColumnLayout, body: dict[int, CellRow]) -> dict[int, Exclusion]:
        """Judge the columns by the games. Which rows are games depends on the columns, so this may take two goes."""
        rows, members, hidden = list(body.values()), self._options.members, self._tab.hidden_columns
        sure = surely_games(layout, body)
        excluded = judge_columns(layout, rows, sure, members, hidden)
        if len(sure) < len(rows):
            summaries = judge_rows(layout, body, excluded)
            games = [row for number, row in body.items() if number not in summaries]
            if games and games != sure:
                return judge_columns(layout, rows, games, members, hidden)
        return excluded

    def _unmerged(self, layout: ColumnLayout, section: SheetSection) -> dict[int, CellRow]:
        """Give each row the date, the game and the bonus of a cell that is merged over several rows."""
        body = dict(section.body)
        for kind, column in layout.columns.items():
            for rows in self._tab.merged.get(column, ()) if kind != "round" else ():
                if rows.start in section.body and (text := self._tab.rows[rows.start].get(column)):
                    body |= {number: body[number] | {column: text} for number in rows if number in body}
        return body

    def _leave_out_columns(
        self, row: int, layout: ColumnLayout, body: dict[int, CellRow], excluded: dict[int, Exclusion]
    ) -> set[int]:
        names = {player.columns[0]: player.name for player in layout.players}
        left_out = set()
        for column, exclusion in sorted(excluded.items()):
            heading = names.get(column) or layout.headings.get(column)
            is_worth_telling = any(has_figure(cells.get(column, "")) for cells in body.values())
            if not is_worth_telling or self.leaves_out(
                exclusion, row=row, letter=column_letter(column), heading=heading
            ):
                left_out.add(column)
        return left_out

    def _read_line(self, layout: ColumnLayout, number: int, row: CellRow) -> _ScoreRow:
        def cell(kind: ColumnKind) -> str:
            return row.get(layout.columns[kind], "") if kind in layout.columns else ""

        def cells(player: PlayerColumns) -> list[str]:
            return [row.get(column, "") for column in player.columns]

        present = _present(layout, row)
        most = MOST_POINTS if layout.by_round else MOST_ROUNDS * MOST_POINTS
        figures = [[_score(text, player.name, most) for text in cells(player)] for player in present]
        names = tuple(self._player_name(player.name) for player in present)
        if len(names) not in PLAYERS:
            raise Refusal("sheet_players", players=len(names))
        check_distinct([name_key(name) for name in names])
        count = re.search(r"\d+", cell("round")[:20])
        bids, points = tuple(own[0] for own in figures), tuple(own[-1] for own in figures)
        rules = Rules(exact_bonus=_score(cell("bonus"), "bonus", most) if cell("bonus") else self._options.bonus)
        round = int(count[0]) if count else None
        return _ScoreRow(number, names, bids, points, self._date(cell("date")), cell("game"), round, rules)

    def _player_name(self, heading: str) -> str:
        if is_broken(heading):
            raise Refusal("sheet_broken_name", text=heading[:40])
        if name_key(heading) not in self._options.members:
            self._options.check_name(heading)
        return clean_name(heading)

    def _date(self, text: str) -> str | None:
        """Read a date, also from a cell that has lost its format and so holds a count of days."""
        if re.fullmatch(r"[2-9]\d{4}", text):
            text = (self._tab.day_zero + timedelta(int(text))).isoformat()
        check_date(text)
        return local_day(text)


def _has_scores(layout: ColumnLayout, row: CellRow) -> bool:
    """Tell whether a row has something under the players, and is no title or remark."""
    if row.keys() == {0} and row[0].startswith("#"):
        return False
    texts = [row[column] for player in layout.players for column in player.columns if column in row]
    is_labelled = any(has_figure(row.get(column, "")) for column in layout.columns.values())
    return any(has_figure(text) or (is_labelled and not is_blank(text)) for text in texts)


def _refuse_crowd(layout: ColumnLayout, body: dict[int, CellRow]) -> None:
    """Refuse a table in which every row has far too many numbers for a game. To judge its columns would take long."""
    counts = {
        number: sum(has_figure(row.get(one.columns[0], "")) for one in layout.players) for number, row in body.items()
    }
    if min(counts.values()) > 4 * max(PLAYERS):
        raise Refusal("sheet_players", row=min(counts), players=counts[min(counts)])


def _present(layout: ColumnLayout, row: CellRow) -> list[PlayerColumns]:
    return [player for player in layout.players if not all(is_blank(row.get(at, "")) for at in player.columns)]


def _check_headed(layout: ColumnLayout, row: CellRow, excluded: Collection[int]) -> None:
    """Refuse a number in a column that has no heading and may be a player's."""
    for column, text in row.items():
        is_known = column in layout.headings or column in excluded or column in layout.columns.values()
        if not is_known and whole_number(text) is not None:
            raise Refusal("sheet_no_heading", text=text, column=column_letter(column))


def _score(text: str, name: str, most: int) -> int:
    if is_blank(text):
        raise Refusal("sheet_cell_empty", name=name)
    if is_broken(text):
        raise Refusal("sheet_broken_cell", name=name, text=text[:40])
    number = whole_number(text)
    if number is None or abs(number) > most:
        raise Refusal("sheet_bad_number", name=name, text=text[:40], most=most)
    return number


def _games_of(lines: list[_ScoreRow], by_round: bool) -> Iterator[tuple[PaperGame, int]]:
    """Yield each game, with the row in which it begins."""
    if by_round:
        yield from ((_add_up(game), game[0].row) for game in _split_into_games(lines))
    else:
        yield from ((PaperGame(players=line.names, totals=line.points, date=line.date), line.row) for line in lines)


def _split_into_games(lines: list[_ScoreRow]) -> list[list[_ScoreRow]]:
    """Begin a new game where the rounds count from 1 again, or where the game or the date changes."""
    games: list[list[_ScoreRow]] = []
    for line in lines:
        first = games[-1][0] if games else None
        if not first or line.round == 1 or line.game not in ("", first.game) or line.date not in (None, first.date):
            games.append([])
        game = games[-1]
        game.append(line)
        if line.round != len(game) and game[0].round is not None and not line.may_skip:
            raise Refusal("sheet_round_order", row=line.row, due=len(game))
        if line.names != game[0].names:
            raise Refusal("sheet_cell_empty", row=line.row, name=min({*line.names} ^ {*game[0].names}))
    return games


def _add_up(lines: list[_ScoreRow]) -> PaperGame:
    scores = [map(lines[0].rules.score, line.bids, line.points) for line in lines]
    return PaperGame(
        players=lines[0].names,
        totals=tuple(map(sum, zip(*scores, strict=True))),
        rounds=tuple(PaperRound(line.bids, line.points) for line in lines),
        date=lines[0].date,
    )
