"""The page's scripts, styles and icon. Their addresses change with their contents, so a browser may keep them."""

import gzip
import hashlib
from functools import cache
from http import HTTPStatus
from pathlib import Path

from zv.net.http import Reply

_FOLDER = Path(__file__).parent / "static"
_TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml"}
_STYLES = ("base", "frame", "felt", "page", "menu", "figures", "sheet", "people", "hand", "table")
"""These are served as one file, `all.css`, in this order: each request takes a connection of its own."""


@cache
def _contents() -> dict[str, bytes]:
    found = {path.name: path.read_bytes() for path in sorted(_FOLDER.iterdir()) if path.suffix in _TYPES}
    styles = b"".join([found.pop(f"{name}.css") for name in _STYLES])
    return found | {"all.css": styles}


@cache
def prefix() -> str:
    return "/" + hashlib.sha256(b"".join(_contents().values())).hexdigest()[:12]


@cache
def served() -> frozenset[str]:
    return frozenset(f"{prefix()}/{name}" for name in _contents())


@cache
def reply(address: str, *, zipped: bool) -> Reply:
    path = Path(address)
    body = _contents()[path.name]
    headers = {
        "Content-Type": _TYPES[path.suffix],
        "Cache-Control": "max-age=31536000, immutable",
        "Vary": "Accept-Encoding",
        "X-Content-Type-Options": "nosniff",
    }
    if zipped:
        return Reply(HTTPStatus.OK, gzip.compress(body), headers | {"Content-Encoding": "gzip"})
    return Reply(HTTPStatus.OK, body, headers)
