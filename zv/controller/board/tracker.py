"""The card tracker: which cards are gone, which are the reader's, and who is out of a suit."""

from collections.abc import Sequence

from zv.bots.memory import cards_gone, unseen_jokers, voids
from zv.controller.core.user import User
from zv.controller.display.display import Action
from zv.controller.display.figures import TrackedCard, TrackedSuit, Tracker
from zv.controller.display.scene import SUIT_ORDER
from zv.controller.text import narration
from zv.game.cards import DECK, Card, Suit
from zv.game.view import View
from zv.words.cards import SIGNS, rank_name
from zv.words.language import _, ngettext, pgettext


def tracker_actions(user: User, view: View) -> list[Action]:
    def toggle() -> None:
        user.game.tracking = not user.game.tracking

    is_open = user.game.tracking
    rank = -1 if is_open else 3
    action = Action("gone", _("cards gone"), toggle, "felt", keys="g", icon="gone", rank=rank, marked=is_open)
    return [action] if view.phase == "playing" else []


def tracker_of(user: User, view: View, names: Sequence[str]) -> Tracker | None:
    """The tracker, if the person has it open and cards are being played."""
    if not user.game.tracking or view.phase != "playing":
        return None
    gone, lacking = cards_gone(view), sorted(voids(view))

    def tracked(card: Card) -> TrackedCard:
        assert card.suit is not None
        if card in view.hand:
            return TrackedCard(rank_name(card), "mine")
        return TrackedCard(rank_name(card), "gone" if card in gone[card.suit] else "unseen")

    def row(suit: Suit) -> TrackedSuit:
        cards = [card for card in DECK[::-1] if card.suit == suit]
        mark = narration.mark_of(cards[0], view) if view.rules.omens == "suits" else ""
        out = ", ".join(names[seat] for seat, lacks in lacking if lacks == suit and seat != view.seat)
        out = _("out: {names}").format(names=out) if out else ""
        return TrackedSuit(suit, SIGNS[suit], mark, tuple(map(tracked, cards)), out)

    states = (
        TrackedCard(pgettext("tracker", "yours"), "mine"),
        TrackedCard(pgettext("tracker", "unseen"), "unseen"),
        TrackedCard(pgettext("tracker", "gone"), "gone"),
    )
    return Tracker(_("The cards that are gone"), tuple(map(row, SUIT_ORDER)), states, _jokers(view))


def _jokers(view: View) -> str:
    if view.rules.joker == "none":
        return ""
    count = unseen_jokers(view)
    words = ngettext("{count} joker unseen", "{count} jokers unseen", count) if count else _("no joker unseen")
    return words.format(count=count)
