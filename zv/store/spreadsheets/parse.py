"""Finding the games in a spreadsheet, which has a row for each round or for each game. Nothing is guessed."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator
from datetime import date, timedelta
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from zv.game.refusal import Refusal, located
from zv.game.rules import MOST_ROUNDS, PLAYERS, Rules
from zv.store.games.dates import check_date, local_day, read_date
from zv.store.games.duplicates import first_round_hash
from zv.store.games.paper import PaperGame, PaperRound
from zv.store.spreadsheets.headings import ColumnKind, ColumnLayout, PlayerColumns, kind_of, read_layout
from zv.store.spreadsheets.read import TabRows, load_tabs
from zv.store.spreadsheets.reading import ReadGame, Reading
from zv.words.plain import check_distinct, clean_name, name_key, plain

MOST_POINTS = 180
"""The most points in one round: 18 blessed tricks of 10."""
_EMPTY = ("", "-", "–", "—", "x", "X")
_EXCEL_DAY_ZERO = date(1899, 12, 30)


class _ScoreRow(Struct, frozen=True):
    row: int
    names: tuple[str, ...]
    bids: tuple[int, ...]
    points: tuple[int, ...]
    date: str | None
    game: str
    round: int | None
    rules: Rules

    def by_name(self) -> dict[str, int]:
        return dict(zip(self.names, self.points, strict=True))


def read_spreadsheet(
    path: Path, *, bonus: int, encoding: str | None = None, members: Collection[str] = (), counted: Collection[str] = ()
) -> Reading:
    """Read a file's games. `members` are the names of the club's accounts, and `counted` the keys of settled doubts."""
    return Reading([ReadGame(game, 1) for game in parse_games(load_tabs(path), bonus)])


def parse_games(tabs: dict[str, TabRows], bonus: int) -> list[PaperGame]:
    """Read the games of all tabs. A tab without the headings of a score sheet is passed over."""
    games: list[PaperGame] = []
    for tab, rows in tabs.items():
        width = max(map(len, rows), default=0)
        cells = [[plain(cell) for cell in row] + [""] * (width - len(row)) for row in rows]
        with located(tab=tab if len(tabs) > 1 else None):
            games += _read_tab(cells, bonus)
    if not games:
        raise Refusal("not_a_sheet")
    seen: Counter[str] = Counter()
    for place, game in enumerate(games):
        games[place] = replace(game, twin=seen[first_round_hash(game)])
        seen[first_round_hash(game)] += 1
    return games


def _read_tab(rows: TabRows, bonus: int) -> Iterator[PaperGame]:
    for layout, numbered in _sections(rows):
        lines = []
        for number, row in numbered:
            with located(row=number):
                if line := _read_line(layout, number, row, bonus):
                    lines.append(line)
        if layout.by_round:
            yield from (_add_up(game) for game in _split_into_games(lines))
        else:
            _refuse_unlabelled_sum(lines)
            yield from (PaperGame(players=line.names, totals=line.points, date=line.date) for line in lines)


def _sections(rows: TabRows) -> list[tuple[ColumnLayout, list[tuple[int, list[str]]]]]:
    """Find each row of headings, with the numbered rows under it. A long tab may have new headings for each game."""
    starts: dict[int, ColumnLayout] = {}
    for index, row in enumerate(rows):
        if not any(re.fullmatch(r"[-+]?\d+", cell) or read_date(cell) for cell in row):
            with located(row=index + 1):
                if layout := read_layout(row, rows[index - 1] if index else [""] * len(row)):
                    starts[index] = layout
    sections = []
    for (index, layout), end in zip(starts.items(), [*starts, len(rows)][1:], strict=True):
        if body := [(at + 1, rows[at]) for at in range(index + 1, end) if _has_figures(layout, rows[at])]:
            sections.append((_without_remark_columns(layout, [row for _, row in body]), body))
    return sections


def _has_figures(layout: ColumnLayout, row: list[str]) -> bool:
    """Tell whether a row holds a round or a game, and not a title, a remark, names or a sum."""
    own = {column for player in layout.players for column in player.columns}
    if any(kind_of(cell) == "sum" for cell in row) or (row[0].startswith("#") and not any(row[1:])):
        return False
    is_labelled = any(any(map(str.isdigit, row[column])) for column in layout.columns.values())
    return any(any(map(str.isdigit, row[column])) or (is_labelled and row[column] not in _EMPTY) for column in own)


def _without_remark_columns(layout: ColumnLayout, rows: TabRows) -> ColumnLayout:
    """Drop each column without any digit from a layout of totals: it is not a player's."""
    if layout.by_round:
        return layout
    players = [one for one in layout.players if any(re.search(r"\d", row[one.columns[0]]) for row in rows)]
    return replace(layout, players=players)


