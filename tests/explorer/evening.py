"""One explored evening: who comes, what they do, and the checks that need a before and an after."""

import asyncio
import logging
import os
import re
import shutil
from collections import Counter, deque
from random import Random

from tests.explorer import checks
from tests.explorer.atlas import spot_of
from tests.explorer.checks import Fault, Sight, require
from tests.explorer.choices import Chooser, page_of
from tests.explorer.furniture import furnish
from tests.explorer.people import AppUser, Browser
from tests.host.evenings import Faults
from zv.controller.table.chat import Chat
from zv.game.rules import Rules
from zv.host.server.orders import POLL_SECONDS
from zv.net import messages as m
from zv.store.hosting.tables import stored_tables
from zv.store.profile.settings import SettingsFile

STEPS = 400
ODDS = {"act": 88, "wait": 7, "go_home": 3, "close": 1.2, "stop_host": 0.4, "crash": 0.4, "close_table": 0.1}
NAMES = ("Anna", "Bram", "Cees", "Daan", "Eva", "Wim")
_MOST_BACK = 12
_STATED_LIMITS = ("nudged_already", "asked_already")
"""These are offered all the time, and their refusal says how long to wait."""
_NO_HOST = ("link_down", "host_stopped")
_CODE = re.compile(r"^\d{4} \d+$", re.MULTILINE)


