"""Evenings and tournaments as people look back at them. Field names here are on the wire."""

from msgspec import Struct

from zv.game.standings import Standings, TableResult


class EveningSummary(Struct, frozen=True, kw_only=True):
    """What a list says of an evening or a tournament."""

    id: str
    played: int
    """When its standings last changed, in seconds since 1970."""
    games: int
    players: tuple[str, ...]
    """Everyone in its standings, the best first."""
    leaders: int = 1
    """How many of the players share the first place."""
    tournament: bool = False
    under_way: bool = False
    """It still has its table or its tournament, so more games may follow."""


class EveningReport(Struct, frozen=True, kw_only=True):
    """An evening or a tournament in full."""

    summary: EveningSummary
    standings: Standings
    results: tuple[TableResult, ...]
    """By game, and then by table."""
