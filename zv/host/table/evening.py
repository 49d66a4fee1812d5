"""An evening is the series of games at one table. It goes by names, so it needs no accounts and no fixed seats."""

import secrets

from msgspec.structs import replace

from zv.game.standings import TableResult
from zv.host.table.table import Table
from zv.store.hosting.evenings import Evening, interrupted_evenings
from zv.store.hosting.running_game import RunningGame
from zv.store.hosting.tables import drop_tables_of_evening
from zv.words.plain import same_name

BREAK_SECONDS = 3 * 3600
"""How long after its last game an evening can go on at a new table."""


def new_evening() -> Evening:
    return Evening(id=secrets.token_hex(16))


def continue_interrupted(table: Table) -> None:
    """Call this as a game starts. A new table goes on with a recent evening that most of its people played in."""
    if table.evening is None and not table.services.private:
        for evening in table.services.read(interrupted_evenings, BREAK_SECONDS, table.services.runner):
            known = {name for result in evening.results for name in result.players}
            returned = [seat for seat in table.people if any(same_name(seat.name, name) for name in known)]
            if len(returned) > len(table.people) / 2:
                table.services.journal.write(drop_tables_of_evening, evening.id, table.id)
                table.set_evening(evening)
                break
    for seat in table.seats:
        seat.wins = next((row.wins for row in table.standings.rows if same_name(row.name, seat.name)), seat.wins)


def add_game(table: Table, game: RunningGame) -> None:
    """Add a finished game. Each result goes to the name in the record, as that was first spelt this evening."""
    evening = table.evening or new_evening()
    players = game.record().players
    if len(set(players)) < len(players):  # someone has had two seats
        players = tuple(starter.name for starter in game.header.starters)
    known = [row.name for row in table.standings.rows]
    players = tuple(next((other for other in known if same_name(other, name)), name) for name in players)
    result = TableResult(game=len(evening.results) + 1, id=game.header.id, players=players, totals=game.state.totals)
    table.set_evening(replace(evening, results=(*evening.results, result)))
