"""A line of text for the reader. It has a kind, and each front end chooses the colour for that."""

from typing import Literal, NamedTuple

LineKind = Literal["plain", "quiet", "strong", "news", "good", "warning", "chat"]


class Line(NamedTuple):
    text: str
    kind: LineKind = "plain"