def _read_line(layout: ColumnLayout, number: int, row: list[str], bonus: int) -> _ScoreRow | None:
    def cell(kind: ColumnKind) -> str:
        return row[layout.columns[kind]] if kind in layout.columns else ""

    def cells(player: PlayerColumns) -> list[str]:
        return [row[column] for column in player.columns]

    for text, heading in zip(row, layout.headings, strict=True):
        if not heading and re.fullmatch(r"-?\d+", text) and row.index(text) != 0 and text != cell("round"):
            raise Refusal("sheet_no_heading", text=text)
    present = [player for player in layout.players if any(text not in _EMPTY for text in cells(player))]
    if not present:
        return None
    most = MOST_POINTS if layout.by_round else MOST_ROUNDS * MOST_POINTS
    figures = [[_number(text, player.name, most) for text in cells(player)] for player in present]
    names = tuple(clean_name(player.name) for player in present)
    if len(names) not in PLAYERS:
        raise Refusal("sheet_players", players=len(names))
    check_distinct([name_key(name) for name in names])
    count = re.search(r"\d+", cell("round")[:20])
    bids, points = tuple(own[0] for own in figures), tuple(own[-1] for own in figures)
    rules = Rules(exact_bonus=_number(cell("bonus"), "bonus", most) if cell("bonus") else bonus)
    round = int(count[0]) if count else None
    return _ScoreRow(number, names, bids, points, _date(cell("date")), cell("game"), round, rules)


def _number(text: str, name: str, most: int) -> int:
    if text in _EMPTY:
        raise Refusal("sheet_cell_empty", name=name)
    written = unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-")
    if re.fullmatch(r"-?\d(\.\d+)?[eE]\+?0?\d", written):
        written = f"{float(written):f}".rstrip("0").rstrip(".")
    found = re.fullmatch(r"'?([-+]?) ?(\d{1,6})(?:[.,]0{1,2})?(?: ?(?:p|pt|pts|pnt|points?|punt|punten)\.?)?", written)
    if not found or int(found[2]) > most:
        raise Refusal("sheet_bad_number", name=name, text=text[:40], most=most)
    return int(found[1] + found[2])


def _date(text: str) -> str | None:
    """Read a date, also from a cell that has lost its format and so holds Excel's count of days."""
    if re.fullmatch(r"[2-9]\d{4}", text):
        text = (_EXCEL_DAY_ZERO + timedelta(int(text))).isoformat()
    check_date(text)
    return local_day(text)


def _split_into_games(lines: list[_ScoreRow]) -> list[list[_ScoreRow]]:
    """Begin a new game where the rounds count from 1 again, or where the game or the date changes."""
    games: list[list[_ScoreRow]] = []
    for line in lines:
        first = games[-1][0] if games else None
        if not first or line.round == 1 or line.game not in ("", first.game) or line.date not in (None, first.date):
            games.append([])
        game = games[-1]
        game.append(line)
        if line.round != len(game) and game[0].round is not None:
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


def _refuse_unlabelled_sum(lines: list[_ScoreRow]) -> None:
    """Refuse a last row without a label that adds up the others: it may be a game, but hardly ever is."""
    sums: Counter[str] = Counter()
    for line in lines[:-1]:
        sums.update(line.by_name())
    if len(lines) > 2 and not lines[-1].date and sums == Counter(lines[-1].by_name()):
        raise Refusal("sheet_unlabelled_sum", row=lines[-1].row)
