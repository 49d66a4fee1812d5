"""A table at one moment, worked out so far that a front end has only to draw it."""

from collections.abc import Container, Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from zv.controller.display.faces import Face, Omen, faces_in
from zv.controller.text import narration
from zv.controller.text.lines import Line
from zv.game import events
from zv.game.cards import Card, Suit
from zv.game.events import Event
from zv.game.rules import MOST_ROUNDS
from zv.game.trick import Trick, asked_suit, trick_value, trick_winner
from zv.game.view import View
from zv.net.messages import SeatInfo
from zv.words.cards import BLESSING, CURSE, SIGNS, spoken_name
from zv.words.language import _

SUIT_ORDER = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)


class SceneSeat(Struct, frozen=True, kw_only=True):
    name: str
    tags: tuple[str, ...]
    you: bool
    dealer: bool
    to_move: bool
    away: bool
    bid: str
    """It is a dot until the bid is made, and a tick while that is secret."""
    points: int
    short: int | None
    """The points that the seat still needs for its bid; below 0 when it is over."""
    standing: Line
    total: int
    cards: int
    tricks: int
    played: Face | None
    winning: bool
    hand: tuple[Face, ...]
    """The seat's cards, if a replay shows them."""
    said: str = ""
    """What this player has just said in the chat. It goes by itself."""


class Scene(Struct, frozen=True, kw_only=True):
    phase: str
    progress: str
    progress_brief: str
    omens: tuple[Omen, ...]
    seats: tuple[SceneSeat, ...]
    bottom: int
    """The seat that sits nearest to the reader."""
    leader: int
    taken: bool
    """The trick is finished, and still lies on the table."""
    facts: tuple[str, ...]
    """The asked suit, who is winning, and the trick's worth."""
    trick_mark: str
    bid_sum: str
    hand: tuple[Face, ...]
    seated: bool
    """The reader has a hand, though it may be empty."""
    dealt: int
    """The size of this round's hands."""
    happened: Literal["", "deal", "card"]
    """What led to this scene, for a front end that shows movement."""
    last_move: str
    """What led to this scene in words, for a screen reader."""
    step: tuple[int, int, int]
    """Round, tricks and cards: two scenes with the same step show the same cards."""


def scene_of(
    view: View,
    seats: Sequence[SeatInfo],
    order: str = "suit",
    *,
    taken: Trick | None = None,
    happened: Sequence[Event] = (),
    playable: Container[object] | None = None,
    hands: Sequence[Sequence[Card]] = (),
    bottom: int | None = None,
    said: Mapping[str, str] | None = None,
) -> Scene:
    """`taken` is a finished trick to leave on the table, `hands` are a replay's open hands, and `said` is by name."""
    leader, cards = (taken.leader, taken.cards) if taken else (view.leader, view.trick)
    lying = {(leader + place) % view.players: card for place, card in enumerate(cards)}
    winner = list(lying)[trick_winner(cards, view.omens, view.rules)] if cards and view.omens else None
    in_trick = {(view.leader + place) % view.players for place in range(len(view.trick))}
    takers = [trick.winner for trick in view.tricks]
    names = [one.name for one in seats]
    faces = faces_in(view)

    def seat(number: int) -> SceneSeat:
        bid = view.bids[number]
        short = None if bid is None or view.phase == "bidding" else bid - view.points[number]
        secret = view.phase == "bidding" and view.rules.bidding == "secret" and number not in view.turn
        return SceneSeat(
            name=names[number],
            tags=tuple(narration.seat_tags(seats, number, view.seat)),
            you=number == view.seat,
            dealer=number == view.dealer,
            to_move=number in view.turn and not taken,
            away=seats[number].presence != "here" or (seats[number].in_lesson and number != view.seat),
            bid=str(bid) if bid is not None else "√" if secret else "·",
            points=view.points[number],
            short=short,
            standing=narration.standing(short),
            total=view.totals[number],
            cards=view.cards - len(view.tricks) - (number in in_trick) if view.omens else 0,
            tricks=takers.count(number),
            played=faces[lying[number]] if number in lying else None,
            winning=number == winner,
            hand=tuple(faces[card] for card in in_order(hands[number], view, order)) if hands else (),
            said=said.get(names[number], "") if said else "",
        )

    def held(card: Card) -> Face:
        is_allowed = playable is None or card in playable
        return faces[card] if is_allowed else replace(faces[card], why_not=narration.why_not(card, view))

    deciding = narration.deciding_card(cards, view)
    mark = deciding[1] if deciding else ""
    kinds = set(map(type, happened))
    return Scene(
        phase=view.phase,
        progress=_progress(view, taken, brief=False),
        progress_brief=_progress(view, taken, brief=True),
        omens=faces.omens,
        seats=tuple(map(seat, range(view.players))),
        bottom=(view.seat or 0) if bottom is None else bottom,
        leader=leader,
        taken=taken is not None,
        facts=() if winner is None else _facts(view, cards, names[winner], mark, taken=taken is not None),
        trick_mark=mark,
        bid_sum=_bid_sum(view),
        hand=tuple(map(held, in_order(view.hand, view, order))),
        seated=view.seat is not None,
        dealt=view.cards,
        happened="deal" if events.Dealt in kinds else "card" if events.CardPlayed in kinds else "",
        last_move=" ".join(filter(None, (_spoken(event, view, names) for event in happened))),
        step=(view.round, len(view.tricks), len(view.trick)),
    )


