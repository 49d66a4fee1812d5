"""A display's blocks and menu rows, sorted into the panels that both front ends draw."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, TypeGuard

from zv.controller.display.display import Action, Block, Display, Grid, Panel
from zv.controller.display.figures import ScoreSheet


class FilledPanel(NamedTuple):
    """A `Panel` with the menu's rows that stand in it, below its blocks."""

    title: str
    blocks: tuple[Block, ...] = ()
    rows: tuple[Action, ...] = ()
    action: str = ""
    optional: bool = False


class Panels(NamedTuple):
    main: tuple[FilledPanel, ...]
    preview: tuple[FilledPanel, ...]
    aside: tuple[FilledPanel, ...]


def panels_of(display: Display) -> Panels:
    """Blocks that stand in no panel share one without a title.

    A menu's row goes to the panel that has its section for a title. If there is none, that is added to the main ones.
    """
    sections: dict[str, list[Action]] = {}
    for action in display.actions:
        if action.group == "menu":
            sections.setdefault(action.section, []).append(action)

    def filled(parts: Sequence[Block | Panel]) -> list[FilledPanel]:
        return [
            FilledPanel(one.title, one.blocks, tuple(sections.pop(one.title, ())), one.action, one.optional)
            for one in _in_panels(parts)
        ]

    main, aside = filled(display.body), filled(display.aside)
    main += [FilledPanel(title, rows=tuple(rows)) for title, rows in sections.items()]
    sections.clear()
    return Panels(tuple(main), tuple(filled(display.preview or ())), tuple(aside))


def blocks_of(display: Display) -> Iterator[Block]:
    """Every block of a display, whichever panel it stands in."""
    for part in (*display.head, *display.body, *(display.preview or ()), *display.aside):
        yield from part.blocks if isinstance(part, Panel) else (part,)


def is_list(block: Block) -> TypeGuard[Grid]:
    """Whether the cursor goes through this grid's rows, if it stands in a main panel."""
    return isinstance(block, Grid) and bool(block.action or block.long)


def cursor_stops(display: Display) -> list[str]:
    """All that can be pointed at, in the order in which the cursor passes it."""
    main, _preview, aside = panels_of(display)
    stops: list[str] = []
    for block in (block for panel in main for block in panel.blocks):
        if is_list(block):
            stops += [row.key for row in block.rows]
        elif isinstance(block, ScoreSheet) and block.action:
            stops += [cell.key for cell in block.cells()]
    return stops + [row.id for panel in (*main, *aside) for row in panel.rows]


def _in_panels(parts: Sequence[Block | Panel]) -> Iterator[Panel]:
    for is_panel, run in groupby(parts, lambda part: isinstance(part, Panel)):
        some = list(run)
        if is_panel:
            yield from (part for part in some if isinstance(part, Panel))
        else:
            yield Panel("", tuple(part for part in some if not isinstance(part, Panel)))
