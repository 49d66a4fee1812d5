"""Seeded evenings at a headless host, at which people do all that they can, between crashes.

`python -m tests.host.evenings 1000` plays a thousand and prints the totals. People act on the rights that they are
told, so a new request is simulated as soon as it is offered. `simulation.py` mistreats the links instead.
"""

import asyncio
import logging
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

import msgpack
import pytest
from msgspec.structs import replace

from tests.host.harness import Player, hosting, quicken
from tests.host.simulation import check_secrecy
from zv.game.record import final_state
from zv.game.record_json import record_from_dict
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.game.table_options import TableOptions
from zv.host.core.connection import hashed
from zv.host.table import take_back
from zv.net import messages as m
from zv.net.client import LinkLost
from zv.store.hosting.running_game import RunningGame
from zv.store.profile.keyring import Keyring

ACTIONS = 90
ODDS = {"right": 50, "moves": 22, "link": 8, "quit": 4, "account": 2, "wait": 3, "crash": 2}
WEIGHTS = {m.TakeBack: 25, m.AnswerTakeBack: 30, m.Claim: 4, m.AnswerClaim: 30, m.Start: 20, m.Rematch: 6, m.Sit: 4}
WEIGHTS |= {
    m.StandIn: 6,
    m.BotFor: 6,
    m.HoldBreak: 12,
    m.Stand: 2,
    m.Remove: 0.3,
    m.AllowHints: 0.2,
    m.EndTournament: 0.3,
    m.Abandon: 0.4,
}
RATE_LIMITS = ("nudged_already", "asked_already")
STATES = defaultdict(dict)
"""By game and step: the state on the host."""


def observe(monkeypatch):
    quicken(monkeypatch)
    monkeypatch.setattr("zv.net.client.reconnect.RETRY_SECONDS", (0.001,))
    monkeypatch.setattr("zv.host.server.orders.POLL_SECONDS", 60)
    monkeypatch.setattr("zv.net.limits.TAKE_BACK_SECONDS", 0)
    take = RunningGame.take

    def take_and_note(game, *arguments):
        events = take(game, *arguments)
        STATES[game.header.id][game.steps] = game.state
        return events

    monkeypatch.setattr(RunningGame, "take", take_and_note)


class Person:
    def __init__(self, name):
        self.name, self.keyring, self.app = name, Keyring(None), None

    @property
    def is_online(self):
        return bool(self.app and self.app.online.is_set())

    @property
    def is_placed(self):
        return self.is_online and self.app.client._seat.room is not None

    @property
    def table(self):
        return self.app.client._seat.table

    @property
    def ask(self):
        update = self.app.update
        return update and update.ask and self.app.client.is_open(update.game, update.ask.id) and update.ask


