"""What one seat may know. A view is built up from that, never made by blanking a state."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace

from zv.game.cards import Card, Suit
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.game.state import Phase, State
from zv.game.steps import Bid, ChooseCards, Play, Step
from zv.game.trick import Omens, Trick, asked_suit, legal_cards


class View(Struct, frozen=True, kw_only=True):
    """The game as one seat sees it. Tuples go by seat, unless they hold cards, tricks or seats."""

    rules: Rules
    players: int
    seat: int | None
    """Whose view this is; None for a watcher."""
    phase: Phase
    round: int
    """Counted from 1."""
    final_round: int
    """The round after which the game ends at the latest."""
    dealer: int
    turn: tuple[int, ...]
    """The seats that the game waits for."""
    cards: int
    """The hand size of this round; 0 until it is known."""
    omens: Omens | None
    """The open cards; None until the deal."""
    hand: tuple[Card, ...]
    bids: tuple[int | None, ...]
    """A bid is None while it is not made yet, or still secret."""
    leader: int
    trick: tuple[Card, ...]
    """The cards on the table, the leader's first."""
    tricks: tuple[Trick, ...]
    """The finished tricks of this round."""
    points: tuple[int, ...]
    totals: tuple[int, ...]
    winners: tuple[int, ...]

    @property
    def hand_sizes(self) -> range:
        """The numbers of cards that a dealer may choose."""
        return self.rules.hand_sizes(self.players)

    @property
    def legal_bids(self) -> range:
        return self.rules.bids(self.cards, self.players)

    @property
    def legal_cards(self) -> tuple[Card, ...]:
        """The cards in hand that may be added to the trick as it lies."""
        return legal_cards(self.hand, self.trick, self.omens, self.rules) if self.omens else ()

    @property
    def asked_suit(self) -> Suit | None:
        return asked_suit(self.trick, self.omens, self.rules) if self.omens else None


class Ask(Struct, frozen=True):
    """A question to one seat. Its `id` is above that of the seat's earlier ones, and is the same after a restart."""

    id: int
    kind: str
    """`cards`, `bid` or `play`. A later zv may ask other things."""
    options: tuple[int | str, ...]


def view_of(state: State, seat: int | None) -> View:
    return seat_view(public_view(state), state, seat)


def seat_view(public: View, state: State, seat: int | None) -> View:
    """Add to the public view of a state what only this seat knows: its hand, and its secret bid."""
    if seat is None:
        return public
    bids = (*public.bids[:seat], state.round.bids[seat], *public.bids[seat + 1 :])
    return replace(public, seat=seat, hand=state.round.hands[seat], bids=bids)


def public_view(state: State) -> View:
    now = state.round
    is_secret = state.phase == "bidding" and state.rules.bidding == "secret"
    return View(
        rules=state.rules,
        players=state.players,
        seat=None,
        phase=state.phase,
        round=state.number,
        final_round=state.final_round,
        dealer=now.dealer,
        turn=state.turn,
        cards=now.cards,
        omens=now.deal.omens if now.deal else None,
        hand=(),
        bids=(None,) * state.players if is_secret else now.bids,
        leader=now.leader,
        trick=now.trick,
        tricks=now.tricks,
        points=now.points,
        totals=state.totals,
        winners=state.winners,
    )


def ask_of(view: View, taken_back: int = 0) -> Ask | None:
    """The question that this view's seat has to answer, if any, once the game has been taken back this many times."""
    if view.seat is None or view.seat not in view.turn:
        return None
    id = ask_id(view.seat, view.round, view.phase, len(view.tricks), taken_back)
    if view.phase == "choosing":
        return Ask(id, "cards", tuple(view.hand_sizes))
    if view.phase == "bidding":
        return Ask(id, "bid", tuple(view.legal_bids))
    return Ask(id, "play", view.legal_cards)


def ask_id(seat: int, round: int, phase: Phase, tricks: int, taken_back: int) -> int:
    """The id of a seat's question in this phase of a round, once so many tricks are finished."""
    in_round = 0 if phase == "choosing" else 1 if phase == "bidding" else 2 + tricks
    return taken_back * 1_000_000 + round * 1000 + seat * 100 + in_round


def answer_step(phase: Phase, seat: int, answer: int | str) -> Step:
    """The step that a seat takes by answering its ask. `apply` judges whether it may."""
    if phase == "playing" and isinstance(answer, str):
        return Play(seat, Card(answer))
    if phase == "bidding" and type(answer) is int:
        return Bid(seat, answer)
    if phase == "choosing" and type(answer) is int:
        return ChooseCards(seat, answer)
    raise Refusal("not_now")
