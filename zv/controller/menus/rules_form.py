"""A form for every rule."""

from functools import partial

from msgspec.structs import replace

from zv.controller.core.dialogs import Confirm, Form
from zv.controller.core.user import Page, User
from zv.controller.display.display import Action, Display, Field, options
from zv.controller.text import rulebook
from zv.game.refusal import Refusal
from zv.game.rules import NUMBERS, WORDS, Rules, check_fit
from zv.words.language import N_, _
from zv.words.plain import clean_name

_LABELS = {
    "cards": (N_("Cards each"), N_("Who decides the size of a hand.")),
    "bidding": (N_("Bidding"), N_("In turn and aloud, or all at once and shown when the last bid is in.")),
    "omens": (N_("Blessing and curse"), N_("Two whole suits, or just two cards that someone holds.")),
    "same_suit": (N_("Open cards of one suit"), N_("Draw another, or play a round in which nothing is blessed.")),
    "joker": (N_("Joker"), N_("A joker may always be played, and curses its trick.")),
    "joker_lead": (N_("A led joker"), N_("It asks for the curse suit, or leaves the suit to the next card.")),
    "blessing_points": (N_("Blessed trick"), N_("The points for a blessed trick.")),
    "curse_points": (N_("Cursed trick"), N_("The points for a cursed trick. Below 0, bids can be negative too.")),
    "exact_bonus": (N_("Exact bid"), N_("The bonus for taking exactly the points that you bid.")),
    "rounds": (N_("Rounds"), N_("The game ends after this many.")),
    "target": (N_("Target"), N_("The game ends after the round in which someone reaches this.")),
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


class RulesForm(Page[Rules]):
    """Going back keeps the changes too: nothing that was set is lost."""

    def __init__(self, user: User, rules: Rules, players: int) -> None:
        super().__init__(user)
        self._rules, self.players = rules, players

    def rules(self) -> Rules:
        return self._rules

    def show(self) -> Display:
        length = "rounds" if self._rules.rounds else "target" if self._rules.target else "deals"
        lengths = options({key: _(name) for key, name in _LENGTHS.items()})
        actions = (
            Action("length", _("Length"), self._set_length, options=lengths, chosen=length),
            *(self._rule(key) for key in (length, *(key for key in _LABELS if key not in _LENGTHS)) if key in _LABELS),
            Action("save", _("Save as house rules…"), self._save),
            Action("close", _("Done"), self._done),
            Action("back", _("done"), self._done, "tool"),
        )
        title = f"{_('Rules')} · {rulebook.duration(self._rules, self.players)}"
        return Display(where="page", title=title, actions=actions)

    def _rule(self, key: str) -> Action:
        label, note = _LABELS[key]
        numbers = self._rules.hand_sizes(self.players) if key == "cards" else NUMBERS.get(key, ())
        values = options({word: _(_VALUES[key, word]) for word in WORDS.get(key, ())}) + options(numbers)
        chosen = getattr(self._rules, key)
        return Action(f"rule:{key}", _(label), partial(self._set, key), note=_(note), options=values, chosen=chosen)

    def _set(self, key: str, value: str | int) -> None:
        self._rules = replace(self._rules, **{key: value})

    def _set_length(self, length: str) -> None:
        rounds, target = 8 if length == "rounds" else None, 50 if length == "target" else None
        self._rules = replace(self._rules, rounds=rounds, target=target)

    def _done(self) -> None:
        check_fit(self._rules, self.players)
        self.close(self._rules)

    async def _save(self) -> None:
        user = self.user

        async def save(typed: str) -> None:
            name, saved = clean_name(typed), user.settings.house_rules
            question = _("Replace the house rules '{name}'?").format(name=name)
            if name in saved and not await user.open(Confirm(user, _("Replace?"), question, _("Yes"))):
                raise Refusal("choose_another_name")
            user.remember(house_rules=saved | {name: self._rules})

        if await user.open(Form(user, _("House rules"), "", [Field(_("Name"))], save)):
            self._done()
