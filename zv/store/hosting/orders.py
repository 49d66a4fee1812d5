"""How `zv tables` reaches a running host: it leaves an order in the database, and waits for the outcome there."""

import time
from pathlib import Path

import msgspec
from msgspec import Struct

from zv.game.refusal import Detail, Refusal
from zv.store.db.database import Database, opened

PATIENCE_SECONDS = 10


class Order(Struct, frozen=True):
    """What the operator asks of a table: to `grant` the claim of this name on a seat or, without one, to close."""

    table: str
    grant: str | None = None


class OrderResult(Struct, frozen=True):
    refusal: str | None = None
    details: dict[str, Detail] = {}


def give_order(folder: Path, order: Order) -> None:
    """Leave an order, and return once the host has carried it out."""
    with opened(folder, version=2) as db:  # The host may be of the release that first took orders.
        row = time.time(), msgspec.json.encode(order).decode()
        number = db.execute("INSERT INTO orders VALUES (NULL, ?, ?, NULL)", row).lastrowid
        try:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not (answer := db.execute("SELECT outcome FROM orders WHERE number = ?", (number,)).fetchall()[0][0]):
                if time.monotonic() > deadline:
                    raise Refusal("no_reply")
                time.sleep(0.05)
        finally:
            db.execute("DELETE FROM orders WHERE number = ?", (number,))
    outcome = msgspec.json.decode(answer, type=OrderResult)
    if outcome.refusal:
        raise Refusal(outcome.refusal, **outcome.details)


def open_orders(db: Database) -> list[tuple[int, Order]]:
    """List the unanswered orders by number, leaving out those that nobody waits for any more."""
    query = "SELECT number, command FROM orders WHERE outcome IS NULL AND made > ?"
    rows = db.execute(query, (time.time() - PATIENCE_SECONDS,)).fetchall()
    return [(number, msgspec.json.decode(command, type=Order)) for number, command in rows]


def answer_order(db: Database, number: int, outcome: OrderResult) -> None:
    db.execute("UPDATE orders SET outcome = ? WHERE number = ?", (msgspec.json.encode(outcome).decode(), number))
