"""A tournament's draw as a block."""

from zv.controller.display.display import DrawnTable, Seating
from zv.controller.text.lines import Line
from zv.net import messages as m
from zv.words.language import _


def seating_of(info: m.TournamentInfo, *, with_totals: bool = False) -> Seating:
    """The tables of the latest game, with the reader's name and table marked."""
    own = info.name if info.entered else None

    def drawn(number: int, table: m.TournamentTable) -> DrawnTable:
        names = (
            Line(f"{name} {total}" if with_totals else name, "news" if name == own else "plain")
            for name, total in zip(table.players, table.totals, strict=True)
        )
        return DrawnTable(_("Table {table}").format(table=number), tuple(names), own in table.players)

    return Seating(tuple(drawn(number, table) for number, table in enumerate(info.tables, 1)))
