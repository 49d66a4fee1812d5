"""The one exception for everything that zv refuses to do."""

from collections.abc import Iterator
from contextlib import contextmanager

Detail = str | int | None


class Refusal(Exception):
    """A code with details. `zv.words.refusals.explain` turns it into a sentence in the reader's language."""

    def __init__(self, code: str, /, **details: Detail) -> None:
        super().__init__(code)
        self.code = code
        self.details = details

    def __str__(self) -> str:
        return f"{self.code} {self.details}" if self.details else self.code


@contextmanager
def located(**location: Detail) -> Iterator[None]:
    """Add where it happened, such as a file or a row, to any refusal from within the block."""
    try:
        yield
    except Refusal as refusal:
        refusal.details.update(location)
        raise
