"""A sentence has a kind, never a colour."""

from typing import Literal, NamedTuple

LineKind = Literal["plain", "quiet", "strong", "news", "good", "warning", "chat"]


class Line(NamedTuple):
    text: str
    kind: LineKind = "plain"
