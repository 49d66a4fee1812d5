"""The game at a table, from its start to its end. Each step is checked, then stored, then sent."""

import secrets
from functools import partial
from pathlib import Path

from zv.game.deal import shuffle_and_deal
from zv.game.play import chance_step
from zv.game.ranking import RatingChange
from zv.game.record import Record
from zv.game.refusal import Refusal
from zv.game.rules import starting_rules
from zv.game.steps import Bid, Play, Step
from zv.host.rooms.roster import Participant
from zv.host.table import evening
from zv.host.table.table import Table
from zv.net.messages import RatingChanges
from zv.store.db.database import Database, now
from zv.store.games.hosted import keep_hosted
from zv.store.games.record_files import save_record
from zv.store.hosting.running_game import GameHeader, PlayedBy, RunningGame, Starter, TakenBack, add_step, drop_steps
from zv.store.hosting.tables import Seat
from zv.store.ranking.accounts import Account
from zv.store.ranking.results import adopt_game, count_game, rating_changes


def start(table: Table) -> None:
    state = table.state
    if not table.tournament_id:
        evening.continue_interrupted(table)
    starters = [Starter(seat.name, "bot" if seat.bot else "person", seat.account) for seat in table.seats]
    state.game = GameHeader(secrets.token_hex(16), now(), starting_rules(state.rules, len(starters)), starters)
    state.stage = "playing"
    table.game = RunningGame(state.game)
    for seat in table.seats:
        seat.starter = True
    table.note("started")
    _take_automatic_steps(table)


def take(table: Table, step: Step | TakenBack, name: str | None = None, by: PlayedBy | None = None) -> None:
    """Take a step, and all that follows from it without anyone's decision."""
    _take_one(table, step, name, by)
    _take_automatic_steps(table)
    if isinstance(step, Bid | Play):
        table.mover = table.seats[step.seat]


def abandon(table: Table) -> None:
    table.state.abandoned = True
    table.note("abandoned")
    _end(table)


def count(table: Table) -> None:
    """Count the game as far as it has come, so that walking away from it erases nothing."""
    game = table.game
    assert game is not None
    table.services.journal.write(count_game, *game.ranked())
    if not table.services.private:
        seats = [(table.seats.index(seat), seat.token, seat.account) for seat in table.people if seat.token]
        table.services.journal.write(keep_hosted, game.record(), game.state, seats)


def count_for_leaver(table: Table, participant: Participant) -> None:
    """Count a game that a player leaves half-way, and send them its record so far."""
    if isinstance(participant, Seat) and table.state.stage == "playing":
        count(table)
        table.send_record([participant])


def send_rating_changes(table: Table) -> None:
    """Send what the finished game did to the ratings, once it is counted."""
    assert table.game is not None
    game = table.game.header.id
    found: list[tuple[RatingChange, ...] | None] = []

    def send() -> None:
        if found and found[-1] is None:
            table.services.rater.catch_up(then=try_again)
        elif found and found[-1]:
            table.ratings = RatingChanges(game, found[-1])
            table.send_ratings(table.present)

    def try_again() -> None:
        if table.is_open and table.game and table.game.header.id == game:
            send_rating_changes(table)

    if any(table.game.accounts):
        table.services.journal.write(lambda db: found.append(rating_changes(db, game)))
        table.services.journal.then(send)


def adopt_guest_game(table: Table, seat: Seat, account: Account) -> None:
    """A new account has no other games to choose from, so it gets that one, also once the next has begun."""
    if not (guest_game := table.guest_game(seat)):
        return
    seat.guest_game = None
    table.services.journal.write(adopt_game, guest_game.id, guest_game.seat, account.id)
    if table.game and table.game.header.id == guest_game.id:
        table.game.header.starters[guest_game.seat].account = account.id
        send_rating_changes(table)
    else:
        table.services.journal.then(table.services.rater.catch_up)


def clear(table: Table) -> None:
    """Take the last game off the table."""
    state = table.state
    table.keep_unsent_records()
    for seat in table.seats:
        seat.guest_game = table.guest_game(seat)
    if state.game:
        table.services.journal.write(drop_steps, state.game.id)
    state.stage = "lobby"
    state.abandoned = False
    state.displaced = []
    state.seen = []
    state.game = table.game = None


def _take_one(table: Table, step: Step | TakenBack, name: str | None = None, by: PlayedBy | None = None) -> None:
    game = table.running_game()
    events = game.take(step, name, by)
    table.services.journal.write(add_step, game.header.id, game.steps, step, name, by)
    table.send_step(events, step.seat if isinstance(step, TakenBack) else None)


def _take_automatic_steps(table: Table) -> None:
    """Take the steps that nobody decides, which are a deal and the final trick. End the game if it is over."""
    game = table.running_game()
    while step := _chance(table, game) or _final_card(game):
        _take_one(table, step)
    if game.state.phase == "over":
        table.state.games += 1
        for number in game.state.winners:
            table.seats[number].wins += 1
        if not table.tournament_id:
            evening.add_game(table, game)
        if folder := table.services.options.save:
            table.services.journal.write(_save, table, game.record(), folder)
        _end(table)
        send_rating_changes(table)


def _chance(table: Table, game: RunningGame) -> Step | None:
    state = game.state
    sizes = table.state.hand_sizes
    if sizes and state.phase == "dealing":
        return shuffle_and_deal(state.rules, state.players, sizes[state.number - 1], table.services.chance)
    return chance_step(state, table.services.chance)


def _final_card(game: RunningGame) -> Step | None:
    if game.state.phase != "playing":
        return None
    seat = game.state.turn[0]
    hand = game.state.round.hands[seat]
    return Play(seat, hand[0]) if len(hand) == 1 else None


def _end(table: Table) -> None:
    table.state.stage = "over"
    table.vote = None
    for seat in table.seats:
        seat.stand_in = False
    count(table)
    table.send_record(table.present)


def _save(_: Database, table: Table, record: Record, folder: Path) -> None:
    """Save the record. The journal runs this, so the file is there before anyone hears that the game is over."""
    try:
        save_record(record, folder)
    except Refusal as refusal:
        table.services.loop.call_soon_threadsafe(partial(_report_save_failure, table, refusal))


def _report_save_failure(table: Table, refusal: Refusal) -> None:
    table.report(refusal)
    for connection in table.present.values():
        if connection.is_operator:
            connection.refuse(refusal)
