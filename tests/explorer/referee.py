"""The checks that need a before and an after: what an action brought about, and what a stop or a game left behind."""

from collections import Counter

from tests.explorer.checks import Fault, Sight, check_all, require
from zv.controller.club.files import FileBrowser
from zv.controller.club.members import MemberList, MemberMenu, MergeChoice
from zv.controller.core.dialogs import Choice, Confirm, Form
from zv.controller.display.display import Grid
from zv.controller.display.panels import blocks_of
from zv.controller.records.evenings import EveningList
from zv.controller.records.profile import ProfilePage
from zv.controller.records.ranking import RankingPage
from zv.controller.table.chat import Chat
from zv.store.hosting.tables import Watcher, stored_tables

_STATED_LIMITS = ("nudged_already", "asked_already", "pad_unfinished")
"""These are offered all the time, and their refusal says how long to wait, or which cell of a pad to fill in first."""
_NO_HOST = ("link_down", "host_stopped")
_NO_REFUSALS = ("seat_moved", "take_back_denied", "claim_denied", "choose_another_name")
"""These tell what another screen has done, how a request was answered, and what a no to a question means."""
_OUTDATED = ("no_table", "table_locked", "sign_in_first")
_READ_ONCE = (Choice, Confirm, Form, RankingPage, ProfilePage, EveningList)
_OUTDATED_RECORDS = ("no_account", "split_taken", "unknown_season")
_SHOW_RECORDS = (MemberList, MemberMenu, MergeChoice, RankingPage)
_PROMISE = "Make a new account now, and this game counts for you."


class Referee:
    def __init__(self, world, club):
        self._world, self._club = world, club
        self.counts = Counter()
        self._room_ids = ()
        self._counts_for, self._promised, self._opened_with = {}, {}, {}

    def check_moment(self, person):
        ids = {id for host in self._world.hosts.values() for id in host.venue.rooms}
        self._room_ids = tuple(sorted({*self._room_ids, *ids}))
        sight = Sight(person, self._world)
        self._opened_with.setdefault(sight.front, sight)
        try:
            check_all(sight, self._room_ids)
            self._follow_what_counts(sight)
        except Fault as fault:
            fault.add_note("\n".join([f"{person} sees:", *sight.texts]))
            raise
        return sight

    def check_outcome(self, action, option, before, after, others):
        self._check_accepted(action, option, before, after)
        if action.id != "back":  # that shows the refusal from before again
            self._check_namesake(after)
        _check_confirmed(action, before, after)
        person = after.person
        require(action.id != "to_table" or person.table_page in (None, person.front), "not led to the table")
        if before.participant and after.participant is before.participant and after.name != before.name:
            for other in others:
                if (sight := Sight(other, self._world)).room is after.room:
                    _check_rename_news(sight, before.name)
        if after.host is before.host and len(after.accounts) > len(before.accounts):
            self._check_promise(after)

    def stored_rooms(self):
        """The players of each stored room in which a game was played, or anyone but the operator sits."""
        host = self._world.hosts.get(self._club)
        rooms = host.venue.rooms.values() if host else ()
        used = {room.id for room in rooms if len(room.people) > 1 or room.standings.games}
        return {one.id: one.players for one in stored_tables(self._club, private=False) if one.id in used}

    def check_kept(self, before):
        """What was stored before a clean stop is what a crash would have kept."""
        after = {one.id: one.players for one in stored_tables(self._club, private=False)}
        require(before.items() <= after.items(), "lost at a stop", f"{before} became {after}")

    def _check_accepted(self, action, option, before, after):
        """Only what was typed may be refused, and then the form is still there."""
        for code in self._new_refusals(before, after) if action.id != "back" else ():
            if code in _NO_REFUSALS or self._changed_meanwhile(code, before):
                continue
            self.counts["refusals"] += 1
            stays = after.front is before.front
            if code in _NO_HOST:
                require(stays or not (action.fields and isinstance(before.front, Chat)), "chat line lost")
            elif code not in _STATED_LIMITS and not _only_the_host_knows(code, option or action.id, before):
                require(action.fields and stays, "offer refused", f"{action.id}: {code}")

    def _changed_meanwhile(self, code, before):
        """A dialog, a ranking and the members stay as they were opened. Any other page follows the state at once."""
        opened = self._opened_with.get(before.front, before)
        if code in _OUTDATED_RECORDS and isinstance(before.front, _SHOW_RECORDS):
            return (opened.accounts, opened.seasons) != (before.accounts, before.seasons)
        if code == "not_asking":  # the operator's status follows at the host's next look
            asking = {one.wanted_account for one in before.host.venue.asking_for_accounts()}
            return not asking.issuperset(before.session.status.accounts)
        if code == "namesake_back":  # they asked for an empty seat just before its holder returned
            hosts = self._world.hosts.values()
            return any(one is not before.connection for host in hosts for one in _namesakes(host, before.person))
        if code == "no_table" and isinstance(before.front, Choice | Form):
            return True  # it closed during the questions on the way in
        if isinstance(before.front, _READ_ONCE) and opened.grounds != before.grounds:
            return isinstance(before.front, Confirm) or code in _OUTDATED
        return code in ("no_table", "table_locked") and before.has_news_coming

    def _new_refusals(self, before, after):
        display = after.display
        said = [display.notice] if display.notice and display.notice is not before.notices.get(after.front) else []
        if after.front not in before.notices and isinstance(after.front, Choice) and display.actions[0].label == "OK":
            said += [line for block in display.body for line in block.lines]
        return [self._world.refusals[line.text] for line in said if line.text in self._world.refusals]

    def _check_namesake(self, sight):
        """Someone whose own browser is gone is offered their seat, rather than sent off for another name."""
        host = self._world.hosts.get(self._club)
        if (
            host
            and sight.person.is_phone
            and any(self._world.refusals.get(text) == "name_taken" for text in sight.texts)
        ):
            links = [one.link for one in _namesakes(host, sight.person)]
            require(not links or not all(link.is_deserted for link in links), "seat not offered")

    def _follow_what_counts(self, sight):
        """A game goes into the ranking for the account that its player's pages named while it was played."""
        if isinstance(sight.participant, Watcher):
            self._promised.pop(sight.person, None)  # whoever gives up their seat gives up its game
        if (promise := self._promised.get(sight.person)) and sight.host and (account := sight.session.identity.account):
            game, number, _seat = promise
            if sight.counted_accounts(game)[number : number + 1] == [account]:
                del self._promised[sight.person]  # it was kept, perhaps by an account that was handed over
        if not (sight.table and sight.table.game):
            return
        game, number, seat = sight.table.game.header.id, sight.seat_number, sight.participant
        if sight.table.state.stage == "playing":
            identity = sight.session.identity
            require(identity.counts_for == identity.account or identity.conflicts, "wrong account", "no reason given")
            self._counts_for[game, seat] = identity.counts_for
        elif (game, seat) in self._counts_for:
            self._promised.pop(sight.person, None)
            if counted := sight.counted_accounts(game):
                told = self._counts_for.pop((game, seat))
                self.counts["results"] += 1
                require(counted[number] == told, "wrong account", f"told {told}, counted {counted[number]}")
        if sight.says(_PROMISE):
            self._promised[sight.person] = game, number, seat

    def _check_promise(self, sight):
        game, number, seat = self._promised.pop(sight.person, (None, None, None))
        account = sight.session.identity.account
        if game and account and seat is sight.participant and (counted := sight.counted_accounts(game)):
            require(counted[number] == account, "broken promise", f"the game does not count for {account}")


