"""A form for every rule."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from zv.game.refusal import Refusal
from zv.game.rules import NUMBERS, WORDS, Rules, check_fit
from zv.tui import rulebook
from zv.tui.keys import Key, TypedNumber
from zv.tui.screens.dialog import Confirm
from zv.tui.screens.form import Blank, Form
from zv.tui.screens.menu_page import MenuPage
from zv.tui.widgets.menu import Row, turned
from zv.words.language import N_, _
from zv.words.plain import clean_name

_LABELS = {
    "cards": (N_("Cards each"), N_("Who decides the size of a hand. Type a number to fix it.")),
    "bidding": (N_("Bidding"), N_("In turn and aloud, or all at once and shown when the last bid is in.")),
    "omens": (N_("Blessing and curse"), N_("Two whole suits, or just two cards that someone holds.")),
    "same_suit": (N_("Open cards of one suit"), N_("Draw another, or play a round in which nothing is blessed.")),
    "joker": (N_("Joker"), N_("A joker may always be played, and curses its trick.")),
    "joker_lead": (N_("A led joker"), N_("It asks for the curse suit, or leaves the suit to the next card.")),
    "blessing_points": (N_("Blessed trick"), N_("The points for a blessed trick.")),
    "curse_points": (N_("Cursed trick"), N_("The points for a cursed trick. Below 0, bids can be negative too.")),
    "exact_bonus": (N_("Exact bid"), N_("The bonus for taking exactly the points that you bid.")),
    "rounds": (N_("Rounds"), N_("Use ←→ or type a number.")),
    "target": (N_("Target"), N_("Use ←→ or type a number.")),
}
_VALUES = {
    ("cards", "dealer"): N_("the dealer chooses"),
    ("cards", "random"): N_("drawn each round"),
    ("bidding", "open"): N_("in turn"),
    ("bidding", "secret"): N_("in secret"),
    ("omens", "suits"): N_("two suits"),
    ("omens", "cards"): N_("two cards"),
    ("same_suit", "redraw"): N_("draw another"),
    ("same_suit", "curse"): N_("that suit is cursed"),
    ("joker", "dealt"): N_("one, always dealt"),
    ("joker", "deck"): N_("one, in the deck"),
    ("joker", "each"): N_("one for everyone"),
    ("joker", "none"): N_("no joker"),
    ("joker_lead", "curse"): N_("asks the curse suit"),
    ("joker_lead", "free"): N_("asks no suit"),
}
_LENGTHS = {"deals": N_("everyone deals once"), "rounds": N_("a number of rounds"), "target": N_("up to a score")}


class RulesForm(MenuPage[Rules]):
    """Escape keeps the changes too: nothing that was set is lost."""

    def __init__(self, rules: Rules, players: int) -> None:
        super().__init__()
        self.rules, self.players = rules, players
        self._number, self._typing_in = TypedNumber(), ""

    @property
    def _length(self) -> str:
        return "rounds" if self.rules.rounds else "target" if self.rules.target else "deals"

    def heading(self) -> str:
        return f"{_('Rules')} · {rulebook.duration(self.rules, self.players)}"

    def rows(self) -> Sequence[Row]:
        length = Row(_("Length"), value=_(_LENGTHS[self._length]), turn=self._turn_length)
        keys = [key for key in _LABELS if key not in _LENGTHS]
        return [
            length,
            *map(self._row, [self._length, *keys] if self._length in _LABELS else keys),
            Row(_("Save as house rules…"), self._save),
            Row(_("Done"), self._done),
        ]

    def leave_key(self) -> Key:
        return Key("escape", self._done, "Esc", _("done"))

    def typed(self, character: str) -> None:
        key = next((key for key in NUMBERS if _(_LABELS[key][0]) == self.menu.current.label), None)
        if key is None:
            return
        if key != self._typing_in:
            self._number, self._typing_in = TypedNumber(), key
        numbers = self._numbers(key)
        if numbers[0] < 0 and not self._number.text:
            self._number.text = "-"
        if (number := self._number.press(character, numbers)) is not None:
            number = -abs(number) if numbers[0] < 0 else number
            if number in numbers:
                self.rules = replace(self.rules, **{key: number})

    def _row(self, key: str) -> Row:
        label, note = _LABELS[key]
        value = getattr(self.rules, key)
        shown = _(_VALUES[key, value]) if isinstance(value, str) else str(value)
        return Row(_(label), value=shown, turn=partial(self._turn, key), note=_(note))

    def _numbers(self, key: str) -> range:
        return self.rules.hand_sizes(self.players) if key == "cards" else NUMBERS.get(key, range(0))

    def _turn(self, key: str, step: int) -> None:
        options: list[str | int] = [*WORDS.get(key, ()), *self._numbers(key)]
        self._typing_in = ""
        self.rules = replace(self.rules, **{key: turned(options, getattr(self.rules, key), step)})

    def _turn_length(self, step: int) -> None:
        length = turned(list(_LENGTHS), self._length, step)
        self.rules = replace(
            self.rules, rounds=8 if length == "rounds" else None, target=50 if length == "target" else None
        )

    def _done(self) -> None:
        check_fit(self.rules, self.players)
        self.close(self.rules)

    async def _save(self) -> None:
        async def save(typed: str) -> None:
            name, saved = clean_name(typed), self.app.settings.house_rules
            question = _("Replace the house rules '{name}'?").format(name=name)
            if name in saved and not await self.app.open(Confirm(_("Replace?"), question, _("Yes"))):
                raise Refusal("choose_another_name")
            self.app.remember(house_rules=saved | {name: self.rules})

        if await self.app.open(Form(_("House rules"), "", [Blank(_("Name"))], save)):
            self._done()
