"""Why a bid or a card is good or bad, in the players' words. Each reason is a fact that follows from the view."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from zv.bots import memory
from zv.game.cards import JOKER, Card, Suit
from zv.game.trick import blesses, trick_value, trick_winner
from zv.game.view import View
from zv.words.cards import card_name, suit_name
from zv.words.language import N_, _

MOST_REASONS = 3

SENTENCES = {
    "makes_bid": N_("{card} takes this trick, and that puts you exactly on your bid."),
    "overshoots": N_("{card} takes this trick, and that puts you over your bid."),
    "takes_needed": N_("{card} takes this trick, and you still need {number}."),
    "takes_extra": N_("Your bid is out of reach, so every point counts: {card} takes this trick."),
    "takes_nothing": N_("{card} takes this trick, but it is cursed, so your points stay as they are."),
    "takes_penalty": N_("{card} takes this cursed trick, and that costs you {number}."),
    "gives_up": N_("{card} lets this trick go, and without it you cannot make your bid."),
    "sheds": N_("You are on your bid, so get rid of {card} now: it cannot take this trick."),
    "ducks": N_("You are on your bid, and {card} cannot take this trick."),
    "lets_go": N_("{card} cannot take this trick, and you still need {number}."),
    "risks_trick": N_("You are on your bid, and {card} may take this trick."),
    "spoils_with_curse": N_("{name} needs points and is winning this trick; {card} curses it."),
    "overfeeds": N_("{name} takes this trick, and that is more than they bid."),
    "feeds": N_("{name} takes this trick, and is then exactly on their bid."),
    "highest": N_("Nobody else has higher {suit} than {card}."),
    "lowest": N_("Nobody else has lower {suit} than {card}."),
    "alone": N_("Nobody else has {suit} left."),
    "may_curse": N_("{name} has no {suit} left, and may curse this trick."),
    "beatable": N_("You have not yet seen {number} of the {suit} above {card}."),
    "keeps_top": N_("You keep {card}, and nobody else has higher {suit}."),
    "keeps_joker": N_("You keep the joker, as a way out of a later trick."),
    "empties_suit": N_("After {card} you have no {suit} left, so you can discard when they are led."),
    "holds_top_blessing": N_("You hold {card}: nobody has higher {suit}, and those are blessed."),
    "holds_top": N_("You hold {card}, and nobody has higher {suit}."),
    "holds_low_cards": N_("You hold a 5 or lower in each of your suits, to duck with."),
    "holds_nothing_high": N_("Apart from curse cards, you hold nothing above a 10."),
    "holds_joker": N_("Your joker gets you out of one trick that you do not want."),
    "holds_curses": N_("You hold {number} curse cards, and a trick with one of those earns nothing."),
    "holds_bare": N_("You hold no lower {suit} than {card}, so it is hard to duck there."),
    "needs_blessings": N_("This bid needs a blessed trick, and you hold no blessing card."),
}


class Reason(Struct, frozen=True):
    """A fact that speaks for or against a move: a key of `SENTENCES`, and the values for its blanks."""

    kind: str
    card: Card | None = None
    suit: Suit | None = None
    seat: int | None = None
    number: int | None = None


def sentence(reason: Reason, names: Sequence[str]) -> str:
    """Word a reason in the reader's language. `names` go by seat."""
    template = _(SENTENCES[reason.kind])
    text = template.format(
        card=card_name(reason.card) if reason.card else "",
        suit=suit_name(reason.suit) if reason.suit else "",
        name="" if reason.seat is None else names[reason.seat],
        number=reason.number,
    )
    return text if template.startswith("{name}") else text[0].upper() + text[1:]


def reasons_for(view: View, answer: int | Card, *, good: bool) -> tuple[Reason, ...]:
    """List what speaks for a good answer, or against another. The most telling comes first, and there may be none."""
    arguments = _CardArguments(view, answer).all() if isinstance(answer, Card) else _bid_arguments(view, answer)
    return tuple(reason for speaks_for, reason in arguments if speaks_for == good)[:MOST_REASONS]


_Arguments = Iterator[tuple[bool, Reason]]
"""Reasons, each with whether it speaks for the answer."""


