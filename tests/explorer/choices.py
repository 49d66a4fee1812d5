"""What an explorer does next, and what they type. Nothing here knows what an action will do."""

from tests.explorer.atlas import kind_of, spot_of
from tests.explorer.errands import ERRANDS, TRAINING, Trip
from tests.explorer.texts import in_english

PASSWORD = "geheim-123"
OTHER_NAMES = ("Joost", "Jost", "Zoë", "Wim", "李小龍", "<b>[/]")
_TOWARDS_A_GAME = (
    *("agree", "answer", "to_table", "wake", "stand_in", "sit", "next", "held", "saved", "table"),
    *("host", "open", "submit", "wait"),
)
_ON_THE_WAY = ("AtTable", "StartMenu", "TableList", "HostList")
_PALETTE = 0.2
"""How often someone who roams away from the table looks in the palette, which leads away from the page."""


def page_of(person):
    return type(person.front).__name__


class Chooser:
    def __init__(self, chance, world, atlas):
        self._chance, self._world, self._atlas = chance, world, atlas
        self._wants_tournament = chance.random() < 0.35
        self._fills_table = chance.random() < 0.2
        self._errands = [errand for errand in ERRANDS if chance.random() < 0.3]
        self._trains = chance.random() < 0.15
        self.code = ""
        """The latest sign-in code that any screen has shown."""
        self.names = []

    def choose(self, person, operator):
        """Return an action on offer and its option, or None."""
        offers = person.offers()
        if not offers:
            return None
        if not (person.is_phone or person.front is person.table_page):
            shown = list(person.on_display)
            offers = offers if person.roams and not person.trip and self._chance.random() < _PALETTE else shown
        if step := self._on_an_errand(person, offers, operator):
            return step[0], self._typed(person, step[0], is_plain=True) if step[0].fields else step[1]
        if page_of(person) == "Confirm" and self._chance.random() < 0.7:
            return next(action for action in offers if action.id == "yes"), None
        is_curious = person.roams or (any(map(self._atlas.is_new, offers)) and self._chance.random() < 0.5)
        action = None if is_curious else self._towards_a_game(person, offers, person is operator)
        if action:
            option = self._chance.choice(action.options).value if action.options else None
            return action, self._typed(person, action, is_plain=True) if action.fields else option
        action, option = self._atlas.choose(spot_of(person), offers, self._chance)
        return action, self._typed(person, action, is_plain=False) if action.fields else option

    def _on_an_errand(self, person, offers, operator):
        if page_of(person) == "StartMenu" and self._trains:
            self._trains, person.trip = False, Trip(TRAINING)
        elif not person.trip and person.front is person.table_page and person.room_id:
            sessions = person.session, operator.session if operator.controller else None
            if errand := next((one for one in self._errands if one.is_due(*sessions)), None):
                self._errands.remove(errand)
                person.trip = Trip(errand.route)
        step = person.trip and person.trip.next_step(offers, self._chance)
        if not step:
            person.trip = None
        return step

    def _towards_a_game(self, person, offers, is_operator):
        by_kind = {kind_of(action): action for action in reversed(offers) if not action.applied_by}
        if not is_operator and by_kind.get("host") and by_kind["host"].id == "host":
            by_kind.pop("saved", None)
            by_kind["host"] = by_kind["join"]
        below = [type(page).__name__ for page in person.user.pages]
        if person.wants_account and person.table_page and not (person.session.identity.account or person.is_called):
            is_refused = person.display.notice and page_of(person) == "Form"
            person.wants_account = not (is_refused or person.session.wanted_account)
            way_in = "sign_in" if person.borrows and not person.is_phone else "register"
            wanted = ("own_account", way_in, *["submit"] * ("AccountPage" in below), "more", "menu", "back")
        elif page_of(person) == "StartMenu" and is_operator:
            wanted = ("saved", "tournament" if self._wants_tournament else "host")
        elif page_of(person) == "AtTable" and person.display.where == "lobby":
            room = person.session.room
            is_enough = len(room.seats) >= (3 if room.has_rematch and not self._fills_table else 6)
            wanted = ("agree", "sit", "start" if is_enough else "bot", "wait")
            if len(room.seats) == 6 and self._chance.random() < 0.8:
                return None
        elif page_of(person) in _ON_THE_WAY:
            wanted = _TOWARDS_A_GAME
        elif person.table_page or page_of(person) not in ("Form", "Choice"):
            wanted = ("agree", "to_table", "back")
        else:
            wanted = ("back",) if person.display.notice else ("submit", "answer")
        return next((by_kind[kind] for kind in wanted if kind in by_kind), None)

    def _typed(self, person, action, *, is_plain):
        return [self._text(person, field, is_plain) for field in action.fields]

    def _text(self, person, field, is_plain):
        chance, stick = self._chance, self._world.stick
        if not is_plain and chance.random() < 0.06:
            return chance.choice(["", " ", "?!", "-1"])
        if field.holds == "secret":
            return PASSWORD
        if field.holds == "number":
            return str(chance.choice([0, 1, 1, 2, 2, 3, 4, 5, 5, 5, 6, 7, 40]))
        ports = [f"127.0.0.1:{host.port}" for host in self._world.hosts.values()]
        title, borrows = in_english(person.display.title), person.borrows or person.trip
        usual = "XL" if title == "House rules" else self.names[0] if title == "Sign in" and borrows else ""
        likely = {
            "Name": [usual or field.value or person.name] * (30 if is_plain else 6) + [*self.names, *OTHER_NAMES],
            "Code": [self.code],
            "Address": ports or ["127.0.0.1:1"],
            "Players": ["Anna, Bram, Cees", "Joost Wim Zoë Anna"],
            "Say": ["hihi", "1 2 3"],
            "Path": [str(path) for path in sorted(stick.iterdir())],
            "Folder": [str(stick)],
            "Date": ["2025-11-03"],
            "Find": ["", "Joost", "2025"],
        }
        return chance.choice(likely.get(in_english(field.label), [field.value, field.value, *OTHER_NAMES[:2]]))
