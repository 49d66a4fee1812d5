"""Where a page's panels go. A large window shows them side by side, and a small one the same in tabs."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size

from zv.controller.display.display import Grid
from zv.controller.display.panels import is_list
from zv.tui.blocks.room import Needs, share_out, together
from zv.tui.page.panel import DrawnPanel

Stack = tuple[DrawnPanel, ...]

_TWO_COLUMNS = 72
_NARROWEST_SIDE = 28
_TWO_SIDE_COLUMNS = 110
_ROWS_TO_FILL = 11
_LIST_ROWS = 12


class PanelColumn(NamedTuple):
    """Panels above each other. If they are higher than the `area`, the column scrolls."""

    area: Region
    panels: Stack
    heights: tuple[int, ...]


class PageTab(NamedTuple):
    title: str
    columns: tuple[PanelColumn, ...]


@lru_cache(maxsize=8)
def tabs_of(main: Stack, side: Stack, size: Size) -> tuple[PageTab, ...]:
    """Each tab fills the size. The main panels are on each that has room for them."""
    if not main:
        main, side = side[:1], side[1:]
    main_width = _main_width(main, side, size.width)
    if main_width == size.width or _is_wide_and_low(main, side, size):
        return _in_one_column(main, side, size)
    left, right = size.region.split_vertical(main_width)
    fitting = tuple(one for one in side if _fits([one], right.size))
    stacks = _stacks([one for one in fitting if not one.optional], right.size) or [[]]
    for panel in (one for one in fitting if one.optional):
        if _fits_in_columns([*stacks[0], panel], right.size):
            stacks[0] = [one for one in side if one in stacks[0] or one is panel]
    if not stacks[0]:
        return _in_one_column(main, side, size)
    below_main = _what_goes_below(main, [one for one in side if one not in stacks[0]], left.size)
    later = [stack for stack in stacks[1:] if stack[0] not in below_main]
    if not (below_main or later) and _is_better_below(main, stacks[0], left.size, right.size):
        below_main = [stacks[0].pop()]
    first = _column(left, main, below_main)
    tabs = [PageTab(_title(stacks[0]), (first, *_side_columns(stacks[0], right)))]
    tabs += [PageTab(_title(stack), (first, _column(right, stack))) for stack in later]
    wide = [one for one in side if not (one in fitting or one.optional or one in below_main)]
    return (*tabs, *(PageTab(_title(stack), (_column(size.region, stack),)) for stack in _stacks(wide, size)))


def _what_goes_below(main: Stack, left_over: Sequence[DrawnPanel], size: Size) -> list[DrawnPanel]:
    """What the side has no room for goes below the main panels, if that saves all tabs."""
    below = [one for one in left_over if not one.optional]
    room = Size(size.width, size.height - _best_rows(main, size.width))
    if any(one.menus for one in below) or (below and not _fits(below, room)):
        return []
    for panel in (one for one in left_over if one.optional):
        below += [panel] if _fits([*below, panel], room, at_best=(panel,)) else []
    return below


def _is_better_below(main: Stack, side: Sequence[DrawnPanel], left: Size, right: Size) -> bool:
    """Whether the side's last panel can fill a gap below the main panels, without leaving one of its own."""
    *others, last = side
    room = Size(left.width, left.height - _best_rows(main, left.width))
    is_gap = room.height >= _ROWS_TO_FILL and not any(one.rows(left.width).stretches for one in main)
    stays_full = (
        any(one.rows(right.width).stretches for one in others) or _best_rows(others, right.width) >= right.height
    )
    return is_gap and stays_full and not last.menus and _fits([last], room, at_best=(last,))


def _best_rows(panels: Sequence[DrawnPanel], width: int) -> int:
    return sum(one.rows(width).best for one in panels)


def _is_wide_and_low(main: Stack, side: Stack, size: Size) -> bool:
    """A few rounds of scores look better with their chart below them than beside them."""
    has_rows = _has_list(main) or any(one.menus for one in main)
    is_low = _best_rows(main, size.width) <= size.height * 2 // 3
    return is_low and not has_rows and all(one.optional for one in side)


