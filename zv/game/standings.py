"""Who leads an evening or a tournament. Smaller tables score more, so it goes by lead and not by points."""

from collections.abc import Sequence

from msgspec import Struct

from zv.game.places import place_of

_PARTS = 60
"""Leads are added up in sixtieths of a point, which is exact for every size of table."""


class TableResult(Struct, frozen=True, kw_only=True):
    """How the game at one table ended. Field names here are a stored format."""

    game: int
    """The game's number, from 1. In a tournament, the tables that play at the same time share it."""
    id: str
    players: tuple[str, ...]
    totals: tuple[int, ...]
    table: int = 0
    """The table's number in a tournament, from 1. It is 0 at an evening, and where an earlier release stored it."""


class StandingsRow(Struct, frozen=True, kw_only=True):
    rank: int
    name: str
    lead: float
    """The sum, over the games, of the player's total less the mean total at that table."""
    points: int
    wins: int
    games: int
    totals: tuple[int | None, ...] = ()
    """Their total in each game; None for one that they missed, or are still playing."""
    leads: tuple[float | None, ...] = ()
    """Their lead in each game. In a tournament a missed game has one too."""


class Standings(Struct, frozen=True, kw_only=True):
    games: int = 0
    rows: tuple[StandingsRow, ...] = ()
    """The best comes first. Equal leads are split by wins, then by points; who is equal in all three shares a rank."""


class _Score(Struct, frozen=True):
    total: int
    lead: int
    won: bool


def standings_of(
    results: Sequence[TableResult], entrants: Sequence[str] = (), playing: Sequence[str] = ()
) -> Standings:
    """The standings of an evening, or with `entrants` of a tournament.

    An entrant who missed a game scores its lowest lead. Those who are still `playing` the latest have missed nothing.

    >>> result = TableResult(game=1, id="a", players=("Anna", "Bram", "Cees"), totals=(12, 9, 6))
    >>> [(row.name, row.lead) for row in standings_of([result], entrants=["Daan"]).rows]
    [('Anna', 3.0), ('Bram', 0.0), ('Cees', -3.0), ('Daan', -3.0)]
    """
    games = [_scores(results, game) for game in sorted({result.game for result in results})]
    names = dict.fromkeys([*(name for result in results for name in result.players), *entrants])
    lowest = [min(score.lead for score in game.values()) if entrants else None for game in games]
    lines = []
    for name in names:
        scores = [game.get(name) for game in games]
        leads = [score.lead if score else least for score, least in zip(scores, lowest, strict=True)]
        if name in playing and leads:
            leads[-1] = None
        played = [score for score in scores if score]
        merit = sum(filter(None, leads)), sum(score.won for score in played), sum(score.total for score in played)
        lines.append((merit, name, scores, leads))
    lines.sort(key=lambda line: line[0], reverse=True)
    rows = (
        StandingsRow(
            rank=1 + sum(other[0] > merit for other in lines),
            name=name,
            lead=merit[0] / _PARTS,
            wins=merit[1],
            points=merit[2],
            games=len(scores) - scores.count(None),
            totals=tuple(score.total if score else None for score in scores),
            leads=tuple(None if lead is None else lead / _PARTS for lead in leads),
        )
        for merit, name, scores, leads in lines
    )
    return Standings(games=len(games), rows=tuple(rows))


def _scores(results: Sequence[TableResult], game: int) -> dict[str, _Score]:
    scores = {}
    for result in (result for result in results if result.game == game):
        mean = _PARTS * sum(result.totals) // len(result.totals)
        for seat, (name, total) in enumerate(zip(result.players, result.totals, strict=True)):
            scores[name] = _Score(total, _PARTS * total - mean, place_of(result.totals, seat) == 1)
    return scores
