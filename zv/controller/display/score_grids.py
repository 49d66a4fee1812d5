"""Scores as grids and charts: of a round, of a game, and of an evening."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from zv.controller.display.display import Block, Chart, Column, Fact, Grid, Headline, Row, Series, cells, text
from zv.controller.text import narration
from zv.controller.text.lines import Line
from zv.controller.text.narration import Names
from zv.game.places import place_of
from zv.game.standings import Standings
from zv.game.state import SheetRow
from zv.game.view import View
from zv.words.language import _, ngettext, with_own_decimals

Sheet = Sequence[SheetRow]

_LONG_GAME = 12


def signed(value: float) -> str:
    return with_own_decimals(f"{round(value, 1) + 0:+.1f}")


def round_blocks(view: View, sheet: Sheet, names: Names) -> tuple[Block, ...]:
    row = sheet[-1]
    best = max(view.totals)
    leaders = [name for name, total in zip(names, view.totals, strict=True) if total == best]
    lead = ngettext("{names} leads.", "{names} lead.", len(leaders)).format(names=narration.listed(leaders))
    headline = Headline((Line(lead, "strong"),))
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
        bonus = Line(f"√ +{score - points}", "good") if bid == points else Line("·", "quiet")
        place = Line(str(place_of(view.totals, seat)), "quiet")
        name = Line(names[seat], "strong" if seat == view.seat else "plain")
        total = Line(str(view.totals[seat]), "strong")
        return Row(cells(place, name, bid, points, bonus, score, total), own=seat == view.seat)

    titles = (_("bid"), _("took"), _("bonus"), _("score"), _("total"))
    rows = map(line, sorted(range(view.players), key=lambda seat: -view.totals[seat]))
    grid = Grid((Column(""), Column("", numeric=False), *map(Column, titles)), tuple(rows))
    return headline, grid, *totals_chart(sheet, names)


def final_blocks(view: View, sheet: Sheet, names: Names, news: Sequence[str] = ()) -> tuple[Block, ...]:
    """The final score of a game that was won or abandoned."""
    headline = Headline((Line(_("Nobody wins this game."), "strong"),))
    if view.winners:
        totals, best = view.totals, max(view.totals)
        lead = best - max((total for total in totals if total < best), default=best)
        how = _("{points}, {lead} ahead.") if lead else _("{points} each.")
        how = how.format(points=narration.points(best), lead=lead)
        if view.seat is not None and view.seat not in view.winners:
            own = _("You come {place} of {players}, with {total}.")
            place = ordinal(place_of(totals, view.seat))
            how += " " + own.format(place=place, players=view.players, total=totals[view.seat])
        headline = Headline((Line(narration.verdict(view, names), "news"), Line(how)), festive=True)
    moments = [*news, *best_moments(sheet, names, view.winners)]
    if not sheet:
        return (headline,)
    return headline, *([text(*moments)] if moments else []), sheet_grid(sheet, names), *totals_chart(sheet, names)


def best_moments(sheet: Sheet, names: Names, winners: Sequence[int]) -> Iterator[str]:
    if len(sheet) < 2:
        return
    seats = range(len(names))
    most = max(max(row.scores) for row in sheet)
    best = [(at, seat) for at, row in enumerate(sheet, 1) for seat in seats if row.scores[seat] == most]
    for at, seat in best if len(best) < 3 else ():
        words = _("Best round: {name}, with {points} in round {round}.")
        yield words.format(name=names[seat], points=narration.points(most), round=at)
    exact = [sum(row.bids[seat] == row.points[seat] for row in sheet) for seat in seats]
    sharpest = [names[seat] for seat in seats if exact[seat] == max(exact)]
    if max(exact) > 1 and len(sharpest) < 3:
        words = _("Sharpest bids: {names}, exactly right in {count} of {rounds} rounds.")
        yield words.format(names=narration.listed(sharpest), count=max(exact), rounds=len(sheet))
    running = zip(*(_running_totals(sheet, seat) for seat in seats), strict=True)
    gaps = [(max(totals) - totals[seat], at, seat) for at, totals in enumerate(running, 1) for seat in winners]
    if gaps and max(gaps)[0] >= 3:
        gap, at, seat = max(gaps)
        yield _("Comeback: {name} was {gap} behind after round {round}.").format(name=names[seat], gap=gap, round=at)


def _running_totals(sheet: Sheet, seat: int) -> tuple[int, ...]:
    return tuple(accumulate(row.scores[seat] for row in sheet))


def sheet_grid(sheet: Sheet, names: Names) -> Grid:
    """The score sheet. That of a long game starts with its totals and goes back in time, to keep the news in sight."""
    width = max(len(str(score)) for row in sheet for score in row.scores)

    def cell(row: SheetRow, seat: int) -> Line:
        bid, points = row.bids[seat], row.points[seat]
        return Line(f"{points}/{bid} {row.scores[seat]:>{max(width, 2)}}", "good" if bid == points else "plain")

    seats = range(len(names))
    rows = [Row(cells(Line(str(at), "quiet"), *(cell(row, seat) for seat in seats))) for at, row in enumerate(sheet, 1)]
    totals = cells("=", *(sum(row.scores[seat] for row in sheet) for seat in seats), kind="strong")
    if len(sheet) > _LONG_GAME:
        rows = [Row(totals, own=True), *reversed(rows)]
        totals = ()
    columns = (Column(""), *(Column(name, seat=seat) for seat, name in enumerate(names)))
    return Grid(columns, tuple(rows), totals, _("points/bid, then the score"))


def totals_chart(sheet: Sheet, names: Names) -> tuple[Chart, ...]:
    series = (Series(name, _running_totals(sheet, seat), seat) for seat, name in enumerate(names))
    return (Chart(_("total after each round"), tuple(series)),) if len(sheet) > 1 else ()


def standings_grid(standings: Standings, own_name: str) -> Grid:
    """The standings, with a column for each of the latest six games. The sums hold all games."""
    shown = range(standings.games)[-6:]
    columns = [Column(""), Column(_("player"), numeric=False), *map(Column, (_("lead"), _("wins"), _("points")))]
    columns += [Column(_("game {number}").format(number=game + 1)) for game in shown]
    rows = []
    for row in standings.rows:
        totals = [row.totals[game] if game < len(row.totals) else None for game in shown]
        games = (Line("–" if total is None else str(total), "quiet") for total in totals)
        line = cells(row.rank, row.name, Line(signed(row.lead), "strong"), row.wins, row.points, *games)
        rows.append(Row(line, row.name, own=row.name == own_name))
    return Grid(tuple(columns), tuple(rows), long=True)


def leaders(standings: Standings, *, final: bool) -> str:
    names = [row.name for row in standings.rows if row.rank == 1]
    if final:
        words = ngettext("{names} wins!", "{names} share the win!", len(names))
    else:
        words = ngettext("{names} leads after {games}.", "{names} lead after {games}.", len(names))
    games = ngettext("{count} game", "{count} games", standings.games).format(count=standings.games)
    return words.format(names=narration.listed(names), games=games)


def standings_headline(standings: Standings, *, final: bool) -> Headline:
    """Who leads; or, if the standings are final, who has won, on a podium."""
    podium = tuple(Fact(row.name, f"{ordinal(row.rank)}  {signed(row.lead)}") for row in standings.rows[:3])
    return Headline((Line(leaders(standings, final=final), "news"),), festive=final, podium=podium if final else ())


def lead_explained() -> Line:
    return Line(_("Lead: your total less the mean total at your table, added up over the games."), "quiet")


def ordinal(place: int) -> str:
    return (_("1st"), _("2nd"), _("3rd"), _("4th"), _("5th"), _("6th"))[place - 1] if 1 <= place <= 6 else str(place)
