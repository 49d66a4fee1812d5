"""The game in sentences: what happened, why a trick is worth what it is, and where each player stands."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from zv.game import events
from zv.game.cards import JOKER, Card
from zv.game.events import Event
from zv.game.trick import Trick, blesses, curses
from zv.game.view import View
from zv.net.messages import SeatInfo
from zv.tui.look import BLESSING, CURSE
from zv.tui.scene import Scene
from zv.words.cards import card_name, suit_name
from zv.words.language import _, ngettext, pgettext


class Line(NamedTuple):
    text: str
    ink: str = ""


def listed(names: Sequence[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return _("{some} and {last}").format(some=", ".join(names[:-1]), last=names[-1])


def bracketed(tags: Sequence[str]) -> str:
    return f"({', '.join(tags)})" if tags else ""


def points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count).format(count=count)


def deciding_card(cards: Sequence[Card], view: View) -> tuple[Card, str] | None:
    """The first card that gives a trick its value, with its mark; None in a plain trick."""
    if view.omens:
        for test, mark in ((curses, CURSE), (blesses, BLESSING)):
            for card in cards:
                if test(card, view.omens, view.rules):
                    return card, mark
    return None


def why(trick: Trick, view: View) -> str:
    deciding = deciding_card(trick.cards, view)
    if deciding is None:
        return _("no blessing, no curse")
    card, mark = deciding
    if mark == BLESSING:
        return _("{card} blessed it").format(card=card_name(card))
    if view.omens and any(blesses(other, view.omens, view.rules) for other in trick.cards):
        return _("{card} cursed it, and a curse beats a blessing").format(card=card_name(card))
    return _("{card} cursed it").format(card=card_name(card))


def trick_taken(trick: Trick, scene: Scene) -> str:
    mine = trick.winner == scene.view.seat
    text = _("You take {points}: {why}.") if mine else _("{name} takes {points}: {why}.")
    return text.format(name=scene.names[trick.winner], points=points(trick.value), why=why(trick, scene.view))


def verdict(scene: Scene) -> str:
    view = scene.view
    if view.winners == (view.seat,):
        return _("You win!")
    names = listed([scene.names[seat] for seat in view.winners])
    return ngettext("{names} wins!", "{names} share the win!", len(view.winners)).format(names=names)


def narrate(happened: Sequence[Event], scene: Scene) -> Iterator[Line]:
    """Lines for the log. Single cards are left out: the table shows those."""
    view, names = scene.view, scene.names
    for event in happened:
        match event:
            case events.RoundBegun(number, dealer):
                yield Line(_("Round {round}: {name} deals.").format(round=number, name=names[dealer]), "accent")
            case events.Dealt(cards):
                left = view.rules.stock(view.players) - cards * view.players
                yield Line(_("{cards} cards each, {left} not dealt.").format(cards=cards, left=left), "soft")
            case events.BidMade(seat, None):
                yield Line(_("{name} has bid.").format(name=names[seat]), "soft")
            case events.BidMade(seat, bid):
                yield Line(_("{name} bids {bid}.").format(name=names[seat], bid=bid), "soft")
            case events.TrickTaken(trick):
                yield Line(trick_taken(trick, scene))
            case events.LastRoundCalled(number):
                yield Line(_("Round {round} is the last one.").format(round=number), "accent")
            case events.GameEnded():
                yield Line(verdict(scene), "accent")


def what_to_play(view: View) -> str:
    asked = view.asked_suit
    if asked is None:
        return _("Your turn: play any card.") if view.trick else _("Your turn: lead any card.")
    if all(card.suit != asked for card in view.hand):
        return _("Your turn. You have no {suit}, so play any card.").format(suit=suit_name(asked))
    text = _("Your turn. Follow {suit}, or play the joker.") if JOKER in view.hand else _("Your turn. Follow {suit}.")
    return text.format(suit=suit_name(asked))


def why_not(card: Card, view: View) -> str:
    assert view.asked_suit is not None
    text = _("Not {card}: you have {suit}, so you must follow suit.")
    if JOKER in view.hand:
        text += " " + _("The joker is allowed too.")
    return text.format(card=card_name(card), suit=suit_name(view.asked_suit))


def waiting_for(scene: Scene) -> str:
    view = scene.view
    others = [scene.names[seat] for seat in view.turn if seat != view.seat]
    if not others:
        return ""
    if view.phase == "choosing":
        return _("{name} deals, and chooses the number of cards.").format(name=others[0])
    if view.phase == "bidding":
        return ngettext("{names} is bidding.", "{names} are bidding.", len(others)).format(names=listed(others))
    return _("{name} is to play.").format(name=others[0])


def standing(view: View, seat: int) -> Line:
    """Whether a seat is under, on or over its bid."""
    bid = view.bids[seat]
    if bid is None or view.phase == "bidding":
        return Line("")
    short = bid - view.points[seat]
    if short > 0:
        return Line(_("needs {count}").format(count=short), "soft")
    return Line(_("{count} over").format(count=-short), "bad") if short else Line(_("on bid"), "good")


def shown_bid(view: View, seat: int) -> str:
    """The bid; a tick for one that is made but secret."""
    if view.bids[seat] is not None:
        return str(view.bids[seat])
    return "√" if view.phase == "bidding" and view.rules.bidding == "secret" and seat not in view.turn else "·"


def bid_sum(view: View) -> str:
    known = [bid for bid in view.bids if bid is not None]
    secret = view.rules.bidding == "secret" and view.phase == "bidding"
    return _("bids add up to {sum}").format(sum=sum(known)) if known and not secret else ""


def seat_tags(seats: Sequence[SeatInfo], seat: int, you: int | None) -> list[str]:
    """What to say beside a name."""
    info = seats[seat]
    if info.stand_in:
        return [_("bot plays")]
    if info.presence != "here":
        return [pgettext("has left", "quit") if info.presence == "quit" else _("disconnected")]
    among_people = sum(not other.bot for other in seats) > 1
    tags = [_("you")] if seat == you else [_("bot")] if info.bot else []
    return [*tags, _("hints")] if info.hints and among_people and not info.bot else tags
