"""The game's one transition: a state and a step give the next state and its events, or a refusal."""

from random import Random
from typing import TypeVar

from msgspec.structs import replace

from zv.game import events
from zv.game.cards import JOKER, Card
from zv.game.deal import check_deal, shuffle_and_deal
from zv.game.events import Event
from zv.game.refusal import Refusal
from zv.game.state import FinishedRound, Phase, SheetRow, State, new_round
from zv.game.steps import BeginRound, Bid, CallLastRound, ChooseCards, Deal, Play, Step
from zv.game.trick import Trick, asked_suit, legal_cards, trick_value, trick_winner

Transition = tuple[State, tuple[Event, ...]]
T = TypeVar("T")


def apply(state: State, step: Step) -> Transition:
    """Return the state after this step, and its events; or refuse the step."""
    if state.phase == "over":
        raise Refusal("game_over")
    match step:
        case Play(seat, card):
            return _play(state, seat, card)
        case Bid(seat, bid):
            return _bid(state, seat, bid)
        case BeginRound(dealer):
            return _begin_round(state, dealer)
        case ChooseCards(seat, cards):
            return _choose_cards(state, seat, cards)
        case Deal():
            return _deal(state, step)
        case CallLastRound():
            return _call_last_round(state)


def chance_step(state: State, chance: Random) -> Step | None:
    """Draw the next step if that is nobody's decision: who deals, or the deal."""
    if state.phase == "between":
        return BeginRound(_next_dealer(state) if state.number else chance.randrange(state.players))
    if state.phase == "dealing":
        cards = state.round.cards or chance.choice(state.rules.hand_sizes(state.players))
        return shuffle_and_deal(state.rules, state.players, cards, chance)
    return None


def _begin_round(state: State, dealer: int) -> Transition:
    _expect(state, "between")
    due = _next_dealer(state) if state.number else dealer
    if not 0 <= dealer < state.players:
        raise Refusal("no_such_seat", seat=dealer)
    if dealer != due:
        raise Refusal("wrong_dealer", dealer=dealer, due=due)
    cards = state.rules.cards
    now = replace(new_round(dealer, state.players), cards=cards if isinstance(cards, int) else 0)
    state = replace(state, round=now, number=state.number + 1, phase="choosing" if cards == "dealer" else "dealing")
    return state, (events.RoundBegun(state.number, dealer),)


def _next_dealer(state: State) -> int:
    return (state.round.dealer + 1) % state.players


def _choose_cards(state: State, seat: int, cards: int) -> Transition:
    _expect(state, "choosing", seat)
    _check_hand_size(state, cards)
    return replace(state, round=replace(state.round, cards=cards), phase="dealing"), ()


def _deal(state: State, deal: Deal) -> Transition:
    _expect(state, "dealing")
    cards = state.round.cards or max(map(len, deal.hands), default=0)
    _check_hand_size(state, cards)
    check_deal(deal, state.rules, state.players, cards)
    now = replace(state.round, cards=cards, deal=deal, hands=deal.hands)
    return replace(state, round=now, phase="bidding"), (events.Dealt(cards, deal.omens),)


def _bid(state: State, seat: int, bid: int) -> Transition:
    _expect(state, "bidding", seat)
    allowed = state.rules.bids(state.round.cards, state.players)
    if bid not in allowed:
        raise Refusal("bid_out_of_range", bid=bid, least=allowed[0], most=allowed[-1])
    bids = _with(state.round.bids, seat, bid)
    state = replace(state, round=replace(state.round, bids=bids))
    made = events.BidMade(seat, bid if state.rules.bidding == "open" else None)
    if None in bids:
        return state, (made,)
    return replace(state, phase="playing"), (made, events.BidsShown(_all_bids(state)))


def _play(state: State, seat: int, card: Card) -> Transition:
    _expect(state, "playing", seat)
    now, rules = state.round, state.rules
    assert now.deal is not None
    hand, omens = now.hands[seat], now.deal.omens
    if card not in hand:
        raise Refusal("not_in_hand", card=card)
    if card not in legal_cards(hand, now.trick, omens, rules):
        raise Refusal("must_follow", card=card, suit=str(asked_suit(now.trick, omens, rules)), joker=int(JOKER in hand))

    hands = _with(now.hands, seat, tuple(held for held in hand if held != card))
    cards = (*now.trick, card)
    played = events.CardPlayed(seat, card)
    if len(cards) < state.players:
        return replace(state, round=replace(now, hands=hands, trick=cards)), (played,)

    winner = (now.leader + trick_winner(cards, omens, rules)) % state.players
    trick = Trick(now.leader, cards, winner, trick_value(cards, omens, rules))
    points = _with(now.points, winner, now.points[winner] + trick.value)
    now = replace(now, hands=hands, trick=(), tricks=(*now.tricks, trick), leader=winner, points=points)
    state, scored = (replace(state, round=now), ()) if hands[seat] else _score_round(replace(state, round=now))
    return state, (played, events.TrickTaken(trick), *scored)


def _score_round(state: State) -> Transition:
    now = state.round
    bids = _all_bids(state)
    assert now.deal is not None
    scores = tuple(map(state.rules.score, bids, now.points))
    row = SheetRow(dealer=now.dealer, cards=now.cards, bids=bids, points=now.points, scores=scores)
    state = replace(
        state,
        phase="between",
        totals=tuple(total + score for total, score in zip(state.totals, scores, strict=True)),
        finished=(*state.finished, FinishedRound(now.deal, now.tricks, row)),
    )
    state, ended = _end_if_due(state)
    return state, (events.RoundScored(state.number, scores), *ended)


def _call_last_round(state: State) -> Transition:
    if state.last_round is not None:
        raise Refusal("already_last_round")
    state, ended = _end_if_due(replace(state, last_round=max(state.number, 1)))
    return state, (events.LastRoundCalled(state.final_round), *ended)


def _end_if_due(state: State) -> Transition:
    target = state.rules.target
    due = len(state.finished) >= state.final_round or (target is not None and max(state.totals) >= target)
    if state.phase != "between" or not due:
        return state, ()
    state = replace(state, phase="over")
    return state, (events.GameEnded(state.winners),)


def _expect(state: State, phase: Phase, seat: int | None = None) -> None:
    if state.phase != phase:
        raise Refusal("not_now")
    if seat is not None and seat not in state.turn:
        raise Refusal("not_your_turn")


def _check_hand_size(state: State, cards: int) -> None:
    allowed = state.rules.hand_sizes(state.players)
    if cards not in allowed:
        raise Refusal("cards_out_of_range", cards=cards, least=allowed[0], most=allowed[-1])


def _all_bids(state: State) -> tuple[int, ...]:
    return tuple(bid for bid in state.round.bids if bid is not None)


def _with(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])
