"""Carrying out what the operator asks of a running host with `zv tables`."""

import asyncio
from contextlib import suppress

from zv.game.refusal import Refusal
from zv.host.server.venue import Venue
from zv.store.hosting.orders import Order, OrderResult, answer_order, open_orders
from zv.words.plain import plain, same_name

LOOK_SECONDS = 0.5


async def follow_orders(venue: Venue) -> None:
    services = venue.services
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        with suppress(Refusal):
            for number, order in services.read(open_orders):
                await services.journal.call(answer_order, number, _outcome(venue, order))


def _outcome(venue: Venue, order: Order) -> OrderResult:
    try:
        room = venue.find(order.table)
        if order.grant is None:
            venue.close(room)
            return OrderResult()
        asking = (watcher for watcher in room.watchers if same_name(watcher.name, order.grant))
        seat = next((room.seats[watcher.claims] for watcher in asking if watcher.claims is not None), None)
        if seat is None:
            raise Refusal("no_claim")
        if seat.account or seat.bot or not room.is_away(seat):
            raise Refusal("not_a_guests_seat", name=plain(seat.name))
        venue.answer_claim(room, order.grant, allow=True)
    except Refusal as refusal:
        return OrderResult(refusal.code, refusal.details)
    return OrderResult()
