"""The count of those who are connected, in all and from each address."""

from zv.game.refusal import Refusal
from zv.net import limits
from zv.net.address import is_loopback
from zv.net.link import PipeEnd


class Place:
    def __init__(self, address: str, pipe: PipeEnd | None) -> None:
        self.address = address
        self.pipe = pipe


class Places:
    """A host has one of these for its apps and its pages together."""

    def __init__(self, most: int) -> None:
        self.most = most
        self._taken: list[Place] = []

    def take(self, address: str, pipe: PipeEnd | None = None) -> Place:
        """Take a place, or refuse. A page gives its `pipe`, which is closed to make room while no tab is open."""
        if not is_loopback(address):
            neighbours = [place for place in self._taken if place.address == address]
            self._make_room(neighbours, limits.CONNECTIONS_PER_ADDRESS, "address_full")
        self._make_room(self._taken, self.most, "host_full")
        self._taken.append(place := Place(address, pipe))
        return place

    def free(self, place: Place) -> None:
        if place in self._taken:
            self._taken.remove(place)

    def _make_room(self, places: list[Place], most: int, refusal: str) -> None:
        if len(places) < most:
            return
        for place in places:
            if place.pipe and place.pipe.is_deserted:
                place.pipe.close()
                self.free(place)
                return
        raise Refusal(refusal, most=most)
