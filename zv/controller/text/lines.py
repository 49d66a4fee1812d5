"""A line of text for the reader. It has a kind, and each front end chooses the colour for that."""

from typing import Literal, NamedTuple

LineKind = Literal["plain", "quiet", "strong", "news", "good", "warning", "chat", "advice"]
"""Of the coach's `advice`, a small window may leave out the last sentences."""


class Line(NamedTuple):
    text: str
    kind: LineKind = "plain"