class Evening:
    def __init__(self, club, seed):
        self.club, self.chance, self.counts = club, Random(seed), Counter(evenings=1)
        chance, is_tournament = self.chance, seed % 3 == 2
        rules = Rules(cards=4, rounds=chance.randint(1, 2), bidding=chance.choice(["open", "open", "secret"]))
        if is_tournament:
            self.offer = TableOptions(rules, 7, chance.randint(2, 3), "easy", tournament=chance.randint(2, 3))
        else:
            self.offer = TableOptions(rules, chance.choice([None, 3, 4]), chance.randint(0, 2), "easy")
        count = chance.randint(5, 6) if is_tournament else chance.randint(2, 5)
        self.people = [Person(name) for name in ("Anna", "Bram", "Cees", "Daan", "Eva", "Fien")[:count]]
        self.hands = defaultdict(set)

    async def play(self):
        self._open()
        for person in self.people:
            await self.arrive(person)
        for _ in range(ACTIONS):
            await self.settle()
            self.check_moment()
            person, [action] = self.chance.choice(self.people), self.chance.choices(list(ODDS), list(ODDS.values()))
            called = [one for one in self.people if one.is_placed and one.app.may(m.AnswerTakeBack | m.AnswerClaim)]
            if called and self.chance.random() < 0.6:
                person, action = self.chance.choice(called), "right"
            await (getattr(self, action) if person.is_placed else self.arrive)(person)
        await self.wind_down()
        self.check_all_that_was_heard()
        return self.counts

    def _open(self):
        self.club.host.services.chance = Random(self.chance.random())
        self.club.host.always_offer(self.offer)

    async def settle(self):
        """Until the host's bots have moved, and everyone has heard."""
        services, before = self.club.host.services, None
        while (heard := sum(len(app.heard) for app in self.club.players)) != before or self._is_busy():
            before = None if self._is_busy() else heard
            await services.journal.settled()
            for _ in range(12):
                await asyncio.sleep(0)

    def _is_busy(self):
        venue = self.club.host.venue
        rooms = venue.all_rooms
        bots = any(isinstance(job[0], int) for room in rooms if room.kind == "table" for job in room._autoplay._tasks)
        breaks = any(room._countdown for room in rooms if room.kind == "tournament")
        coming_back = any(person.is_online and person.app.client._talk is None for person in self.people)
        journal = venue.services.journal
        return bots or coming_back or breaks or journal._gathering or journal._committing

    # What people do

    async def arrive(self, person):
        """As the app does, with every way round a refusal."""
        if person.app and not person.is_online:
            return await self._return(person)
        if person.app is None:
            person.app = Player(lambda: self.club.host.dial_for("127.0.0.1")(), person.keyring)
            self.club.players.append(person.app)
            await person.app.client.connect()
        client, table = person.app.client, None
        if self.chance.random() < 0.2 and (tables := self.club.host.summaries()):
            table = self.chance.choice(tables).id
        try:
            await client.sit(person.name, table)
        except Refusal as refusal:
            self.counts[refusal.code] += 1
            try:
                if refusal.code in ("seat_may_be_yours", "seat_given"):
                    return await client.ask_for_seat(person.name, refusal.details["table"], refusal.details["seat"])
                if refusal.code in ("game_running", "table_full", "tournament_closed"):
                    return await client.watch(
                        person.name, table or client._seat.find_own_room(client.tables, person.name, client.account)
                    )
            except Refusal as second:
                assert second.code in ("which_table", "no_table", "table_locked", "seen_a_hand", "seat_taken"), second
            assert refusal.code not in ("bad_message", "table_fault", "name_taken", "name_reserved"), refusal
            if not person.is_placed:
                await self._open_own(person)

    async def _open_own(self, person):
        """Now and then it is a tournament, if the host has room for one."""
        request = m.OpenTable({})
        if self.offer.tournament and self.chance.random() < 0.2:
            request = m.OpenTable({"cards": 4, "rounds": 1}, tournament=2)
        try:
            opened = await person.app.request(request)
        except Refusal as refusal:
            assert refusal.code == "too_many_tournaments"
            opened = await person.app.request(m.OpenTable({}))
        else:
            self.counts["own tournaments"] += bool(request.tournament)
        await person.app.client.sit(person.name, opened.table)

    async def _return(self, person):
        """Whoever had a seat gets it back, or is at its table to ask for it."""
        client = person.app.client
        room, token = self.club.host.venue.rooms.get(client._seat.room or ""), hashed(client._seat.token)
        seats = [*room.seats, *(entry.seat for entry in getattr(room.state, "displaced", ()))] if room else []
        had_seat = any(seat.token == token for seat in seats)
        person.app.online.set()
        await self.settle()
        assert person.is_placed or not had_seat
        self.counts["returns"] += had_seat

    async def right(self, person):
        """Whatever someone is told that they may do is granted."""
        may = person.app.client.rights.may
        [request] = self.chance.choices(may, [WEIGHTS.get(type(right), 1) for right in may])
        self.counts[request.__struct_config__.tag] += 1
        match request:
            case m.Say():
                request = m.Say("hi")
            case m.Rename():
                request = m.Rename(person.name[:4].strip() + f" {self.counts['rename']}")
            case m.SetRules():
                request = m.SetRules({"cards": self.chance.choice([4, 5]), "rounds": 1})
            case m.SetClock():
                request = m.SetClock(0 if request.seconds else 3000)
            case m.AddBot():
                request = m.AddBot("easy")
            case m.AnswerTakeBack() | m.AnswerClaim():
                agreed = replace(request, allow=True)
                request = agreed if agreed in may and self.chance.random() < 0.7 else request
        assert (code := await person.app.refusal(request)) in (None, *RATE_LIMITS), (code, request)
        person.name = request.name if isinstance(request, m.Rename) else person.name

    async def moves(self, _):
        for _ in range(self.chance.randint(1, 9)):
            if asked := [person for person in self.people if person.is_placed and person.ask]:
                person = self.chance.choice(asked)
                person.app.answer(self.chance.choice(person.ask.options))
                await self.settle()

    async def link(self, person):
        """Now and then a watcher sees the chance."""
        table = person.table
        person.app.cut()
        await self.settle()
        for other in (other for other in self.people if table and other.is_placed):
            if m.Claim(table.you) in other.app.may(m.Claim) and other.table.id == table.id:
                await other.app.request(m.Claim(table.you))
                break

    async def quit(self, person):
        """The app is closed, or the machine is lost with its tokens."""
        if not person.app.client.account and self.chance.random() < 0.5:
            person.keyring = Keyring(None)
        app, person.app = person.app, None
        await app.close()

    async def account(self, person):
        if not person.app.client.account:
            await person.app.request(m.QuickRegister(person.name))

    async def wait(self, _):
        """Long enough for every timer."""
        venue = self.club.host.venue
        for timer in [room._idle_timer for room in reversed(venue.all_rooms) if room._idle_timer]:
            if not timer.cancelled():
                timer._run()
                timer.cancel()
        for table in [room for room in venue.all_rooms if room.kind == "table"]:
            with table.changing():
                autoplay = table._autoplay
                autoplay.clock = autoplay.clock and autoplay.clock._replace(deadline=0)
                self.counts["timeouts"] += bool(autoplay.clock)
                take_back.deny(table)

    async def crash(self, person):
        """With a move on its way."""
        if person.ask:
            person.app.answer()
            await asyncio.sleep(self.chance.choice([0, 0.001]))
        online = [person for person in self.people if person.is_online]
        for one in online:
            one.app.online.clear()
        breaks = self._breaks()
        await self.club.crash()
        self._open()
        assert self._breaks() >= breaks, "a crash ended a break"
        self.counts["crashes in a break"] += bool(breaks)
        self.counts["crashes"] += 1
        for one in online:
            one.app.online.set()
        await asyncio.sleep(0.002)

    def _breaks(self):
        return {summary.id for summary in self.club.host.summaries() if summary.on_break}

    async def wind_down(self):
        """Some never come back. By asks and told rights alone, each of the others gets to the end of a game."""
        waiting = [person for person in self.people if person.is_online or self.chance.random() < 0.5]
        for _ in range(400):
            for person in list(waiting):
                await self.settle()
                table, tournament = person.is_placed and person.table, person.app and person.app.client._seat.tournament
                is_done = table and table.you is not None and table.stage == "over" and not table.abandoned
                if not person.is_placed:
                    await self.arrive(person)
                elif tournament.stage == "over" if tournament else is_done:
                    await person.app.request(m.Leave())
                    waiting.remove(person)
                else:
                    await self._press_on(person, table or tournament)
            if not waiting:
                return
        raise AssertionError(
            f"stuck: {[(one.name, one.table, one.app.client._seat.tournament, one.app.rights) for one in waiting]}"
        )

    async def _press_on(self, person, place):
        app, may = person.app, person.app.client.rights.may
        if person.ask:
            app.answer()
            return
        if m.HoldBreak(False) in may:
            await app.request(m.HoldBreak(False))
            return
        for kind in (m.Wake, m.AnswerTakeBack, m.AnswerClaim, m.StandIn, m.BotFor, m.Sit, m.Rematch, m.Start, m.AddBot):
            for right in (right for right in may if isinstance(right, kind) and getattr(right, "on", True)):
                if kind is not m.AddBot or place.stage == "lobby" or all(table.done for table in place_tables(app)):
                    await app.request(right)
                    return
        is_watcher = place.you is None if isinstance(place, m.TableInfo) else not place.entered
        if is_watcher and not (isinstance(place, m.TableInfo) and is_booked_with_company(place)):
            await app.request(m.Leave())
            await self._open_own(person)

    # What must hold

    def check_moment(self):
        """A game waits only for someone who is asked, or whom someone present is offered a way past."""
        by_table = defaultdict(list)
        for person in (person for person in self.people if person.is_placed and person.table):
            update, client = person.app.update, person.app.client
            if person.table.stage == "playing" and person.table.you is not None:
                by_table[person.table.id].append(person)
                for mark in filter(None, (client._seat.token, client.account)):
                    self.hands[mark, update.game, update.view.round].update([update.view.seat] * bool(update.view.hand))
        organiser = [right for one in self.people if one.is_placed for right in one.app.may(m.BotFor)]
        for players in by_table.values():
            ways = m.Wake | m.StandIn | m.AnswerTakeBack
            assert any(player.ask or player.app.may(ways) for player in players) or organiser, players[0].table
        self._check_breaks()
        assert all(len(seats) <= 1 for seats in self.hands.values()), "someone saw two hands in one round"
        assert self.club.host.venue.listing.in_use(), "a newcomer would find nothing"

    def _check_breaks(self):
        """Nothing counts down in a break, and an entrant who is there is told of someone present who can end it."""
        by_name = {(one.app.client._seat.room, info_of(one).name): one for one in self.people if info_of(one)}
        for info in (info_of(one) for one in by_name.values()):
            if info.is_on_break:
                self.counts["moments in a break"] += 1
                assert info.next_in is None
                assert not info.entered or m.HoldBreak(False) in by_name[info.id, info.organiser].app.may(m.HoldBreak)

    def check_all_that_was_heard(self):
        finals = {}
        for app in self.club.players:
            assert not [item for item in app.all(LinkLost) if item.refusal and item.refusal.code != "host_stopped"]
            seat, latest = None, {}
            for data in app.heard:
                fields = msgpack.unpackb(data)
                seat = fields["you"] if fields["type"] == "table" else seat
                states = STATES[fields["game"]] if fields["type"] == "update" else None
                check_secrecy(data, states, seat, played_by(fields["vote"]["seat"]) if fields.get("vote") else set())
            for update in app.all(m.Update):
                for key, value in (("step", update.step), (update.view.seat, update.ask and update.ask.id)):
                    assert not value or latest.get((update.game, key), 0) <= value
                    latest[update.game, key] = value or latest.get((update.game, key), 0)
            for message in app.all(m.GameRecord):
                if (
                    message.record["id"] not in finals
                    and (state := final_state(record_from_dict(message.record))).winners
                ):
                    finals[message.record["id"]] = state.totals
                    assert state.totals == STATES[message.record["id"]][max(STATES[message.record["id"]])].totals
            for standings in (item.standings for item in app.all(m.EveningInfo)):
                assert sum(row.lead for row in standings.rows) == pytest.approx(0)
            self.counts.update(item.code for item in app.all(m.Refused) if item.code.startswith("seat_"))
            self.counts["messages"] += len(app.heard)
        self.counts["games"] = len(finals)
        self.counts["taken back"] = len(
            {(u.game, u.step) for app in self.club.players for u in app.all(m.Update) if u.taken_back is not None}
        )
        self.counts["tournaments"] = len(
            {t.id for app in self.club.players for t in app.all(m.TournamentInfo) if t.stage == "over"}
        )


