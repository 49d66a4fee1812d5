"""The ranking as one grid, with a column for each type."""

from collections.abc import Sequence
from typing import NamedTuple

from zv.controller.display import display as d
from zv.controller.text.lines import Line
from zv.game.ranking import FEWEST, RankingRow
from zv.words.language import N_, _, ngettext, with_own_decimals
from zv.words.plain import name_key


class RankingColumn(NamedTuple):
    name: str
    title: str
    field: str
    """The field of `PlayerFigures`."""
    format: str
    spare: int


COLUMNS = {
    "rating": RankingColumn(N_("skill rating"), N_("rating"), "rating", ".1f", 1),
    "wins": RankingColumn(N_("games won"), N_("wins"), "wins", ".0f", 1),
    "win-rate": RankingColumn(N_("win %"), N_("% won"), "win_rate", ".0%", 3),
    "exact-rate": RankingColumn(N_("exact bid %"), N_("exact bids"), "exact_rate", ".0%", 2),
    "average": RankingColumn(N_("score per round"), N_("per round"), "average", ".2f", 5),
    "best": RankingColumn(N_("best game"), N_("best game"), "best", ".0f", 6),
}
"""By the type of ranking."""


def ranking_grid(rows: Sequence[RankingRow], by: str, viewer: str, *, action: str = "", sorter: str = "") -> d.Grid:
    """An older host gives only the figure that the rows are sorted by."""
    types = [one for one in COLUMNS if one == by or all(row.figures for row in rows)]
    own = next((row for row in rows if name_key(row.name) == name_key(viewer)), None)
    columns = [d.Column(""), d.Column(_("player"), numeric=False), d.Column(_("games"), spare=4)]
    for one in types:
        spare = 0 if one == by else COLUMNS[one].spare
        columns.append(d.Column(_(COLUMNS[one].title), sorts=one if sorter else "", sorted=one == by, spare=spare))

    def line(row: RankingRow) -> d.Row:
        name = Line(row.name, "news" if row.rank == 1 else "plain")
        figures = (_cell(row, one, by) for one in types)
        note = " · ".join(filter(None, (_compared(row, own, by), _lacking(row))))
        line = d.cells(Line(str(row.rank or "–"), "quiet"), name, Line(str(row.games), "quiet"), *figures)
        return d.Row(line, row.name, own=row is own, note=note)

    return d.Grid(tuple(columns), tuple(map(line, rows)), action=action, long=True, sorter=sorter)


def _cell(row: RankingRow, type: str, by: str) -> Line:
    value = row.value if type == by else getattr(row.figures, COLUMNS[type].field)
    if type == "rating" and _is_provisional(row):
        return Line(_("new"), "quiet")
    if value is not None:
        return Line(_figure(value, type), "strong" if type == by else "plain")
    missing = {"win-rate": FEWEST - row.games, "exact-rate": FEWEST - row.rounds}.get(type)
    return Line(_("in {count}").format(count=missing) if missing else "–", "quiet")


def _is_provisional(row: RankingRow) -> bool:
    return row.figures is not None and row.figures.provisional


def _figure(value: float, type: str, sign: str = "") -> str:
    text = format(value, sign + COLUMNS[type].format)
    return with_own_decimals(text.replace("-", sign) if not text.strip("-0.%") else text)  # never -0.0


def _lacking(row: RankingRow) -> str:
    if row.rounds < FEWEST:
        count = FEWEST - row.rounds
        words = ngettext(
            "Exact bids show after {count} more round.", "Exact bids show after {count} more rounds.", count
        )
        return words.format(count=count)
    count = FEWEST - row.games
    words = ngettext("The win % shows after {count} more game.", "The win % shows after {count} more games.", count)
    return words.format(count=count) if count > 0 else ""


def _compared(row: RankingRow, own: RankingRow | None, by: str) -> str:
    def has_figure(one: RankingRow) -> bool:
        return one.value is not None and not (by == "rating" and _is_provisional(one))

    if row is own or row.value is None or not has_figure(row):
        return ""
    if own is None or own.value is None or not has_figure(own):
        return _("you: no score yet")
    difference = _figure(own.value - row.value, by, "+")
    return _("you: {own} ({difference})").format(own=_figure(own.value, by), difference=difference)
