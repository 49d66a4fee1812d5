"""What all messages share."""

from msgspec import Struct

PROTOCOL = 1

FEATURES = (
    "rights",
    "seats",
    "take_back",
    "evening",
    "past_evenings",
    "tournament",
    "open_tournament",
    "phone",
    "profiles",
    "club",
    "lessons",
    "identity",
)
"""What this zv can do beyond the first release. Each side names its own, in `Hello` and in `Welcome`."""


class Message(Struct, frozen=True, kw_only=True, tag_field="type", omit_defaults=True):
    ref: int | None = None
    """A request with a `ref` gets exactly one reply with that `ref`, after all else that the request causes."""
