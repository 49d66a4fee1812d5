"""A host's address, as people type or paste it."""

import ipaddress
import re
import unicodedata

from msgspec import Struct

from zv.game.refusal import Refusal
from zv.words.plain import plain

DEFAULT_PORT = 7878

_WRAPPING = re.compile(r"(?:zv join )?(?:(?:wss?|https?)://)?(?P<address>[^/]*)(?:/.*)?", re.IGNORECASE)
_HOST_AND_PORT = re.compile(r"(?:\[(?P<bracketed>[^\]]+)\]|(?P<host>[^: ]+))(?: ?[: ] ?(?P<port>[0-9]{1,9}))?")
_NAME = re.compile(r"[\w-]{1,63}(?:\.[\w-]{1,63})*")


class Address(Struct, frozen=True):
    host: str
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        if self.port == DEFAULT_PORT:
            return self.host
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(text: str) -> Address:
    """Read an address with whatever came along with it, such as quotes or a scheme.

    >>> parse_address(" WS://Laptop.local:9000/ ")
    Address(host='laptop.local', port=9000)
    """
    typed = unicodedata.normalize("NFKC", plain(text)).strip("\"'`<> ")
    unwrapped = _WRAPPING.fullmatch(typed)
    bare = unwrapped["address"].strip() if unwrapped else typed
    if host := _ipv6(bare):
        return Address(host)
    parts = _HOST_AND_PORT.fullmatch(bare)
    host = parts and (_ipv6(parts["bracketed"]) if parts["bracketed"] else _ipv4_or_name(parts["host"]))
    if not parts or not host:
        raise Refusal("bad_address", text=typed[:60])
    port = int(parts["port"] or DEFAULT_PORT)
    if not 1 <= port <= 65535:
        raise Refusal("bad_port", port=port)
    return Address(host, port)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _ipv6(text: str) -> str | None:
    try:
        return str(ipaddress.IPv6Address(text))
    except ValueError:
        return None


def _ipv4_or_name(text: str) -> str | None:
    host = text.lower().removesuffix(".")
    if not re.fullmatch(r"[0-9.,]+", host):
        return host if _NAME.fullmatch(host) and len(host) <= 253 else None
    # A Dutch number pad types commas, and a resolver would read 010 as octal.
    numbers = re.split("[.,]", host)
    if len(numbers) == 4 and all(0 < len(number) <= 3 and int(number) <= 255 for number in numbers):
        return ".".join(str(int(number)) for number in numbers)
    return None
