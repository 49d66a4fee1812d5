"""A game that was played with real cards: what its score sheet says, and the form in which that is stored."""

import msgspec
from msgspec import Struct

from zv.game.record import Record
from zv.game.record_json import read_record, write_record
from zv.game.refusal import Refusal

VERSION = 1


class PaperRound(Struct, frozen=True):
    bids: tuple[int, ...]
    points: tuple[int, ...]


class PaperGame(Struct, frozen=True, kw_only=True, tag_field="format", tag="zv-paper"):
    """A finished game of which there is only a score sheet."""

    version: int = VERSION
    players: tuple[str, ...]
    totals: tuple[int, ...]
    rounds: tuple[PaperRound, ...] = ()
    """Empty where the score sheet has only the totals."""
    date: str | None = None
    twin: int = 0
    """How many earlier games in its spreadsheet look the same. Two games can end alike on one evening."""


StoredGame = Record | PaperGame


def write_game(game: StoredGame) -> bytes:
    return write_record(game) if isinstance(game, Record) else msgspec.json.encode(game)


def read_game(stored: bytes) -> StoredGame:
    if not stored.startswith(b'{"format":"zv-paper"'):
        return read_record(stored)
    game = msgspec.json.decode(stored, type=PaperGame)
    if game.version > VERSION:
        raise Refusal("record_too_new", version=game.version, known=VERSION)
    return game


def replayable(game: StoredGame) -> Record:
    if isinstance(game, PaperGame):
        raise Refusal("no_replay")
    return game
