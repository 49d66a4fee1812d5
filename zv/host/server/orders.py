"""Carrying out what the operator asks of a running host with `zv tables`, and noticing what else they change."""

import asyncio
from contextlib import suppress

from zv.game.refusal import Refusal
from zv.host.server import identities
from zv.host.server.venue import Venue
from zv.store.hosting.orders import Order, OrderResult, answer_order, open_orders
from zv.words.plain import plain, same_name

POLL_SECONDS = 0.5


async def follow_orders(venue: Venue) -> None:
    services = venue.services
    while True:
        await asyncio.sleep(POLL_SECONDS)
        venue.listing.send_status()  # the operator may have accepted a pad
        with suppress(Refusal):
            identities.look_up_all(venue)
            for number, order in services.read(open_orders):
                await services.journal.call(answer_order, number, _carry_out(venue, order))


def _carry_out(venue: Venue, order: Order) -> OrderResult:
    try:
        room = venue.find(order.table)
        if order.grant is None:
            if room.tournament_id:
                raise Refusal("in_tournament")
            room.close()
            return OrderResult()
        asking = (watcher for watcher in room.watchers if same_name(watcher.name, order.grant))
        seat = next((room.seats[watcher.claims] for watcher in asking if watcher.claims is not None), None)
        if seat is None:
            raise Refusal("no_claim")
        if seat.account or seat.bot or not room.is_away(seat):
            raise Refusal("not_a_guests_seat", name=plain(seat.name))
        with room.changing():
            room.answer_claim(order.grant, allow=True)
    except Refusal as refusal:
        return OrderResult(refusal.code, refusal.details)
    return OrderResult()