def _bid_arguments(view: View, bid: int) -> _Arguments:
    known = memory.SeatKnowledge(view)
    omens, rules = known.omens, known.rules
    clean = sorted((card for card in view.hand if not known.curses(card)), reverse=True)
    tops = [card for card in clean if not known.unseen_above(card)]
    lowest = {card.suit: card for card in sorted(view.hand, reverse=True) if card != JOKER}
    if bid > view.cards and not any(blesses(card, omens, rules) for card in view.hand):
        yield False, Reason("needs_blessings")
    for card in {card.suit: card for card in reversed(tops)}.values():
        is_blessed = rules.omens == "suits" and blesses(card, omens, rules)
        yield bid > 0, Reason("holds_top_blessing" if is_blessed else "holds_top", card, card.suit)
    if all(card.rank <= 10 for card in clean):
        yield bid <= 0, Reason("holds_nothing_high")
    if all(card.rank <= 5 for card in lowest.values()):
        yield bid <= 0, Reason("holds_low_cards")
    for card in clean:
        if card.rank > 10 and card == lowest[card.suit]:
            yield bid > 0, Reason("holds_bare", card, card.suit)
    if JOKER in view.hand and bid <= 0:
        yield True, Reason("holds_joker")
    if (cursing := len(view.hand) - len(clean)) * 2 >= view.cards:
        yield bid <= 0, Reason("holds_curses", number=cursing)


class _CardArguments(memory.SeatKnowledge):
    def __init__(self, view: View, card: Card) -> None:
        super().__init__(view)
        self.card = card
        trick = (*view.trick, card)
        self.winner = (view.leader + trick_winner(trick, self.omens, self.rules)) % view.players
        self.value = trick_value(trick, self.omens, self.rules)
        self.is_cursed = any(map(self.curses, trick))
        self.kept = [held for held in view.hand if held != card]

    def all(self) -> _Arguments:
        if self.winner != self.seat:
            yield from self._losing()
        elif self.later_seats:
            yield from self._winning_for_now()
        else:
            yield from self._taking()
        yield from self._keeping()

    def _taking(self) -> _Arguments:
        card, need, value = self.card, self.need, self.value
        if value < 0 and need != value:
            yield need < 0, Reason("takes_penalty", card, number=-value)
        elif value == 0:
            yield need == 0, Reason("takes_nothing", card)
        elif need == value:
            yield True, Reason("makes_bid", card)
        elif 0 <= need < value:
            yield False, Reason("overshoots", card)
        elif need > value:
            yield True, Reason("takes_needed", card, number=need)
        elif self.rules.curse_points == 0:
            yield True, Reason("takes_extra", card)

    def _winning_for_now(self) -> _Arguments:
        card, suit = self.card, self.card.suit
        wants = self.need != 0
        if suit is None:
            return
        above = self.unseen_above(card)
        below = sum(other.suit == suit and other < card for other in self.unseen)
        if not above + below:
            yield wants, Reason("alone", suit=suit)
        elif not above:
            yield wants or self.is_cursed, Reason("highest", card, suit)
        elif not below:
            yield not wants, Reason("lowest", card, suit)
        elif self.need > 0 and not self.is_cursed:
            yield False, Reason("beatable", card, suit, number=above)
        if not wants and below and not self.is_cursed:
            yield False, Reason("risks_trick", card)
        threats = [seat for seat in self.later_seats if (seat, suit) in self.voids and self._may_curse(seat)]
        if threats and not self.is_cursed:
            yield not wants, Reason("may_curse", suit=suit, seat=threats[0])

    def _losing(self) -> _Arguments:
        view, card = self.view, self.card
        was_cursed = any(map(self.curses, view.trick))
        could_win = any(memory.would_win(other, view) for other in view.legal_cards)
        if self.need == 0:
            others = (other for other in view.legal_cards if other != card)
            is_high = card.rank > 10 and any(other < card for other in others)
            yield True, Reason("sheds" if is_high else "ducks", card)
        elif self.need > 0 and not was_cursed and could_win:
            if self.need > len(self.kept) * self.rules.blessing_points:
                yield False, Reason("gives_up", card)
            else:
                yield False, Reason("lets_go", card, number=self.need)
        if self.is_cursed and not was_cursed and self.needs[self.winner] > 0:
            yield True, Reason("spoils_with_curse", card, seat=self.winner)
        elif not self.later_seats and 0 <= self.needs[self.winner] < self.value:
            yield True, Reason("overfeeds", seat=self.winner)
        elif not self.later_seats and self.needs[self.winner] == self.value != 0:
            yield False, Reason("feeds", seat=self.winner)

    def _keeping(self) -> _Arguments:
        card = self.card
        legal = self.view.legal_cards
        tops = [held for held in legal if held != card and not self.curses(held) and not self.unseen_above(held)]
        top = max(tops, default=None)
        if top and self.need >= 0 and (card.suit != top.suit or self.unseen_above(card)):
            yield self.need > 0, Reason("keeps_top", top, top.suit)
        if self.need == 0 and len(self.kept) > 1:
            could_choose = len({other.suit for other in legal} - {None}) > 1
            if card.suit and could_choose and all(held.suit != card.suit for held in self.kept):
                yield True, Reason("empties_suit", card, card.suit)
            if JOKER in self.kept:
                yield True, Reason("keeps_joker")

    def _may_curse(self, seat: int) -> bool:
        return any(self.curses(card) and (seat, card.suit) not in self.voids for card in self.unseen)
