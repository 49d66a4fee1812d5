"""The game in sentences: what happened, why a trick is worth what it is, and where each player stands."""

from collections.abc import Iterator, Sequence

from zv.controller.text.lines import Line
from zv.game import events
from zv.game.cards import JOKER, Card
from zv.game.events import Event
from zv.game.rules import Rules
from zv.game.trick import Omens, Trick, blesses, curses
from zv.game.view import View
from zv.net.messages import SeatInfo
from zv.words.cards import BLESSING, CURSE, card_name, suit_name
from zv.words.language import _, listed, ngettext, pgettext

Names = Sequence[str]


def points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count).format(count=count)


def mark_of(card: Card, view: View) -> str:
    return mark_under(card, view.omens, view.rules)


def mark_under(card: Card, omens: Omens | None, rules: Rules) -> str:
    if omens is None:
        return ""
    return CURSE if curses(card, omens, rules) else BLESSING if blesses(card, omens, rules) else ""


def deciding_card(cards: Sequence[Card], view: View) -> tuple[Card, str] | None:
    """The first card that gives a trick its value, with its mark; None in a plain trick."""
    marked = [(card, mark_of(card, view)) for card in cards]
    return next((pair for mark in (CURSE, BLESSING) for pair in marked if pair[1] == mark), None)


def _why_worth(trick: Trick, view: View) -> str:
    deciding = deciding_card(trick.cards, view)
    if deciding is None:
        return _("no blessing, no curse")
    card, mark = deciding
    if mark == BLESSING:
        return _("{card} blessed it").format(card=card_name(card))
    if any(mark_of(other, view) == BLESSING for other in trick.cards):
        return _("{card} cursed it, and a curse beats a blessing").format(card=card_name(card))
    return _("{card} cursed it").format(card=card_name(card))


def trick_taken(trick: Trick, view: View, names: Names) -> str:
    text = _("You take {points}: {why}.") if trick.winner == view.seat else _("{name} takes {points}: {why}.")
    return text.format(name=names[trick.winner], points=points(trick.value), why=_why_worth(trick, view))


def verdict(view: View, names: Names) -> str:
    if view.winners == (view.seat,):
        return _("You win!")
    winners = listed([names[seat] for seat in view.winners])
    return ngettext("{names} wins!", "{names} share the win!", len(view.winners)).format(names=winners)


def narrate(event: Event, view: View, names: Names) -> Line | None:
    """Word an event for the log. Single cards are left out, since the table shows those."""
    match event:
        case events.RoundBegun(number, dealer):
            return Line(_("Round {round}: {name} deals.").format(round=number, name=names[dealer]), "news")
        case events.Dealt(cards):
            left = view.rules.stock(view.players) - cards * view.players
            return Line(_("{cards} cards each, {left} not dealt.").format(cards=cards, left=left), "quiet")
        case events.BidMade(seat, None):
            return Line(_("{name} has bid.").format(name=names[seat]), "quiet")
        case events.BidMade(seat, bid):
            return Line(_("{name} bids {bid}.").format(name=names[seat], bid=bid), "quiet")
        case events.TrickTaken(trick):
            return Line(trick_taken(trick, view, names))
        case events.LastRoundCalled(number):
            return Line(_("Round {round} is the last one.").format(round=number), "news")
        case events.GameEnded():
            return Line(verdict(view, names), "news")
    return None


def round_so_far(view: View) -> Iterator[Event]:
    """The events of this round so far, for someone who was not there."""
    if view.round:
        yield events.RoundBegun(view.round, view.dealer)
    if view.omens:
        yield events.Dealt(view.cards, view.omens)
        for offset in range(view.players):
            if (bid := view.bids[seat := (view.dealer + 1 + offset) % view.players]) is not None:
                yield events.BidMade(seat, bid)
        yield from map(events.TrickTaken, view.tricks)


def what_to_play(view: View) -> str:
    asked = view.asked_suit
    if asked is None:
        return _("Your turn: play any card.") if view.trick else _("Your turn: lead any card.")
    if all(card.suit != asked for card in view.hand):
        return _("Your turn. You have no {suit}, so play any card.").format(suit=suit_name(asked))
    text = _("Your turn. Follow {suit}, or play the joker.") if JOKER in view.hand else _("Your turn. Follow {suit}.")
    return text.format(suit=suit_name(asked))


def why_not(card: Card, view: View) -> str:
    if view.asked_suit is None:
        return _("Not {card}: this table does not allow it now.").format(card=card_name(card))
    text = _("Not {card}: you have {suit}, so you must follow suit.")
    if JOKER in view.hand:
        text += " " + _("The joker is allowed too.")
    return text.format(card=card_name(card), suit=suit_name(view.asked_suit))


def waiting_for(view: View, names: Names) -> str:
    others = [names[seat] for seat in view.turn if seat != view.seat]
    if not others:
        return ""
    if view.phase == "choosing":
        return _("{name} deals, and chooses the number of cards.").format(name=others[0])
    if view.phase == "bidding":
        return ngettext("{names} is bidding.", "{names} are bidding.", len(others)).format(names=listed(others))
    return _("{name} is to play.").format(name=others[0])


def standing(short: int | None) -> Line:
    """Say whether a seat is under, on or over its bid, from the points that it is `short`."""
    if short is None:
        return Line("")
    if short > 0:
        return Line(_("needs {count}").format(count=short), "quiet")
    return Line(_("{count} over").format(count=-short), "warning") if short else Line(_("on bid"), "good")


def seat_tags(seats: Sequence[SeatInfo], seat: int, you: int | None) -> list[str]:
    """The words that stand beside a player's name."""
    info = seats[seat]
    if info.stand_in:
        return [_("bot plays")]
    if info.presence != "here":
        return [pgettext("has left", "quit") if info.presence == "quit" else _("disconnected")]
    if info.in_lesson and seat != you:
        return [_("in a lesson")]
    among_people = sum(not other.bot for other in seats) > 1
    tags = [_("you")] if seat == you else [_("bot")] if info.bot else []
    return [*tags, _("hints")] if info.hints and among_people and not info.bot else tags