def played_by(seat):
    """The cards that a seat of this number has played tonight, in any game."""
    played = set()
    for state in (state for states in STATES.values() for state in states.values()):
        now = state.round
        for leader, cards in ((now.leader, now.trick), *((trick.leader, trick.cards) for trick in now.tricks)):
            played.update(cards[(seat - leader) % state.players :][:1])
    return played


def info_of(person):
    return person.is_placed and person.app.client._seat.tournament


def place_tables(app):
    return app.client._seat.tournament.tables if app.client._seat.tournament else ()


def is_booked_with_company(table):
    booked = any(watcher.name == table.name and watcher.booked for watcher in table.watchers)
    return booked and any(seat.presence == "here" and not seat.bot for seat in table.seats)


class Faults(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.found = []

    def emit(self, record):
        self.found.append(self.format(record))


async def simulate(seed, folder):
    """Play one evening and check it. The result counts what it went through."""
    logging.getLogger().addHandler(faults := Faults())
    try:
        async with hosting(folder) as club, asyncio.timeout(120):
            return await Evening(club, seed).play()
    finally:
        logging.getLogger().removeHandler(faults)
        STATES.clear()
        assert not faults.found, faults.found[0]


async def main(seeds):
    totals = Counter(failed=0)
    for seed in seeds:
        with tempfile.TemporaryDirectory() as folder:
            try:
                totals.update(await simulate(seed, Path(folder)))
            except Exception:
                totals["failed"] += 1
                logging.getLogger(__name__).warning("seed %s", seed, exc_info=True)
    for what, count in totals.items():
        print(f"{what:20}{count:9,}")
    return bool(totals["failed"])


if __name__ == "__main__":
    observe(pytest.MonkeyPatch())
    sys.exit(asyncio.run(main(range(*map(int, sys.argv[1:])))))
