"""Why a bid or a card is good or bad, in the players' words. Each reason is a fact that follows from the view."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from zv.bots import memory
from zv.game.cards import JOKER, Card, Suit
from zv.game.trick import asked_suit, blesses, curses, trick_value, trick_winner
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
    kind: str
    """A key of `SENTENCES`."""
    card: Card | None = None
    suit: Suit | None = None
    seat: int | None = None
    number: int | None = None


def sentence(reason: Reason, names: Sequence[str]) -> str:
    """In the reader's language. `names` go by seat."""
    template = _(SENTENCES[reason.kind])
    text = template.format(
        card=card_name(reason.card) if reason.card else "",
        suit=suit_name(reason.suit) if reason.suit else "",
        name="" if reason.seat is None else names[reason.seat],
        number=reason.number,
    )
    return text if template.startswith("{name}") else text[0].upper() + text[1:]


def reasons_for(view: View, answer: int | Card, *, good: bool) -> tuple[Reason, ...]:
    """What speaks for a good answer, or against another. The most telling comes first, and there may be none."""
    facts = _Card(view, answer).facts() if isinstance(answer, Card) else _about_bid(view, answer)
    return tuple(reason for speaks_for, reason in facts if speaks_for == good)[:MOST_REASONS]


Facts = Iterator[tuple[bool, Reason]]
"""Each with whether it speaks for the answer."""


def _about_bid(view: View, bid: int) -> Facts:
    assert view.omens is not None
    omens, rules, unseen = view.omens, view.rules, memory.unseen(view)
    clean = sorted((card for card in view.hand if not curses(card, omens, rules)), reverse=True)
    tops = [card for card in clean if not any(other.suit == card.suit and other > card for other in unseen)]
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


class _Card:
    """What is certain about one legal card."""

    def __init__(self, view: View, card: Card) -> None:
        assert view.omens is not None and view.seat is not None
        self.view, self.card, self.omens, self.rules = view, card, view.omens, view.rules
        self.needs = [(bid or 0) - points for bid, points in zip(view.bids, view.points, strict=True)]
        self.need = self.needs[view.seat]
        self.unseen, self.voids = memory.unseen(view), memory.voids(view)
        trick = (*view.trick, card)
        self.asked = asked_suit(trick, self.omens, self.rules)
        self.later = [(view.seat + step) % view.players for step in range(1, view.players - len(view.trick))]
        self.winner = (view.leader + trick_winner(trick, self.omens, self.rules)) % view.players
        self.is_winning = self.winner == view.seat
        self.value = trick_value(trick, self.omens, self.rules)
        self.is_cursed = any(curses(played, self.omens, self.rules) for played in trick)
        self.kept = [held for held in view.hand if held != card]

    def facts(self) -> Facts:
        if not self.is_winning:
            yield from self._losing()
        elif self.later:
            yield from self._leading()
        else:
            yield from self._taking()
        yield from self._keeping()

    def _taking(self) -> Facts:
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

    def _leading(self) -> Facts:
        """The card is winning, and others have yet to play."""
        card, suit, wants = self.card, self.card.suit, self.need != 0
        if suit is None:
            return
        above, below = self._unseen_above(card), sum(other.suit == suit and other < card for other in self.unseen)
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
        if not self.is_cursed:
            for seat in [seat for seat in self.later if (seat, suit) in self.voids and self._may_curse(seat)][:1]:
                yield not wants, Reason("may_curse", suit=suit, seat=seat)

    def _losing(self) -> Facts:
        view, card, rival = self.view, self.card, self.winner
        was_cursed = any(curses(played, self.omens, self.rules) for played in view.trick)
        if self.need == 0:
            others = (other for other in view.legal_cards if other != card)
            is_high = card.rank > 10 and any(other < card for other in others)
            yield True, Reason("sheds" if is_high else "ducks", card)
        elif self.need > 0 and not was_cursed and any(map(self._would_win, view.legal_cards)):
            if self.need > len(self.kept) * self.rules.blessing_points:
                yield False, Reason("gives_up", card)
            else:
                yield False, Reason("lets_go", card, number=self.need)
        if self.is_cursed and not was_cursed and self.needs[rival] > 0:
            yield True, Reason("spoils_with_curse", card, seat=rival)
        elif not self.later and 0 <= self.needs[rival] < self.value:
            yield True, Reason("overfeeds", seat=rival)
        elif not self.later and self.needs[rival] == self.value != 0:
            yield False, Reason("feeds", seat=rival)

    def _keeping(self) -> Facts:
        card, legal = self.card, self.view.legal_cards
        tops = [held for held in legal if held != card and not curses(held, self.omens, self.rules)]
        for top in sorted((held for held in tops if not self._unseen_above(held)), reverse=True)[:1]:
            if self.need >= 0 and not (card.suit == top.suit and not self._unseen_above(card)):
                yield self.need > 0, Reason("keeps_top", top, top.suit)
        if self.need == 0 and len(self.kept) > 1:
            could_choose = len({other.suit for other in legal} - {None}) > 1
            if card.suit and could_choose and all(held.suit != card.suit for held in self.kept):
                yield True, Reason("empties_suit", card, card.suit)
            if JOKER in self.kept:
                yield True, Reason("keeps_joker")

    def _would_win(self, card: Card) -> bool:
        return trick_winner((*self.view.trick, card), self.omens, self.rules) == len(self.view.trick)

    def _unseen_above(self, card: Card) -> int:
        return sum(other.suit == card.suit and other > card for other in self.unseen)

    def _may_curse(self, seat: int) -> bool:
        return any(curses(card, self.omens, self.rules) and (seat, card.suit) not in self.voids for card in self.unseen)
