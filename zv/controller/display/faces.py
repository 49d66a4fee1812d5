"""Cards as they are shown and spoken. That depends only on the language and on a round's open cards."""

from functools import cached_property, lru_cache

from msgspec import Struct

from zv.controller.text import narration
from zv.game.cards import Card
from zv.game.rules import Rules
from zv.game.trick import Omens
from zv.game.view import View
from zv.words.cards import BLESSING, CURSE, SIGNS, card_label, card_name, spoken_name
from zv.words.language import _, spoken


class Face(Struct, frozen=True):
    card: Card
    label: str
    spoken: str
    mark: str = ""
    """The sign of the blessing or of the curse, on a card that brings one."""
    why_not: str = ""
    """Why this card in the hand cannot be played now; empty if it can."""


class Omen(Struct, frozen=True):
    """One of the two open cards: the blessing or the curse."""

    mark: str
    title: str
    face: Face
    reach: str
    """Which cards it holds for: `any ♣`, or `only 4♣`."""
    value: str
    """What it makes a trick worth; empty if it holds for no card."""
    also: str = ""


class RoundFaces(dict[Card, Face]):
    """The face of each card in one round. It is worked out when it is first looked up."""

    def __init__(self, omens: Omens | None, rules: Rules) -> None:
        self._omens = omens
        self._rules = rules

    def __missing__(self, card: Card) -> Face:
        mark = narration.mark_under(card, self._omens, self._rules)
        return self.setdefault(card, Face(card, card_label(card), spoken_name(card), mark))

    @cached_property
    def omens(self) -> tuple[Omen, ...]:
        if self._omens is None:
            return ()
        rules = self._rules
        blessing, curse = self[self._omens.blessing], self[self._omens.curse]

        def reach(card: Card) -> str:
            if rules.omens == "suits" and card.suit:
                return _("any {suit}").format(suit=SIGNS[card.suit])
            return _("only {card}").format(card=card_name(card))

        blesses = (reach(blessing.card), str(rules.blessing_points)) if blessing.mark == BLESSING else (_("none"), "")
        joker = "" if rules.joker == "none" else _("or joker")
        return (
            Omen(BLESSING, _("Blessing"), blessing, *blesses),
            Omen(CURSE, _("Curse"), curse, reach(curse.card), str(rules.curse_points), joker),
        )


def faces_in(view: View) -> RoundFaces:
    """The faces in the reader's language. Those at one table who read the same language share them."""
    return _shared(spoken(), view.omens, view.rules)


@lru_cache(maxsize=256)
def _shared(_language: str, omens: Omens | None, rules: Rules) -> RoundFaces:
    return RoundFaces(omens, rules)


def omens_in_brief(view: View) -> str:
    """Write the open cards on one line, as in `☼ any ♣ = 2   † any ♥ or joker = 0`."""
    parts = ((omen.mark, omen.reach, omen.also, "=", omen.value) for omen in faces_in(view).omens if omen.value)
    return "   ".join(" ".join(filter(None, part)) for part in parts)
