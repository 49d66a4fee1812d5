"""A controller with no screen: read what it shows, and do what it offers."""

import asyncio
import re
from collections import Counter
from contextlib import asynccontextmanager
from itertools import pairwise

from zv.cli.launch import host_starter
from zv.controller.core.controller import Controller
from zv.controller.core.user import User
from zv.controller.display import display as d
from zv.controller.display.panels import blocks_of, panels_of
from zv.controller.entry.hosting import host
from zv.controller.entry.joining import join, join_from_browser
from zv.controller.entry.start import StartMenu
from zv.game.table_options import TableOptions
from zv.host.core.options import HostOptions
from zv.net.address import Address, parse_address
from zv.net.client import Client
from zv.store.profile.keyring import Keyring
from zv.store.profile.settings import SettingsFile
from zv.tui.keys import KEYS
from zv.web.render import shell

PATIENCE = 60
MOST_ROWS = 8
ICONS = set(re.findall(r'id="i-(\w+)"', shell(is_tv=False)))
FINAL = "The final score"


def words_of(display):
    """Every text of a display."""
    yield from (display.title, display.question, display.notice.text if display.notice else "")
    yield display.whereabouts
    yield from (line.text for line in (*display.prompt, *display.log, *(display.call.lines if display.call else ())))
    for action in display.actions:
        chosen = [f"{one.label} {one.note}" for one in action.options if one.value == action.chosen]
        yield " ".join([action.label, action.value, action.note, *chosen, *(field.label for field in action.fields)])
    yield from dict.fromkeys(action.section for action in display.actions)
    for part in (*display.body, *(display.preview or ()), *display.aside):
        yield part.title if isinstance(part, d.Panel) else ""
    for block in blocks_of(display):
        yield from _words_in(block)
    for seat in display.scene.seats if display.scene else ():
        yield f"{seat.name} ({', '.join(seat.tags)})"
    if tracker := display.tracker:
        yield from (tracker.title, tracker.jokers, *(suit.out for suit in tracker.suits))
        yield from (state.rank for state in tracker.states)


def _words_in(block):
    yield from (line.text for line in getattr(block, "lines", ()))
    match block:
        case d.FactList():
            yield from (f"{fact.label} {fact.text}" for fact in block.facts)
        case d.Cards():
            yield block.note
        case d.Chairs():
            yield from (f"{chair.name} ({chair.note})" for chair in block.chairs)
        case d.Chart():
            yield from (series.label for series in block.series)
        case d.Seating():
            yield from (f"{table.title}: {', '.join(name.text for name in table.names)}" for table in block.tables)
        case d.Grid():
            yield " ".join(column.title for column in block.columns)
            yield from (" ".join([*(cell.text for cell in row.cells), row.note]) for row in block.rows)
        case d.Podium():
            yield from (f"{step.place_name} {step.name} {step.figure}" for step in block.steps)
        case d.ScoreSheet():
            yield from (f"{name} {total}" for name, total in zip(block.names, block.totals, strict=True))
        case d.NameList():
            yield ", ".join(name.text for name in block.names)
        case d.EmptyState():
            yield from (block.title, block.text)
        case d.ReviewedPosition():
            yield from (move.label for move in block.moves)
        case d.CostGraph():
            yield from (block.top_label, block.round_label.format(round=1))


def faults_of_menu(display):
    """Name what makes a menu hard to use: too many rows, or a key that another action of the page has taken.

    Rows that list things, such as players or tables, have a colon in their id and can be any number.
    """
    main, _preview, aside = panels_of(display)
    groups = [[row for row in panel.rows if ":" not in row.id] for panel in (*main, *aside)]
    is_list_of_tables = display.action("open")  # for a phone that is the start, and it has a menu in each panel
    if display.where in ("start", "lobby", "dialog") and not is_list_of_tables:
        groups = [[row for rows in groups for row in rows if row.id != "held"]]
    faults = [f"{len(rows)} rows" for rows in groups if len(rows) > MOST_ROWS]
    keys = Counter(action.keys.split()[0] for action in display.actions if action.keys and action.group != "call")
    return faults + [f"the key {key} twice" for key, count in keys.items() if count > 1]


