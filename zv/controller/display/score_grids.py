"""The scores of one game: a round's result, the podium, the best moments, the score sheet and its chart."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from zv.controller.display.display import (
    Chart,
    Column,
    Display,
    Fact,
    FactList,
    Grid,
    Headline,
    Panel,
    Row,
    Series,
    cells,
)
from zv.controller.display.figures import EmptyState, Podium, PodiumStep, ScoreSheet, SheetEntry, SheetRound
from zv.controller.text import narration
from zv.controller.text.lines import Line
from zv.controller.text.narration import Names
from zv.game.places import leading_seats, place_of
from zv.game.state import SheetRow
from zv.game.view import View
from zv.words.language import _, listed, ngettext, with_own_decimals

Sheet = Sequence[SheetRow]


def signed(value: float) -> str:
    return with_own_decimals(f"{round(value, 1) + 0:+.1f}")


def ordinal(place: int) -> str:
    """English has four endings, and Dutch one."""
    ending = 0 if place % 100 in (11, 12, 13) else place % 10
    return {1: _("{place}st"), 2: _("{place}nd"), 3: _("{place}rd")}.get(ending, _("{place}th")).format(place=place)


def who_leads(names: Names, totals: Sequence[int]) -> str:
    leaders = [names[seat] for seat in leading_seats(totals)]
    return ngettext("{names} leads.", "{names} lead.", len(leaders)).format(names=listed(leaders))


def round_display(view: View, sheet: Sheet, names: Names) -> Display:
    row = sheet[-1]
    headline = Headline((Line(who_leads(names, view.totals), "strong"),))
    if view.seat is not None:
        bid, points = row.bids[view.seat], row.points[view.seat]
        if exact := bid == points:
            words = _("You bid {bid} and took {points}: exactly right! {bonus} extra.")
        else:
            words = _("You bid {bid} and took {points}. No bonus, but what you took counts.")
        words = words.format(bid=bid, points=points, bonus=narration.points(row.scores[view.seat] - points))
        headline = Headline((Line(words, "news" if exact else "strong"),), festive=exact)

    def line(seat: int) -> Row:
        bid, points, score = row.bids[seat], row.points[seat], row.scores[seat]
        bonus = Line(f"+{score - points}", "good") if bid == points else Line("·", "quiet")
        place = place_of(view.totals, seat)
        name = Line(names[seat], "news" if place == 1 else "strong" if seat == view.seat else "plain")
        total = Line(str(view.totals[seat]), "strong")
        return Row(cells(Line(str(place), "quiet"), name, bid, points, bonus, score, total), own=seat == view.seat)

    titles = (_("bid"), _("took"), _("bonus"), _("score"), _("total"))
    rows = tuple(map(line, _by_place(view.totals)))
    grid = Grid((Column(""), Column(_("player"), numeric=False), *map(Column, titles)), rows)
    return Display(
        where="round",
        title=_("After round {round}").format(round=len(sheet)),
        head=(headline,),
        body=(Panel(_("This round"), (grid,)),),
        aside=(*totals_chart(sheet, names, optional=True), sheet_panel(sheet, names, view.seat, optional=True)),
    )


def final_display(view: View, sheet: Sheet, names: Names, news: Sequence[Panel] = ()) -> Display:
    """The final score of a game that was won or abandoned. The `news` stands below its best moments."""
    lines: tuple[Line, ...] = (Line(_("Nobody wins this game."), "strong"),)
    if view.winners:
        totals, best = view.totals, max(view.totals)
        lead = best - max((total for total in totals if total < best), default=best)
        how = _("{points}, {lead} ahead.") if lead else _("{points} each.")
        how = how.format(points=narration.points(best), lead=narration.points(lead))
        if view.seat is not None and view.seat not in view.winners:
            own = _("You come {place} of {players}, with {total}.")
            place = ordinal(place_of(totals, view.seat))
            how += " " + own.format(place=place, players=view.players, total=narration.points(totals[view.seat]))
        lines = Line(narration.verdict(view, names), "news"), Line(how)
    title = _("The final score") if view.winners else _("The game was abandoned")
    if not sheet:
        nothing = EmptyState(lines[0].text, _("No round has been scored yet."))
        return Display(where="final", title=title, body=(nothing,))
    moments = Panel(_("Best moments"), (FactList(tuple(best_moments(sheet, names, view.winners))),))
    return Display(
        where="final",
        title=title,
        head=(Podium(lines, podium_steps(names, view.totals, view.seat), festive=bool(view.winners)),),
        body=(moments, *news),
        aside=(*totals_chart(sheet, names), sheet_panel(sheet, names, view.seat)),
    )


def podium_steps(names: Names, totals: Sequence[int], own: int | None) -> tuple[PodiumStep, ...]:
    return tuple(
        PodiumStep(place := place_of(totals, seat), ordinal(place), names[seat], str(totals[seat]), seat == own)
        for seat in _by_place(totals)
    )


def best_moments(sheet: Sheet, names: Names, winners: Sequence[int]) -> Iterator[Fact]:
    seats = range(len(names))
    most = max(max(row.scores) for row in sheet)
    best = [(at, seat) for at, row in enumerate(sheet, 1) for seat in seats if row.scores[seat] == most]
    who = listed(list(dict.fromkeys(names[seat] for _at, seat in best)))
    words = _("{names}, {points} in round {round}") if len(dict(best)) == 1 else _("{names}, {points}")
    yield Fact(_("Best round"), words.format(names=who, points=narration.points(most), round=best[0][0]))
    exact = [sum(row.bids[seat] == row.points[seat] for row in sheet) for seat in seats]
    if max(exact):
        who = listed([names[seat] for seat in seats if exact[seat] == max(exact)])
        words = _("{names}, {count} of {rounds}").format(names=who, count=max(exact), rounds=len(sheet))
        yield Fact(_("Exact bids"), words)
    running = zip(*(_running_totals(sheet, seat) for seat in seats), strict=True)
    gaps = [(max(totals) - totals[seat], at, seat) for at, totals in enumerate(running, 1) for seat in winners]
    if gaps and max(gaps)[0] >= 3:
        gap, at, seat = max(gaps)
        words = _("{name} was {gap} behind after round {round}").format(name=names[seat], gap=gap, round=at)
        yield Fact(_("Comeback"), words)


def sheet_display(sheet: Sheet, names: Names, own: int | None) -> Display:
    if not sheet:
        nothing = EmptyState(_("No round has been scored yet."), _("Each round's bids, points and totals come here."))
        return Display(where="overlay", title=_("Score sheet"), body=(nothing,))
    chart = totals_chart(sheet, names, optional=True)
    return Display(where="overlay", title=_("Score sheet"), body=(score_sheet(sheet, names, own),), aside=chart)


def score_sheet(sheet: Sheet, names: Names, own: int | None) -> ScoreSheet:
    running = list(zip(*(_running_totals(sheet, seat) for seat in range(len(names))), strict=True))
    rounds = (
        SheetRound(tuple(map(SheetEntry, row.bids, row.points, row.scores, totals)), row.dealer)
        for row, totals in zip(sheet, running, strict=True)
    )
    return ScoreSheet(tuple(names), tuple(rounds), running[-1], own)


def sheet_panel(sheet: Sheet, names: Names, own: int | None, *, optional: bool = False) -> Panel:
    return Panel(_("Score sheet"), (score_sheet(sheet, names, own),), optional=optional)


def totals_chart(sheet: Sheet, names: Names, *, optional: bool = False) -> tuple[Panel, ...]:
    return running_chart([_running_totals(sheet, seat) for seat in range(len(names))], names, optional=optional)


def running_chart(totals: Sequence[Sequence[int]], names: Names, *, optional: bool = False) -> tuple[Panel, ...]:
    """Chart each seat's totals after each round. All lines start at 0, before the first round."""
    if not totals[0]:
        return ()
    series = tuple(Series(name, (0, *totals[seat]), seat) for seat, name in enumerate(names))
    chart = Chart(series, first=0, leaders=leading_seats([one[-1] for one in totals]))
    return (Panel(_("Total after each round"), (chart,), optional=optional),)


def places_grid(names: Names, totals: Sequence[int], own: int | None = None, *, finished: bool = True) -> Grid:
    """A game's players with their totals, the best first."""

    def row(seat: int) -> Row:
        place = place_of(totals, seat)
        name = Line(names[seat], "news" if finished and place == 1 else "plain")
        line = cells(Line(ordinal(place) if finished else "–", "quiet"), name, Line(str(totals[seat]), "strong"))
        return Row(line, own=seat == own)

    columns = Column("", numeric=False), Column(_("player"), numeric=False), Column(_("total"))
    return Grid(columns, tuple(map(row, _by_place(totals))))


def podium_panel(names: Names, totals: Sequence[int]) -> Panel:
    """The best three of a finished game, for a preview that has room to spare."""
    return Panel("", (Podium((), podium_steps(names, totals, None)[:3]),), optional=True)


def _by_place(totals: Sequence[int]) -> list[int]:
    return sorted(range(len(totals)), key=lambda seat: -totals[seat])


def _running_totals(sheet: Sheet, seat: int) -> tuple[int, ...]:
    return tuple(accumulate(row.scores[seat] for row in sheet))
