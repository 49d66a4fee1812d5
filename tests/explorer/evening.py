"""One explored evening: who comes, and what happens to them step by step."""

import asyncio
import logging
import re
import shutil
from collections import Counter, deque
from contextlib import chdir
from random import Random

from tests.explorer.atlas import spot_of
from tests.explorer.checks import Fault, Sight, is_home, require
from tests.explorer.choices import PASSWORD, Chooser, page_of
from tests.explorer.furniture import furnish
from tests.explorer.people import AppUser, Browser
from tests.explorer.referee import Referee, must_lead_back
from tests.host.evenings import Faults
from zv.game.rules import Rules
from zv.host.server.orders import POLL_SECONDS
from zv.net import messages as m
from zv.store.profile.settings import SettingsFile

STEPS = 400
ODDS = {"act": 88, "wait": 7, "go_home": 3, "close": 1.2, "stop_host": 0.4, "crash": 0.4, "close_table": 0.1}
NAMES = ("Anna", "Bram", "Cees", "Daan", "Eva", "Wim")
_MOST_BACK = 12
_MAY_STOP_THE_HOST = ("yes", "leave", "quit", "exit")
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
        password = PASSWORD if chance.random() < 0.15 else None
        self.has_tv = chance.random() < 0.3
        """Such an evening has the time, and the rounds, to show a round's result on it."""
        pace = 0.7 if self.has_tv else chance.choice([0, 0, 0, None])
        self.operator = self._app_user(NAMES[0], self.club, pace=pace, password=password)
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
        self.screens = [Browser("TV", self._language(), self.club, is_tv=True)] * self.has_tv
        self.referee = Referee(world, self.club)

    def _language(self):
        return self.chance.choice(["en", "nl"])

    def _app_user(self, name, folder, **host_options):
        is_new = self.chance.random() < 0.15
        furnish(folder, "app" if is_new else "club")
        rounds = 2 if self.has_tv else self.chance.randint(1, 2)
        rules = Rules(cards=4, rounds=rounds, bidding=self.chance.choice(["open"] * 3 + ["secret"]))
        known = {"name": name} if self.chance.random() < 0.8 else {}
        SettingsFile(folder).change(rules=rules, level="easy", phones=True, house_rules={"XL": Rules(cards=5)}, **known)
        return AppUser(name, self._language(), folder, is_new, **host_options)

    async def play(self):
        logging.getLogger().addHandler(logged := Faults())
        try:
            with chdir(self.world.stick):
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
            logging.getLogger().removeHandler(logged)
            for person in (*self.screens, *reversed(self.people)):
                await person.stop(self.world)
            for task in asyncio.all_tasks() - {asyncio.current_task()}:
                task.cancel()
        return self.counts + self.referee.counts

    def _whose_step(self):
        """Those whom a table waits for get more of the steps, so that games end."""
        if self.club not in self.world.hosts and self.chance.random() < 0.7:
            return self.operator
        called = [one for one in self.people if one.controller and one.is_called and not one.roams]
        if called and self.chance.random() < 0.6:
            return self.chance.choice(called)
        return self.chance.choices(self.people, [8 if one.trip else 3 if one.roams else 1 for one in self.people])[0]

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
        if choice := self.chooser.choose(person, self.operator):
            if choice[0].id == "start" and person.table_page and self.chance.random() < 0.9:
                await self._shorten_the_game(person.session)
            room = person.room_id
            await self._do(person, *choice)
            if room and person.is_phone and not person.room_id and self.chance.random() < 0.5:
                await self.crash(person)  # a host that comes back must not put them back
        if person.controller and page_of(person) == "GamePage" and person.table_page and self.chance.random() < 0.3:
            await self._start_by_itself(person.session)

    async def _start_by_itself(self, session):
        """As a table does that was told how many players to wait for."""
        if session.may(m.Start):
            self.story.append("the game starts")
            await self._shorten_the_game(session)
            session.client.send(m.Start())
            await self._settle()

    async def _shorten_the_game(self, session):
        """Most games are short, so that an evening gets to see what follows them."""
        if session.may(m.SetRules) and session.room.info.rules.cards != 4:
            session.client.send(m.SetRules({"cards": 4, "rounds": 1 + self.has_tv}))
            await self._settle()
        if session.may(m.SetClock) and self.chance.random() < 0.25:
            session.client.send(m.SetClock(20))
            await self._settle()

    async def go_home(self, person):
        for _step in range(_MOST_BACK):
            if not person.controller or is_home(person):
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
        before = self.referee.stored_rooms()
        await self.operator.stop(self.world)
        self.referee.check_kept(before)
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

    async def _do(self, person, action, option):
        before, spot = Sight(person, self.world), spot_of(person)
        self.story.append(f"{person} at {page_of(person)} {before.display.title!r}: {action.id} {option or ''}")
        self.counts["actions"] += 1
        stored = self.referee.stored_rooms() if person is self.operator and action.id in _MAY_STOP_THE_HOST else {}
        room = person.room_id
        if action.id == "yes" and before.says("Restore a backup"):  # it brings back seats that were left since
            for one in self.people:
                one.left.clear()
        person.controller.do(action.id, option)
        await self._settle(comes=person)
        if action.id in ("choose", "submit", "export"):
            self._clear_away_exports()
        self.atlas.note(spot, action, option, person.controller and spot_of(person))
        if stored and self.club not in self.world.hosts:
            self.referee.check_kept(stored)
        if not person.controller:
            return
        if room and not person.room_id:
            person.left.add(room)
        after = Sight(person, self.world)
        self.referee.check_outcome(action, option, before, after, [one for one in self.people if one.controller])
        if must_lead_back(action, before, after) and self.chance.random() < 0.2:
            await self._do(person, next(one for one in person.offers() if one.id == "back"), None)
            require(type(person.front) is type(before.front), "back skips the list", before.display.title)

    def _clear_away_exports(self):
        """An import would quote their headings in another language, and make members of them."""
        for workbook in self.world.stick.rglob("zv-*.xlsx"):
            workbook.unlink()

    async def _settle(self, comes=None):
        rooms = {person: person.room_id for person in self.people}
        await self._catch_up()
        try:
            self._check_everyone()
        except Fault:  # what the operator changes in the database reaches a running host at its next look
            await self.world.wait(POLL_SECONDS)
            await self._catch_up()
            self._check_everyone()
        for person, before in rooms.items():
            if (room := person.room_id) not in (None, before):
                require(person is comes or room not in person.left, "back in a room that they left", repr(person))
                person.left.clear()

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
        for person in (one for one in (*self.people, *self.screens) if one.controller):
            self.reach.saw(person.front)
            if code := _CODE.search("\n".join(self.referee.check_moment(person).texts[:8])):
                self.chooser.code = code[0]