def in_seat_of(scene: Scene, name: str) -> Scene:
    """Say above a scene that the reader has the cards of another player."""
    whose = _("as {name}").format(name=name)
    return replace(scene, progress=f"{scene.progress} · {whose}", progress_brief=f"{scene.progress_brief} · {whose}")


def without_reader(scene: Scene) -> Scene:
    """Call no seat `you`, for a reader who only looks over a player's shoulder."""
    return replace(scene, seats=tuple(replace(seat, tags=()) for seat in scene.seats))


def just_taken(view: View) -> Trick | None:
    """The trick that was finished last, until the next is led."""
    return view.tricks[-1] if view.tricks and not view.trick else None


def trick_number(view: View, taken: Trick | None) -> int:
    return min(view.cards, len(view.tricks) if taken else len(view.tricks) + 1)


def in_order(hand: Sequence[Card], view: View, order: str) -> list[Card]:
    """Sort a hand as the player likes to hold it. Suits alternate in colour, and the joker goes last."""

    def place(card: Card) -> tuple[int, ...]:
        if card.suit is None:
            return (99,)
        suit = SUIT_ORDER.index(card.suit)
        if order == "rank":
            return (card.rank, suit)
        if order == "omens":
            return ({BLESSING: 0, "": 1, CURSE: 2}[narration.mark_of(card, view)], suit, card.rank)
        return (suit, -card.rank if order == "suit-high" else card.rank)

    return sorted(hand, key=place)


def _spoken(event: Event, view: View, names: Sequence[str]) -> str:
    if isinstance(event, events.CardPlayed):
        return _("{name} plays {card}.").format(name=names[event.seat], card=spoken_name(event.card))
    line = narration.narrate(event, view, names)
    return line.text if line else ""


def _facts(view: View, cards: Sequence[Card], winner: str, mark: str, *, taken: bool) -> tuple[str, ...]:
    assert view.omens is not None
    asked = asked_suit(cards, view.omens, view.rules)
    worth = _("worth {value}").format(value=trick_value(cards, view.omens, view.rules))
    return (
        _("{suit} is asked").format(suit=SIGNS[asked]) if asked else _("no suit asked"),
        (_("{who} takes it") if taken else _("{who} is winning")).format(who=winner),
        f"{worth} {mark}" if mark else worth,
    )


def _bid_sum(view: View) -> str:
    known = [bid for bid in view.bids if bid is not None]
    secret = view.rules.bidding == "secret" and view.phase == "bidding"
    return _("bids add up to {sum}").format(sum=sum(known)) if known and not secret else ""


def _progress(view: View, taken: Trick | None, *, brief: bool) -> str:
    numbers = {"round": view.round, "rounds": view.final_round, "target": view.rules.target, "tricks": view.cards}
    numbers["trick"] = trick_number(view, taken)
    if view.rules.target and view.final_round == MOST_ROUNDS:
        text = _("Round {round}, to {target}")
    elif brief:
        text = _("Round {round}/{rounds}")
    else:
        text = _("Last round") if view.round == view.final_round > 1 else _("Round {round} of {rounds}")
    if view.phase == "playing" or view.tricks:
        text += " · " + (_("trick {trick}/{tricks}") if brief else _("trick {trick} of {tricks}"))
    return text.format(**numbers)
