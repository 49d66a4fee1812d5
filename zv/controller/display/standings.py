"""The standings of an evening or a tournament: their grid, their podium, and one player's part in them."""

from itertools import accumulate

from zv.controller.display.display import Chart, Column, Fact, FactList, Grid, Panel, Row, Series, cells, text
from zv.controller.display.figures import Podium, PodiumStep
from zv.controller.display.score_grids import ordinal, signed
from zv.controller.text.lines import Line
from zv.game.rules import PLAYERS
from zv.game.standings import Standings, StandingsRow
from zv.words.language import _, listed, ngettext

_GAMES_SHOWN = 6
_PLACES_ON_THE_PODIUM = 3


def standings_grid(standings: Standings, own_name: str) -> Grid:
    """The standings, with a column for each of the latest games. The sums hold all games."""
    shown = range(standings.games)[-_GAMES_SHOWN:]
    columns = [Column(""), Column(_("player"), numeric=False), *map(Column, (_("lead"), _("wins"), _("points")))]
    columns += [Column(_("game {number}").format(number=game + 1), spare=standings.games - game) for game in shown]
    rows = []
    for row in standings.rows:
        totals = [row.totals[game] if game < len(row.totals) else None for game in shown]
        games = (Line("–" if total is None else str(total), "quiet") for total in totals)
        name = Line(row.name, "news" if row.rank == 1 else "plain")
        line = cells(row.rank, name, Line(signed(row.lead), "strong"), row.wins, row.points, *games)
        rows.append(Row(line, row.name, own=row.name == own_name))
    return Grid(tuple(columns), tuple(rows), long=True)


def leaders(standings: Standings, *, final: bool) -> str:
    names = [row.name for row in standings.rows if row.rank == 1]
    if final:
        words = ngettext("{names} wins!", "{names} share the win!", len(names))
    else:
        words = ngettext("{names} leads after {games}.", "{names} lead after {games}.", len(names))
    return words.format(names=listed(names), games=games_counted(standings.games))


def games_counted(count: int) -> str:
    return ngettext("{count} game", "{count} games", count).format(count=count)


def standings_podium(standings: Standings, own_name: str, *, final: bool) -> Podium:
    """Who leads; or, if the standings are final, who has won. It has no more steps than a game's podium can have."""
    steps = (
        PodiumStep(row.rank, ordinal(row.rank), row.name, signed(row.lead), row.name == own_name)
        for row in standings.rows[: PLAYERS[-1]]
        if row.rank <= _PLACES_ON_THE_PODIUM
    )
    return Podium((Line(leaders(standings, final=final), "news"),), tuple(steps), festive=final)


def standings_preview(standings: Standings, name: str) -> tuple[Panel, ...] | None:
    """One player's games, and how their lead grew beside that of the best of the others."""
    row = next((row for row in standings.rows if row.name == name), None)
    if row is None:
        return None
    totals = " · ".join("–" if total is None else str(total) for total in row.totals)
    facts = Fact(_("Lead"), signed(row.lead), "strong"), Fact(_("Totals"), totals or "–")
    meaning = text(_("Lead: your total less the mean total at your table, added up over the games."), kind="quiet")
    panels = [Panel(row.name, (FactList(facts), meaning))]
    if row.leads:
        both = [row, *[other for other in standings.rows if other is not row][:1]]
        series = tuple(Series(one.name, _running_lead(one, standings.games), at) for at, one in enumerate(both))
        chart = Chart(series, first=0, leaders=tuple(at for at, one in enumerate(both) if one.rank == 1))
        panels.append(Panel(_("Lead after each game"), (chart,), optional=True))
    return tuple(panels)


def _running_lead(row: StandingsRow, games: int) -> tuple[float, ...]:
    leads = [*row.leads, *[None] * games][: max(games, 1)]
    return tuple(accumulate((lead or 0 for lead in leads), initial=0.0))
