"""Taking in a score pad from a client."""

from msgspec.structs import replace

from zv.game.refusal import Refusal
from zv.host.core.connection import Connection
from zv.host.core.news import News, RoomEvent
from zv.host.server.venue import Venue
from zv.net import messages as m
from zv.net.vetting import ID
from zv.store.club.pads import hand_in
from zv.store.games.dates import read_date
from zv.store.profile.pad import Pad, new_pad
from zv.words.plain import shown_name


async def take_pad(venue: Venue, connection: Connection, request: m.HandIn) -> m.PadStatus:
    """Anyone may hand a pad in, since it counts for nothing until the operator accepts it."""
    services = venue.services
    account = services.refresh_account(connection)
    sender = account.name if account else shown_name(request.sender)
    state = await services.journal.call(hand_in, _checked(request), sender, connection.link.peer)
    if state == "waiting":
        services.report(News("", (), RoomEvent("hands_in", sender)))
        venue.listing.send_status()
    return m.PadStatus(state)


def _checked(request: m.HandIn) -> Pad:
    """Write the pad out again, so that it passes every check that one at a keyboard does."""
    lines = (*request.bids, *request.points)
    if len(request.bids) != len(request.points) or any(len(line) != len(request.players) for line in lines):
        raise Refusal("bad_message", cause="each round has a bid and points for each player")
    if not ID.fullmatch(request.id):
        raise Refusal("bad_message", cause="an id is letters, digits, - or _")
    if not (moment := read_date(request.date)):
        raise Refusal("bad_date", date=request.date[:40])
    pad = replace(new_pad(request.players, request.bonus), id=request.id, date=moment.isoformat(timespec="seconds"))
    for round, (bids, points) in enumerate(zip(request.bids, request.points, strict=True)):
        for seat in range(len(pad.players)):
            pad = pad.with_bid(round, seat, bids[seat]).with_points(round, seat, points[seat])
    return pad
