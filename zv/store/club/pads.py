"""Score pads that players have handed in. One counts once the operator has accepted it."""

import time

import msgspec
from msgspec import Struct

from zv.game.ranking import PadState
from zv.game.refusal import Refusal
from zv.store.db.database import Database, transaction
from zv.store.games.dates import check_date
from zv.store.profile.pad import Pad

MOST_WAITING = 50
MOST_WAITING_EACH = 10
"""The most that can wait from one address."""
_PADS = """SELECT pads.rowid AS number, pads.id, pad, sender, handed, game,
    CASE WHEN state = 'accepted' AND removed THEN 'rejected' ELSE state END AS state
    FROM pads LEFT JOIN games ON games.id = game"""
"""A pad whose game the operator has removed does not count, so it goes for rejected."""


class HandedPad(Struct, frozen=True):
    pad: Pad
    sender: str
    handed: int
    """In seconds since 1970."""
    state: PadState
    game: str | None
    """The id of its game in the ranking, if it was ever accepted."""


def hand_in(db: Database, pad: Pad, sender: str, address: str) -> PadState:
    """Leave a finished pad for the operator. Handing it in again replaces it, also once it has been accepted."""
    pad.game()
    check_date(pad.date)
    with transaction(db):
        before = next(iter(handed_pads(db, "id = ?", pad.id)), None)
        if before and before.state == "accepted" and before.pad.game() == pad.game():
            return "accepted"
        query = "SELECT count(*), total(address = ?) FROM pads WHERE state = 'waiting' AND id != ?"
        [(waiting, own)] = db.execute(query, (address, pad.id)).fetchall()
        if waiting >= MOST_WAITING or own >= MOST_WAITING_EACH:
            raise Refusal("too_many_pads", most=MOST_WAITING if waiting >= MOST_WAITING else MOST_WAITING_EACH)
        row = pad.id, sender, address, int(time.time()), msgspec.json.encode(pad).decode(), before and before.game
        db.execute("REPLACE INTO pads VALUES (?, ?, ?, ?, 'waiting', ?, ?)", row)
    return "waiting"


def pad_state(db: Database, id: str) -> PadState:
    return next((one.state for one in handed_pads(db, "id = ?", id)), "unknown")


def count_waiting(db: Database) -> int:
    return int(db.execute("SELECT count(*) FROM pads WHERE state = 'waiting'").fetchall()[0][0])


def handed_pads(db: Database, where: str = "state != 'accepted'", *values: object) -> list[HandedPad]:
    """List the pads that wait, oldest first, and then those that were rejected."""
    query = f"SELECT pad, sender, handed, state, game FROM ({_PADS}) WHERE {where} ORDER BY state DESC, number"
    return [HandedPad(msgspec.json.decode(pad, type=Pad), *rest) for pad, *rest in db.execute(query, values).fetchall()]


def reject_pad(db: Database, id: str) -> None:
    """Stop a pad from waiting. It can still be accepted, and a version that was accepted before goes on counting."""
    db.execute("UPDATE pads SET state = 'rejected' WHERE id = ?", (id,))