def _main_width(main: Stack, side: Stack, width: int) -> int:
    """The whole width, if the side had better go below the main panels or on other tabs."""
    needs = _widest(main)
    is_optional = all(one.optional for one in side)
    if is_optional:  # these hardly make the main panels smaller
        needs = needs._replace(least=max(needs.least, min(needs.best, width * 2 // 3)))
    beside = [one for one in side if needs.least + max(one.columns().least, _NARROWEST_SIDE) <= width]
    if width < _TWO_COLUMNS or not beside or not (side[0] in beside or side[0].optional):
        return width
    wanted = _widest([one for one in beside if not one.optional] or beside)
    menus = max((one.columns().best for one in beside if one.menus), default=0)
    side_width = max(wanted.least, _NARROWEST_SIDE, min(wanted.best, width * 2 // 5), menus)
    fair, most = (width // 2, width * 3 // 5) if needs.stretches else (width // 3, width // 2)
    return max(needs.least, min(max(needs.best, fair), most, width - side_width))


def _in_one_column(main: Stack, side: Stack, size: Size) -> tuple[PageTab, ...]:
    first = list(main)
    rest: list[DrawnPanel] = []
    for panel in side:
        if not rest and _fits([*first, panel], size, at_best=() if _has_list(main) else main, spare=_list_rows(main)):
            first.append(panel)
        elif not panel.optional:
            rest.append(panel)
    return tuple(PageTab(_title(stack), (_column(size.region, stack),)) for stack in (first, *_stacks(rest, size)))


def _stacks(panels: Sequence[DrawnPanel], size: Size) -> list[list[DrawnPanel]]:
    """Fill one stack after the other."""
    stacks: list[list[DrawnPanel]] = []
    for panel in panels:
        if stacks and _fits([*stacks[-1], panel], size):
            stacks[-1].append(panel)
        else:
            stacks.append([panel])
    return stacks


def _fits(panels: Sequence[DrawnPanel], size: Size, at_best: Stack = (), spare: int = 0) -> bool:
    """Whether they fit above each other, with `spare` rows over. Those `at_best` get a little more than their least."""
    if _widest(panels).least > size.width:
        return False
    needs = [(one.rows(size.width), one in at_best) for one in panels]
    return (
        sum(min(one.best, one.least + 4) if is_roomy else one.least for one, is_roomy in needs) + spare <= size.height
    )


def _fits_in_columns(panels: Sequence[DrawnPanel], size: Size) -> bool:
    """An optional panel leaves the others enough room to look good."""
    return _fits(panels, size, at_best=tuple(panels[:-1])) or _split(panels, size) is not None


def _split(panels: Sequence[DrawnPanel], size: Size) -> int | None:
    """Where to break a wide side in two columns of about the same height, if that can be done."""
    half = Size(size.width // 2, size.height)
    if size.width < _TWO_SIDE_COLUMNS or len(panels) < 3:
        return None
    possible = [at for at in range(1, len(panels)) if _fits(panels[:at], half) and _fits(panels[at:], half)]
    return min(possible, key=lambda at: abs(len(panels) - 2 * at), default=None)


def _side_columns(panels: Sequence[DrawnPanel], area: Region) -> tuple[PanelColumn, ...]:
    if (at := _split(panels, area.size)) is None:
        return (_column(area, panels),)
    left, right = area.split_vertical(area.width // 2)
    return _column(left, panels[:at]), _column(right, panels[at:])


def _column(area: Region, panels: Sequence[DrawnPanel], below: Sequence[DrawnPanel] = ()) -> PanelColumn:
    """The panels `below` get only what the others can spare. A form never grows."""
    needs = [one.rows(area.width) for one in panels]
    needs = [Needs(one.best, one.best) for one in needs] if below else needs
    panels = [*panels, *below]
    needs += [one.rows(area.width) for one in below]
    if not any(one.stretches for one in needs):
        needs = [one._replace(stretches=not panel.is_form) for one, panel in zip(needs, panels, strict=True)]
    return PanelColumn(area, tuple(panels), tuple(share_out(needs, area.height)))


def _widest(panels: Sequence[DrawnPanel]) -> Needs:
    needs = [one.columns() for one in panels]
    return Needs(max(one.least for one in needs), max(one.best for one in needs), together(needs).stretches)


def _has_list(main: Stack) -> bool:
    return any(is_list(block) for panel in main for block in panel.blocks if isinstance(block, Grid))


def _list_rows(main: Stack) -> int:
    """The rows that a list should keep beyond its least, before a panel goes below it."""
    rows = (len(block.rows) for panel in main for block in panel.blocks if isinstance(block, Grid) and is_list(block))
    return max(0, min(max(rows, default=0), _LIST_ROWS) - 3)


def _title(panels: Sequence[DrawnPanel]) -> str:
    return next((one.title for one in panels if one.title), "")