class Evening:
    def __init__(self, seed, folder, world, reach, atlas):
        self.chance = chance = Random(seed)
        self.folder, self.world, self.reach, self.atlas = folder, world, reach, atlas
        self.counts = Counter(evenings=1)
        self.story = deque(maxlen=25)
        furnish(folder / "stick", "stick")
        world.begin(seed, folder / "stick")
        atlas.new_evening()
        self.chooser = Chooser(chance, world, atlas)
        self.club = folder / "club"
        password = "geheim-123" if chance.random() < 0.15 else None
        self.operator = self._app_user(NAMES[0], self.club, pace=chance.choice([0, 0, 0.7]), password=password)
        self.people = [self.operator]
        for name in chance.sample(NAMES[1:], chance.randint(1, 4)):
            if chance.random() < 0.6:
                self.people.append(Browser(name, self._language(), self.club))
            else:
                self.people.append(self._app_user(name, folder / name, pace=0))
        for person in self.people:
            person.wants_account = chance.random() < 0.5
            person.borrows = person is not self.operator and chance.random() < 0.4
        if chance.random() < 0.4:
            self.operator.roams = 120  # before hosting, if it comes to that
        self.chooser.names = [person.name for person in self.people]
        self.screens = [Browser("TV", self._language(), self.club, is_tv=True)] * (chance.random() < 0.3)
        self._room_ids = ()
        self._counts_for, self._promised = {}, {}

    def _language(self):
        return self.chance.choice(["en", "nl"])

    def _app_user(self, name, folder, **host_options):
        is_new = self.chance.random() < 0.15
        furnish(folder, "app" if is_new else "club")
        rules = Rules(cards=4, rounds=self.chance.randint(1, 2), bidding=self.chance.choice(["open"] * 3 + ["secret"]))
        known = {"name": name} if self.chance.random() < 0.8 else {}
        SettingsFile(folder).change(rules=rules, level="easy", phones=True, house_rules={"XL": Rules(cards=5)}, **known)
        return AppUser(name, self._language(), folder, is_new, **host_options)

    async def play(self):
        logging.getLogger().addHandler(logged := Faults())
        os.chdir(self.world.stick)
        try:
            for screen in self.screens:
                screen.start(self.world)
            await self._settle()
            for _step in range(STEPS):
                [step] = self.chance.choices(list(ODDS), list(ODDS.values()))
                await getattr(self, step)(self._whose_step())
                assert not logged.found, logged.found[0]
        except Exception as error:
            error.add_note("\n".join(["The last steps:", *self.story]))
            raise
        finally:
            os.chdir(self.folder.parent)
            logging.getLogger().removeHandler(logged)
            for person in (*self.screens, *reversed(self.people)):
                await person.stop(self.world)
            for task in asyncio.all_tasks() - {asyncio.current_task()}:
                task.cancel()
        return self.counts

    def _whose_step(self):
        """Those whom a table waits for get more of the steps, so that games end."""
        if self.club not in self.world.hosts and self.chance.random() < 0.7:
            return self.operator
        called = [one for one in self.people if one.controller and one.is_called and not one.roams]
        if called and self.chance.random() < 0.6:
            return self.chance.choice(called)
        return self.chance.choices(self.people, [3 if one.roams else 1 for one in self.people])[0]

    # Steps

    async def act(self, person):
        if not person.controller:
            self.story.append(f"{person} starts")
            person.start(self.world)
            await self._settle(comes=person if not person.is_phone else None)
            return
        if person.roams:
            person.roams -= 1
        elif self.chance.random() < 0.06:
            person.roams = self.chance.choice([3, 10, 25])
        if choice := self.chooser.choose(person, is_operator=person is self.operator):
            if choice[0].id == "start" and person.table_page and self.chance.random() < 0.9:
                await self._shorten_the_game(person.session)
            await self._do(person, *choice)

    async def _shorten_the_game(self, session):
        """Most games are short, so that an evening gets to see what follows them."""
        if session.may(m.SetRules) and session.room.info.rules.cards != 4:
            session.client.send(m.SetRules({"cards": 4, "rounds": 1}))
            await self._settle()
        if session.may(m.SetClock) and self.chance.random() < 0.25:
            session.client.send(m.SetClock(20))
            await self._settle()

    async def go_home(self, person):
        for _step in range(_MOST_BACK):
            if not person.controller or checks.is_home(person):
                return
            if back := next((action for action in person.offers() if action.id == "back"), None):
                await self._do(person, back, None)
            else:
                await self.wait(person)
        raise Fault("no way out", f"going back does not get past {person.display.title}")

    async def wait(self, _person):
        seconds = self.chance.choice([0.3, 0.3, 0.3, 1, 2, 2, 7, 7, 25, 50])
        self.story.append(f"{seconds} s pass")
        await self.world.wait(seconds)
        await self._settle()

    async def close(self, person):
        """Close the app or the browser. Someone else may then come with the same name, on another phone."""
        if person is self.operator:
            return
        self.story.append(f"{person} closes")
        await person.stop(self.world)
        if self.chance.random() < 0.4:
            self.people[self.people.index(person)] = Browser(person.name, self._language(), self.club)
        await self._settle()

    async def close_table(self, _person):
        """As `zv tables --close` does."""
        if (host := self.world.hosts.get(self.club)) and (rooms := host.venue.listed_rooms):
            self.story.append("a table is closed")
            self.chance.choice(rooms).close()
            await self._settle()

    async def stop_host(self, _person):
        self.story.append("the host is stopped")
        self.counts["stops"] += self.club in self.world.hosts
        before = self._worth_keeping()
        await self.operator.stop(self.world)
        self._check_kept(before)
        await self._settle()

    async def crash(self, _person):
        """The next host has only what is on disk now, and nobody hears a goodbye."""
        if host := self.world.hosts.get(self.club):
            self.story.append("the host crashes")
            self.counts["crashes"] += 1
            disk = shutil.copytree(self.club, self.folder / "disk", ignore=shutil.ignore_patterns("*-shm", "locks"))
            for connection in host.services.connections:
                connection.link.close()
            await self.operator.stop(self.world)
            shutil.rmtree(self.club)
            disk.rename(self.club)
            await self._settle()

    # Doing an action, and what must hold of its outcome

    async def _do(self, person, action, option):
        before, page = Sight(person, self.world), person.front
        self.story.append(f"{person} at {page_of(person)} {before.display.title!r}: {action.id} {option or ''}")
        self.counts["actions"] += 1
        spot = spot_of(person)
        kept = self._worth_keeping() if person is self.operator and before.host else {}
        name, accounts = before.participant and before.participant.name, self._accounts(before)
        room = person.table_page and person.session.room_id
        person.controller.do(action.id, option)
        await self._settle(comes=person)
        self.atlas.note(spot, action, option, person.controller and spot_of(person))
        if kept and self.club not in self.world.hosts:
            self._check_kept(kept)
        if not person.controller:
            return
        if room and not (person.table_page and person.session.room_id == room):
            person.left.add(room)
        after = Sight(person, self.world)
        self._check_accepted(action, option, page, before, after)
        self._check_confirmed(action, before, after)
        if name and after.participant is before.participant and after.participant.name != name:
            self._check_rename_news(name)
        if after.host is before.host and self._accounts(after) > accounts:
            self._check_promise(after)
        if checks.leads_from_a_list(before.display, action) and self.chance.random() < 0.2:
            await self._check_way_back_to_list(person, page)

    def _check_accepted(self, action, option, page, before, after):
        """Only what was typed may be refused, and then the form is still there."""
        person, display = after.person, after.display
        front = person.front
        said = [display.notice.text] if display.notice and display.notice is not before.pages.get(front) else []
        if front not in before.pages and page_of(person) == "Choice" and display.actions[0].label == "OK":
            said += [line.text for block in display.body for line in block.lines]
        codes = [self.world.refusals[text] for text in said if text in self.world.refusals]
        if before.table and before.table.state.stage == "playing" and action.id == "answer":
            codes = [code for code in codes if code != "take_back_denied"]  # a move ends one's own request
        for code in codes if action.id != "back" else ():
            self.counts["refusals"] += 1
            if action.id == "held" or (code == "table_locked" and not _is_listed_table(option or action.id, before)):
                continue  # only the host knows what has become of an old seat, and who has one in a tournament
            if code in _NO_HOST or code in _STATED_LIMITS:
                require(action.id != "submit" or type(page) is not Chat or person.front is page, "chat line lost")
            else:
                require(action.fields and person.front is page, "offer refused", f"{page_of(person)} {code}")
        for text in (text for block in display.body for text, _kind in getattr(block, "lines", ())):
            if self.world.refusals.get(text) == "name_taken" and after.host:
                rooms = after.host.venue.all_rooms
                seats = [(room, room.person_named(after.session.client.wanted_name)) for room in rooms]
                links = [room.present[seat].link for room, seat in seats if seat in room.present]
                require(not links or not all(link.is_deserted for link in links), "seat not offered")
        if action.id == "to_table":
            require(person.front is person.table_page or not person.table_page, "not led to the table")

    def _check_confirmed(self, action, before, after):
        is_vote = action.id == "agree" and before.table and action.moment.startswith("take back")
        is_booking = action.id == "sit" and getattr(after.participant, "booked", False)
        if is_vote or is_booking:
            said = (after.display.notice, *(after.display.call.lines if after.display.call else ()))
            require(any(line and line.kind == "good" for line in said), "not confirmed", action.id)

    def _check_rename_news(self, old):
        for sight in (Sight(one, self.world) for one in self.people if one.controller and one.table_page):
            sight.texts = [line.text for line in sight.display.log[-3:]]
            sight.texts += [line.text for block in sight.display.aside for line in getattr(block, "lines", ())[-3:]]
            require(not sight.says("{name} gets up.", name=old), "untrue", "a new name reads as getting up")

    def _accounts(self, sight):
        return len(sight.query("SELECT id FROM accounts")) if sight.host else 0

    def _check_promise(self, sight):
        game, number, seat = self._promised.pop(sight.person, (None, None, None))
        if game and seat is sight.participant and (counted := checks.counted_accounts(sight, game)):
            account = sight.session.identity.account
            require(
                not account or counted[number] == account, "broken promise", f"the game does not count for {account}"
            )

    async def _check_way_back_to_list(self, person, page):
        if person.front is not page and page_of(person) not in ("Choice", "Confirm", "Form") and page.work is None:
            is_choice = type(page).__name__ in ("FileBrowser", "MergeChoice")
            if not is_choice and (back := person.display.action("back")):
                await self._do(person, back, None)
                require(
                    person.controller and type(person.front) is type(page), "back skips the list", type(page).__name__
                )

    def _worth_keeping(self):
        """The stored rooms in which a game was played, or anyone but the operator sits."""
        host = self.world.hosts.get(self.club)
        rooms = host.venue.rooms.values() if host else ()
        used = {room.id for room in rooms if len(room.people) > 1 or room.standings.games}
        return {one.id: one.players for one in stored_tables(self.club, private=False) if one.id in used}

    def _check_kept(self, before):
        after = {one.id: one.players for one in stored_tables(self.club, private=False)}
        require(before.items() <= after.items(), "a stop loses what a crash keeps", f"{before} became {after}")

    # After each step

    async def _settle(self, comes=None):
        rooms = {one: one.controller and one.table_page and one.session.room_id for one in self.people}
        await self._catch_up()
        try:
            self._check_everyone()
        except Fault:  # what the operator changes in the database reaches a running host at its next look
            await self.world.wait(POLL_SECONDS)
            await self._catch_up()
            self._check_everyone()
        for person, before in rooms.items():
            if person.controller and person.table_page and (room := person.session.room_id) != before:
                require(person is comes or room not in person.left, "back in a room that they left", repr(person))
                person.left.discard(room)

    async def _catch_up(self):
        for _round in range(2):
            await self.world.settle()
            for person in (*self.people, *self.screens):
                person.follow(self.world)
            self.world.announce()
        await self.world.settle()
        for person in (*self.people, *self.screens):
            person.follow(self.world)

    def _check_everyone(self):
        ids = {id for host in self.world.hosts.values() for id in host.venue.rooms}
        self._room_ids = tuple(sorted({*self._room_ids, *ids}))
        for person in (one for one in (*self.people, *self.screens) if one.controller):
            sight = Sight(person, self.world)
            self.reach.saw(person.front)
            try:
                checks.check_all(sight, self._room_ids)
                self._follow_what_counts(sight)
            except Fault as fault:
                fault.add_note("\n".join([f"{person} at {page_of(person)} sees:", *sight.texts]))
                raise
            if code := _CODE.search("\n".join(sight.texts[:8])):
                self.chooser.code = code[0]

    def _follow_what_counts(self, sight):
        """A game goes into the ranking for the account that its player's pages named while it was played."""
        if not (sight.table and sight.table.game):
            return
        game, number, seat = sight.table.game.header.id, sight.seat_number, sight.participant
        if sight.table.state.stage == "playing":
            identity = sight.session.identity
            require(identity.counts_for == identity.account or identity.conflicts, "wrong account", "no reason given")
            self._counts_for[game, seat] = identity.counts_for
            self._promised.pop(sight.person, None) if sight.table.game.state.number > 1 else None
        elif (game, seat) in self._counts_for and (counted := checks.counted_accounts(sight, game)):
            told = self._counts_for.pop((game, seat))
            self.counts["results checked"] += 1
            self._promised.pop(sight.person, None)
            require(counted[number] == told, "wrong account", f"told {told}, counted {counted[number]}")
        if sight.says("Make a new account now, and this game counts for you."):
            self._promised[sight.person] = game, number, seat


def _is_listed_table(row, sight):
    tables = sight.session.client.tables if sight.session else ()
    return any(row == f"table:{table.id}" and not table.tournament for table in tables)
