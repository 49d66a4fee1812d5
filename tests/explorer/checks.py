"""What must hold for each person after every step. The truth comes from the host's own state and its database."""

import json

from tests.controller.person import faults_of_menu, words_of
from tests.explorer.texts import fault_in, in_english, is_a_text
from zv.controller.club.files import FileBrowser
from zv.controller.club.importing import FilePreview
from zv.controller.menus.table_list import TableList
from zv.net import messages as m
from zv.store.hosting.tables import Seat
from zv.words.language import _, speaking
from zv.words.plain import MOST_NAME

_WAITS = ("Your turn: the table waits for your card.", "Your turn: the table waits for your bid.")
_WAITS += ("Your turn: the table waits for you to deal.",)


class Fault(AssertionError):
    """Its first argument is the kind, and its second says what was seen."""


def require(holds, kind, details=""):
    if not holds:
        raise Fault(kind, details)


class Sight:
    """One person's page, beside what their host knows of them."""

    def __init__(self, person, world):
        self.person, self.display, self.session = person, person.display, person.session
        self.front, self.notices = person.front, {page: page.notice for page in person.user.pages}
        if person.last_read[0] is not self.display:
            person.last_read = self.display, [text for text in words_of(self.display) if text]
        self.texts = person.last_read[1]
        self.host = self.connection = self.room = self.participant = self.table = self.seat_number = None
        if talk := self.session and not self.session.link_trouble and self.session.client._talk:
            pairs = ((host, one) for host in world.hosts.values() for one in host.services.connections)
            self.host, self.connection = next(
                ((host, one) for host, one in pairs if one.link._mine is talk.link._theirs), (None, None)
            )
        if self.connection and person.table_page and (rooms := self.host.venue.rooms_of(self.connection)):
            self.room, self.participant = rooms[0], rooms[0].participant(self.connection)
            if rooms[-1].kind == "table" and isinstance(seat := rooms[-1].participant(self.connection), Seat):
                self.table, self.seat_number = rooms[-1], rooms[-1].seats.index(seat)
        self.has_news_coming = bool(self.host and self.host.venue.listing._timer)
        """The host sends its list of tables only five times a second."""
        own = self.session and (self.session.identity.account, self.session.client.rights.may)
        self.grounds = own, [(one.id, one.locked) for host in world.hosts.values() for one in host.summaries()]
        """What an offer rests on: the person's account and rights, and the tables that there are."""
        self.name = self.participant and self.participant.name
        self.accounts = self.query("SELECT id, name, merged_into FROM accounts") if self.host else []
        self.seasons = self.query("SELECT name FROM seasons") if self.host else []

    def says(self, sentence, **blanks):
        assert is_a_text(sentence), f"no page can say this any more: {sentence}"
        with speaking(lambda: self.person.language):
            sentence = _(sentence).format(**blanks)
        return any(sentence in text for text in self.texts)

    def can(self, id):
        """Whether the page itself has this action. Nobody should have to look for it in the palette."""
        return any(
            action.id == id for action in (self.person.offers() if self.person.is_phone else self.display.actions)
        )

    def query(self, sql, *values):
        return self.host.services._reader.execute(sql, values).fetchall()

    def account_name(self, id):
        for name, merged_into in self.query("SELECT name, merged_into FROM accounts WHERE id = ?", id):
            return self.account_name(merged_into) if merged_into else name
        return None

    def counted_accounts(self, game):
        """The account names for which a finished game counts, by seat; nothing while it is not in the ranking."""
        rows = self.query("SELECT accounts FROM games WHERE id = ? AND finished", game)
        return [self.account_name(id) for (ids,) in rows for id in json.loads(ids)]


def check_all(sight, room_ids):
    for check in (check_call, check_identity, check_claims_about_others):
        check(sight)
    if sight.person.last_checked is not sight.display:
        check_display(sight)
        check_way_out(sight)
        check_texts(sight, room_ids)
        sight.person.last_checked = sight.display


def check_texts(sight, room_ids):
    """The name of a file is in no language: a file browser lists them, and a preview has one in its title."""
    texts = sight.texts
    if isinstance(sight.front, FileBrowser):
        texts = texts[:1]
    elif isinstance(sight.front, FilePreview):
        texts = texts[1:]
    for text in texts:
        fault = fault_in(text, sight.person.language, room_ids)
        require(not fault, "text", f"{fault}: {text}")