class Person:
    def __init__(self, user, flow):
        self.user, self._changed = user, asyncio.Event()
        self.controller = Controller(user, flow, self._changed.set)
        self.finished = asyncio.create_task(self.controller.run())
        self.finished.add_done_callback(lambda _task: self._changed.set())

    @property
    def display(self):
        """Whichever test shows an action also finds a key or an icon that no front end has."""
        for action in (display := self.controller.display).actions:
            assert set(action.keys.split()) <= set(KEYS), action
            assert action.icon in ICONS or not (action.icon or action.group in ("top", "felt", "step")), action
        return display

    @property
    def text(self):
        return "\n".join(filter(None, words_of(self.display)))

    @property
    def session(self):
        return next(page.session for page in self.user.pages if hasattr(page, "session"))

    def grid(self):
        return self.block(d.Grid)

    def block(self, kind):
        return next((block for block in blocks_of(self.display) if isinstance(block, kind)), None)

    async def until(self, condition):
        try:
            async with asyncio.timeout(PATIENCE):
                while not (result := condition()):
                    assert not self.finished.done(), f"it has ended: {self.finished.exception()!r}"
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            raise AssertionError(f"still waiting, at:\n{self.text}") from None
        return result

    async def see(self, *texts):
        await self.until(lambda: all(text in self.text for text in texts))

    async def see_count_down(self, seconds_left):
        """Wait for three steps down of one second. Other timers show the page afresh too, but further apart."""
        shown = []

        def has_counted_down():
            shown.append(seconds_left())
            return sum(before - after == 1 for before, after in pairwise(shown)) >= 3

        await self.until(has_counted_down)

    async def offered(self, id):
        return await self.until(lambda: not self.controller.busy and self.display.action(id))

    async def do(self, id, option=None):
        await self.offered(id)
        self.controller.do(id, option)
        await asyncio.sleep(0)
        await self.until(lambda: not self.controller.busy or self.finished.done())

    async def go(self, route):
        """Do the actions with these ids, one after the other."""
        for id in route.split():
            await self.do(id)

    async def choose(self, *labels):
        for label in labels:

            def find(label=label):
                return not self.controller.busy and next(
                    (one for one in self.display.actions if label in one.label), None
                )

            await self.do((await self.until(find)).id)

    async def type(self, *values):
        await self.do("submit", list(values))

    async def press(self, *keys):
        """Do what these keys stand for. A key of a switch turns it one step, and Enter takes the pointed row."""
        for key in keys:
            shown = self.display
            if key == "enter":
                action = shown.with_role("main") or shown.action(shown.pointed)
            else:
                action = next(action for action in shown.actions if key in action.keys.split())
            values = [option.value for option in action.options]
            await self.do(action.id, values[(values.index(action.chosen) + 1) % len(values)] if values else None)

    async def write(self, numbers):
        """Write these numbers on a sheet, each in the cell that is then pointed at."""
        for number in numbers.split():
            await self.do("write", number)

    async def play_until(self, goal):
        """Take the proposed answer, and go on from each result."""
        reached = goal if callable(goal) else lambda: goal in self.text

        def step():
            final = self.display.where == "final" and "rematch" in self.text
            return not self.controller.busy and (
                self.display.action("answer") or (not final and self.display.action("next"))
            )

        while True:
            action = await self.until(lambda: reached() or step())
            if reached():
                return
            before = self.display
            self.controller.do(action.id)
            await self.until(lambda before=before: self.display != before)


@asynccontextmanager
async def serving(flow, folder, *, phone="", **settings):
    file = SettingsFile(folder / phone)
    if settings:
        file.change(**settings)
    person = Person(User(folder, file, remote=bool(phone), storage_key=phone), flow)
    await asyncio.sleep(0)
    try:
        yield person
    finally:
        if not person.finished.done():
            person.controller.stop()
            await person.finished


def starter(folder, **options):
    return host_starter(HostOptions(folder, bind="127.0.0.1", port=0, pace=0, **options))


def shown_address(text):
    return parse_address(text.split("zv join ")[1].split()[0])


def joining(club, name, machine=None, **options):
    address = club if isinstance(club, Address) else Address("127.0.0.1", club.host.port)
    folder = options.pop("folder", None) or club.folder / (machine or name)
    return serving(lambda user: join(user, [address], name=name, **options), folder)


def page_client(club, secret):
    return Client(club.host.dial_for("127.0.0.1"), Keyring(None), secret=secret)


def on_a_phone(club, name, phone=None, **settings):
    """The same `phone` keeps its cookie and its settings. Without a name, it is new, or has the name it stored."""
    client = page_client(club, phone := phone or name)
    settings |= {"name": name} if name else {}
    return serving(lambda user: join_from_browser(user, client), club.folder, phone=phone, **settings)


def hosting_as(name, folder, table=None, **options):
    return serving(lambda user: host(user, starter(folder, **options), table or TableOptions(), name), folder)


def at_the_menu(folder, **settings):
    return serving(lambda user: user.open(StartMenu(user, starter(folder))), folder, **settings)


def asked_for_a_card(person):
    return lambda: person.display.action("answer") and not person.display.question
