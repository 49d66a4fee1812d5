"""A tournament's draw as a block."""

from zv.controller.display.display import DrawnTable, Seating
from zv.controller.text.lines import Line
from zv.net import messages as m
from zv.words.language import _


def seating_of(info: m.TournamentInfo, *, with_totals: bool = False, only_playing: bool = False) -> Seating:
    """The tables of the latest game, with the reader's name and table marked."""
    own = info.name if info.entered else None

    def drawn(number: int, table: m.TournamentTable) -> DrawnTable:
        names = (
            Line(f"{name} {total}" if with_totals else name, "news" if name == own else "plain")
            for name, total in zip(table.players, table.totals, strict=True)
        )
        title = _("Table {table}, round {round}") if with_totals and not table.done else _("Table {table}")
        return DrawnTable(title.format(table=number, round=table.round), tuple(names), own in table.players)

    tables = enumerate(info.tables, 1)
    return Seating(tuple(drawn(number, table) for number, table in tables if not (only_playing and table.done)))