def check_display(sight):
    actions = sight.display.actions
    require(len({action.id for action in actions}) == len(actions), "display", "two actions have one id")
    for action in actions:
        values = [option.value for option in action.options]
        require(action.chosen is None or action.chosen in values, "display", f"{action.id} has no {action.chosen!r}")
        for field in action.fields:
            is_name = in_english(field.label) == "Name"
            require(
                not is_name or field.most <= MOST_NAME or sight.person.in_seasons, "name field", sight.display.title
            )
    is_tv = sight.person.is_phone and sight.person.is_tv
    require(not is_tv or sight.texts.count(sight.display.title) == 1, "said twice", sight.display.title)
    require(not (faults := faults_of_menu(sight.display)), "menu", f"{sight.display.title}: {faults}")
    if type(sight.front).__name__ == "TableMenu":
        require(sight.can("more"), "no tutorial")
    elif type(sight.front).__name__ == "Submenu" and in_english(sight.display.title) == "More":
        require(sight.can("learn"), "no tutorial")


def is_home(person):
    """Whether they are at the table or the start.

    For a new phone the start is the question for a name, and for a host's user without a table it is the list of them.
    """
    page, display = person.front, person.display
    is_first_question = person.is_phone and not person.user.name and asks_for_name(display)
    is_hosting = isinstance(page, TableList) and not page.seated and page.session.role == "host"
    return page is person.table_page or display.where == "start" or is_first_question or is_hosting


def asks_for_name(display):
    return [in_english(field.label) for action in display.actions for field in action.fields] == ["Name"]


def check_way_out(sight):
    person = sight.person
    is_waiting = type(person.front).__name__ == "WaitingPage" and person.is_phone
    require(is_home(person) or sight.can("back") or is_waiting, "no way out", sight.display.title)


def check_call(sight):
    """Whoever the table waits for is told so, and one action answers or leads there."""
    person, table, number = sight.person, sight.table, sight.seat_number
    if not sight.room:
        return
    at_table = person.front is person.table_page
    if table and table.state.stage == "playing":
        seat = table.seats[number]
        is_in_lesson = any(type(page).__name__ in ("Tutorial", "TodaysDeal") for page in person.user.pages)
        shown = sight.session.table.seats[number].in_lesson
        require(shown or not is_in_lesson, "not seen in a lesson")
        if table.vote and number in table.vote.waiting:
            require(sight.can("agree") and sight.can("disagree"), "not asked", "a take-back")
            is_secret = table.state.rules.bidding == "secret" and table.game.state.phase == "bidding"
            require(is_secret or table.vote.move is not None, "not asked", "the move has no name")
        if table.vote:
            require(not any(map(sight.says, _WAITS)), "untrue", "a move would end the vote")
            return
        if seat.stand_in and not at_table:
            require(sight.says("Your time ran out, so a bot plays for you until you play again."), "not told", "a bot")
        if number in table.game.state.turn and person.user.game.asked:
            is_coming = at_table and person.table_page.showing == "play" and sight.session.feed._frames
            is_told = any(map(sight.says, _WAITS)) and sight.can("next" if at_table else "to_table")
            require((at_table and sight.can("answer")) or is_coming or is_told, "not told", "their turn")
            return
    if sight.session.may(m.AnswerClaim):
        require(sight.can("agree"), "not asked", "a claim")
    bots = [offer for offer in sight.session.may(m.BotFor) if offer.on]
    if bots and at_table and person.table_page.showing == "waiting" and not sight.room.is_between_games:
        waited_for = {
            table.seats[number].name
            for table in sight.host.venue.rooms.values()
            if table.tournament_id == sight.room.id and table.state.stage == "playing"
            for number in table.game.state.turn
        }
        for name in waited_for.intersection(offer.name for offer in bots):
            offers = person.offers() if person.is_phone else sight.display.actions
            is_offered = any(name in action.label or "bot" in action.id for action in offers)
            require(is_offered, "not told", f"{name} is missing")


def check_identity(sight):
    """The name and the account that the pages give are the host's, or the pages say why the seat differs."""
    if not sight.connection:
        return
    person, identity = sight.person, sight.session.identity
    logins = sight.query("SELECT account FROM logins WHERE token = ?", sight.connection.login)
    account = sight.account_name(logins[0][0]) if logins else None
    require(identity.account == account, "wrong account", f"the pages say {identity.account}, the host {account}")
    if sight.participant:
        name = person.controller.status.name
        require(name == sight.participant.name, "wrong name", f"{name} sits as {sight.participant.name}")
    if isinstance(seat := sight.participant, Seat) and sight.room.state.stage != "playing":
        counts_for = sight.account_name(seat.account)
        is_explained = account and "other_seat" in identity.conflicts
        require(counts_for == account or is_explained, "wrong account", f"{account} counts as {counts_for}")


def check_claims_about_others(sight):
    if sight.host and any(one is not sight.connection for one in sight.host.services.connections):
        warning = "No other device has reached this host yet. If they try, let zv through this machine's firewall."
        require(not sight.says(warning), "untrue", "nobody has reached the host")
