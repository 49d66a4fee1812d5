"""A game as a value, hidden cards and all. Only `zv.game.play.apply` makes the next one."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from zv.game.cards import Card
from zv.game.places import leading_seats
from zv.game.rules import MOST_ROUNDS, Rules, starting_rules
from zv.game.steps import Deal
from zv.game.trick import Trick

Stage = Literal["lobby", "playing", "over"]
"""Where a table or a tournament stands."""
Phase = Literal["between", "choosing", "dealing", "bidding", "playing", "over"]
"""`between` and `dealing` wait for chance. In `between` and `over`, the round just played still lies on the table."""


class Round(Struct, frozen=True, kw_only=True):
    dealer: int
    leader: int
    hands: tuple[tuple[Card, ...], ...]
    bids: tuple[int | None, ...]
    points: tuple[int, ...]
    cards: int = 0
    """The hand size; 0 until it is known."""
    deal: Deal | None = None
    trick: tuple[Card, ...] = ()
    tricks: tuple[Trick, ...] = ()


class SheetRow(Struct, frozen=True, kw_only=True):
    """One finished round on the score sheet, by seat."""

    dealer: int
    cards: int
    bids: tuple[int, ...]
    points: tuple[int, ...]
    scores: tuple[int, ...]


class FinishedRound(Struct, frozen=True):
    deal: Deal
    tricks: tuple[Trick, ...]
    row: SheetRow


class State(Struct, frozen=True, kw_only=True):
    rules: Rules
    players: int
    totals: tuple[int, ...]
    round: Round
    phase: Phase = "between"
    number: int = 0
    """The number of `round`, from 1; 0 before the first."""
    finished: tuple[FinishedRound, ...] = ()
    last_round: int | None = None
    """The round after which the table chose to stop."""

    @property
    def sheet(self) -> tuple[SheetRow, ...]:
        return tuple(done.row for done in self.finished)

    @property
    def final_round(self) -> int:
        """The round after which the game ends at the latest."""
        return self.last_round or self.rules.rounds or MOST_ROUNDS

    @property
    def winners(self) -> tuple[int, ...]:
        return leading_seats(self.totals) if self.phase == "over" else ()

    @property
    def turn(self) -> tuple[int, ...]:
        """The seats that the game waits for: several only while bids are secret, none when chance is next."""
        now = self.round
        if self.phase == "playing":
            return ((now.leader + len(now.trick)) % self.players,)
        if self.phase == "bidding":
            clockwise = [(now.leader + offset) % self.players for offset in range(self.players)]
            silent = tuple(seat for seat in clockwise if now.bids[seat] is None)
            return silent if self.rules.bidding == "secret" else silent[:1]
        return (now.dealer,) if self.phase == "choosing" else ()


def new_game(rules: Rules, players: int) -> State:
    """A game before its first dealer is drawn."""
    return State(
        rules=starting_rules(rules, players), players=players, totals=(0,) * players, round=new_round(0, players)
    )


def new_round(dealer: int, players: int) -> Round:
    return Round(
        dealer=dealer,
        leader=(dealer + 1) % players,
        hands=((),) * players,
        bids=(None,) * players,
        points=(0,) * players,
    )