def must_lead_back(action, before, after):
    """Whether this opened a row of a list, so that going back has to show the list again."""
    is_row = any(isinstance(block, Grid) and block.action == action.id for block in blocks_of(before.display))
    is_choice = isinstance(before.front, FileBrowser | MergeChoice) or isinstance(after.front, Choice | Confirm | Form)
    return is_row and not is_choice and after.front is not before.front


def _namesakes(host, person):
    """The connections that are in a room of this host under the person's name."""
    seats = [(room, room.person_named(person.user.name)) for room in host.venue.all_rooms]
    return [room.present[seat] for room, seat in seats if seat in room.present]


def _only_the_host_knows(code, row, sight):
    """No page can know what has become of an old seat, which cards a newcomer has seen, or who all is in a room."""
    tables = sight.session.client.tables if sight.session else ()
    others = {f"table:{one.id}" for one in tables if not (one.tournament or sight.session.name in one.players)}
    return (
        row == "held"
        or code in ("seen_a_hand", "account_name_taken")
        or (code == "table_locked" and str(row) not in others)
    )


def _check_confirmed(action, before, after):
    is_vote = action.id == "agree" and before.table and action.moment.startswith("take back")
    if is_vote or (action.id == "sit" and getattr(after.participant, "booked", False)):
        said = (after.display.notice, *(after.display.call.lines if after.display.call else ()))
        require(any(line and line.kind == "good" for line in said), "not confirmed", action.id)


def _check_rename_news(sight, old_name):
    """Only the last word about the old name counts: they may really have got up just before."""
    news = sight.session.log.lines()[-3:] if sight.room else ()
    sight.texts = [line.text for line in news if old_name in line.text][-1:]
    require(not sight.says("{name} gets up.", name=old_name), "untrue", "a new name reads as getting up")
