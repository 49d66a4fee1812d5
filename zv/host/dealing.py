"""The game at a table, from its start to its end. Each step is checked, then stored, then told."""

import secrets
from functools import partial
from pathlib import Path

from zv.game.play import chance_step
from zv.game.record import Record
from zv.game.refusal import Refusal
from zv.game.rules import PLAYERS, settle
from zv.game.steps import Play, Step
from zv.game.view import answer_step, ask_of, view_of
from zv.host.table import Table
from zv.net.link import MEMORY
from zv.net.messages import Move
from zv.store.database import Database, now
from zv.store.games import By, Game, Heading, Starter, add_step, drop_steps
from zv.store.record_files import save_record
from zv.store.results import count_game


def start(table: Table) -> None:
    state = table.state
    if len(table.seats) < PLAYERS[0]:
        raise Refusal("too_few_players", least=PLAYERS[0])
    starters = [Starter(seat.name, "bot" if seat.bot else "person", seat.account) for seat in table.seats]
    state.game = Heading(secrets.token_hex(16), now(), settle(state.rules, len(starters)), starters)
    state.stage, table.game = "playing", Game(state.game)
    for seat in table.seats:
        seat.starter = True
    table.note("started")
    table.changed()
    _go_on(table)


def start_if_due(table: Table) -> None:
    state = table.state
    is_full = state.starts_at is not None and len(table.seats) >= state.starts_at
    if state.stage == "lobby" and is_full and not any(map(table.is_away, table.seats)):
        start(table)


def move(table: Table, number: int, message: Move) -> None:
    """A player's answer. It lands on the question that it names, or nowhere."""
    game, seat = table.running_game(), table.seats[number]
    ask = ask_of(view_of(game.state, number))
    if message.game != game.heading.id or (ask and ask.id != message.ask):
        raise Refusal("stale_move")
    if ask is None:
        raise Refusal("not_your_turn")
    take(table, answer_step(game.state.phase, number, message.answer), seat.name, "bot" if seat.bot else "person")
    if seat.stand_in:  # they are awake again
        seat.stand_in = False
        table.changed()


def take(table: Table, step: Step, name: str | None = None, by: By | None = None) -> None:
    """Take a step, and all that follows from it without anyone's decision."""
    _take_one(table, step, name, by)
    _go_on(table)


def abandon(table: Table) -> None:
    table.running_game()
    table.state.abandoned = True
    table.note("abandoned")
    _end(table)


def count(table: Table) -> None:
    """Count the game as far as it has come, so that walking away from it erases nothing."""
    assert table.game is not None
    table.hall.journal.write(count_game, table.game.record(), table.game.state, table.game.accounts)


def clear(table: Table) -> None:
    """Take the last game off the table."""
    table.hold_record()
    if table.state.game:
        table.hall.journal.write(drop_steps, table.state.game.id)
    table.state.stage, table.state.abandoned = "lobby", False
    table.state.game = table.game = None


def _take_one(table: Table, step: Step, name: str | None = None, by: By | None = None) -> None:
    game = table.running_game()
    events = game.take(step, name, by)
    table.hall.journal.write(add_step, game.heading.id, game.steps, step, name, by)
    table.show_step(events)


def _go_on(table: Table) -> None:
    game = table.running_game()
    while step := chance_step(game.state, table.hall.chance) or _final_card(game):
        _take_one(table, step)
    if game.state.phase == "over":
        table.state.games += 1
        for number in game.state.winners:
            table.seats[number].wins += 1
        if folder := table.hall.options.save:
            table.hall.journal.write(_save, table, game.record(), folder)
        _end(table)


def _final_card(game: Game) -> Step | None:
    if game.state.phase != "playing":
        return None
    seat = game.state.turn[0]
    hand = game.state.round.hands[seat]
    return Play(seat, hand[0]) if len(hand) == 1 else None


def _end(table: Table) -> None:
    table.state.stage = "over"
    for seat in table.seats:
        seat.stand_in = False
    count(table)
    table.changed()
    table.send_record(table.present)


def _save(_: Database, table: Table, record: Record, folder: Path) -> None:
    """As a job of the journal, so that the file is there before anyone hears that the game is over."""
    try:
        save_record(record, folder)
    except Refusal as refusal:
        table.hall.loop.call_soon_threadsafe(partial(_complain, table, refusal))


def _complain(table: Table, refusal: Refusal) -> None:
    table.report(refusal)
    for guest in table.present.values():
        if guest.link.peer == MEMORY:
            guest.refuse(refusal)
