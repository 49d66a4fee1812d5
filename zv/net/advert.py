"""What a host says about itself by mDNS: a TXT record with its fingerprint, its addresses and its `Welcome`.

Anyone on the network can send one, so nothing in it is trusted. A link proves the fingerprint.
"""

import ipaddress
import re
import zlib
from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from zv.game.refusal import Refusal
from zv.net.address import Address
from zv.net.codec import decode_from_host, encode
from zv.net.messages import TableSummary, Welcome
from zv.net.vetting import vet

SERVICE = "_zegenvloek._tcp.local."
MOST_ADDRESSES = 4

_MOST_TABLES = 20
_PIECE_BYTES = 240
_PIECES = 4
"""A value in a TXT record is short, and all of them together should fit one packet."""
_MOST_UNPACKED = 32_000


class FoundHost(Struct, frozen=True):
    name: str
    fingerprint: str
    addresses: tuple[Address, ...]
    """There is at least one, and the likely one comes first."""
    tables: tuple[TableSummary, ...]
    closed: bool


def service_name(fingerprint: str) -> str:
    return f"zv-{fingerprint[:16]}.{SERVICE}"


def write_advert(fingerprint: str, addresses: Sequence[str], welcome: Welcome) -> dict[bytes, bytes]:
    """Build the TXT record. A closed host lists no tables; of too many, those that still take players come first."""
    tables = [] if welcome.closed else sorted(welcome.tables, key=lambda table: table.locked or table.stage != "lobby")
    for count in range(min(len(tables), _MOST_TABLES), -1, -1):
        packed = zlib.compress(encode(replace(welcome, tables=tuple(tables[:count]))))
        if len(packed) <= _PIECES * _PIECE_BYTES:
            break
    pieces = {
        b"w%d" % (at // _PIECE_BYTES): packed[at : at + _PIECE_BYTES] for at in range(0, len(packed), _PIECE_BYTES)
    }
    return {b"id": fingerprint.encode(), b"at": " ".join(addresses[:MOST_ADDRESSES]).encode(), **pieces}


def read_advert(properties: Mapping[bytes, bytes | None], port: int) -> FoundHost | None:
    """Read a TXT record, or return None if it is not zv's. An unreadable welcome is listed: joining will say why."""
    fingerprint, at = ((properties.get(key) or b"").decode("ascii", "replace") for key in (b"id", b"at"))
    addresses = tuple(Address(host, port) for host in filter(_is_on_a_network, dict.fromkeys(at.split())))
    if not re.fullmatch("[0-9a-f]{64}", fingerprint) or not addresses or not 0 < port < 65536:
        return None
    welcome = _read_welcome(b"".join(properties.get(b"w%d" % piece) or b"" for piece in range(_PIECES)))
    name = welcome.name or addresses[0].host
    return FoundHost(name, fingerprint, addresses[:MOST_ADDRESSES], welcome.tables[:_MOST_TABLES], welcome.closed)


def _read_welcome(packed: bytes) -> Welcome:
    try:
        message = decode_from_host(zlib.decompressobj().decompress(packed, _MOST_UNPACKED))
        vetted = message and vet(message, None)
    except (zlib.error, Refusal):
        vetted = None
    return vetted if isinstance(vetted, Welcome) else Welcome(0, "", "")


def _is_on_a_network(text: str) -> bool:
    """A stranger may not point a client at the client's own loopback, nor at a group of machines."""
    try:
        address = ipaddress.IPv4Address(text)
    except ValueError:
        return False
    return not (address.is_loopback or address.is_multicast or address.is_unspecified or address.is_reserved)
