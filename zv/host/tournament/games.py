"""A tournament's games: drawing the tables for the next one, and ending the last."""

from contextlib import suppress

from msgspec.structs import replace

from zv.game.draw import draw_tables, hand_sizes, in_order
from zv.game.refusal import Refusal
from zv.host.core.news import TableDrawn
from zv.host.table import gameplay, seating
from zv.host.table.running_table import RunningTable
from zv.host.tournament.tournament import Tournament
from zv.store.hosting.tables import Seat, TableState


def start_next(tournament: Tournament) -> None:
    """Draw the tables for the next game, and take everyone to theirs."""
    state = tournament.state
    chance = tournament.services.chance
    tournament.update_standings(tournament.results)
    tournament.close_tables()
    state.stage = "playing"
    state.game += 1
    state.holds_break = False
    entrants = {entrant.name: entrant for entrant in tournament.active_entrants}
    if state.leaders_last and state.game == state.games > 1:
        drawn = in_order([row.name for row in tournament.standings.rows if row.name in entrants])
    else:
        drawn = draw_tables(list(entrants), [result.players for result in tournament.results], chance)
    tournament.note("drawn", str(state.game))
    for number, names in enumerate(drawn, 1):
        tournament.report(TableDrawn(tournament.place(number), tuple(names)))
    sizes = hand_sizes(state.rules, chance)
    for number, names in enumerate(drawn, 1):
        table = _open_table(tournament, number, [entrants[name] for name in names], sizes)
        tournament.tables.append(table)
        state.tables.append(table.id)


def end(tournament: Tournament) -> None:
    """End the tournament. A game that not all tables have finished counts for nobody in the standings."""
    unfinished = [table for table in tournament.tables if table.state.stage == "playing"]
    tournament.update_standings(tournament.results)
    tournament.state.stage = "over"
    for table in unfinished:
        with suppress(Refusal), table.changing():
            gameplay.abandon(table)
    if unfinished:
        tournament.update_standings(tuple(one for one in tournament.results if one.game < tournament.state.game))
    tournament.note("tournament_over")


def _open_table(tournament: Tournament, number: int, entrants: list[Seat], sizes: list[int]) -> RunningTable:
    state = TableState(
        id=tournament.registry.new_id(),
        rules=tournament.state.rules,
        seats=[replace(entrant) for entrant in entrants],
        level=tournament.state.level,
        clock=tournament.state.clock,
        hints=False,
        take_back=False,
        tournament=tournament.id,
        hand_sizes=sizes,
    )
    table = RunningTable(tournament.registry, state)
    table.place = tournament.place(number)
    table.on_change = tournament.follow_table
    with table.opening():
        for entrant, seat in zip(entrants, table.seats, strict=True):
            if connection := tournament.present.get(entrant):
                seating.occupy(table, connection, seat, connection.token)
        gameplay.start(table)
    return table
