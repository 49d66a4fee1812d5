"""The world in which an evening runs: one thread, a clock that moves only when told, and a network of pipes.

So the same seed gives the same evening, and "nothing more will happen" is a fact rather than a timeout. Hosts,
controllers, the page's HTML, the wire's bytes and the databases are all real.
"""

import asyncio
import pickle
import random
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache, partial
from importlib import import_module
from itertools import count
from pathlib import Path

from argon2 import PasswordHasher

import zv
from zv.bots.pool import worker
from zv.bots.pool.queue import JobQueue
from zv.cli.outreach import HostEntrances
from zv.controller.club import files
from zv.game.refusal import Refusal
from zv.host.core.connection import Connection
from zv.host.server.host import Host
from zv.net.address import Address
from zv.net.advert import FoundHost
from zv.net.link import pipe
from zv.words.refusals import explain

PACKAGE = Path(zv.__file__).parent
_TICK = 0.25
_MOST_TURNS = 100_000


def import_all():
    for part in ("controller", "host", "net", "store", "web"):
        for path in (PACKAGE / part).rglob("[a-z]*.py"):
            import_module(".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts))


def replace_everywhere(monkeypatch, old, new, within="zv."):
    """Replace a function or a class in every module that has it. All are imported first, so none keeps the new one."""
    import_all()
    for module in [module for name, module in sys.modules.items() if name.startswith(within)]:
        for name in [name for name, value in vars(module).items() if value is old]:
            monkeypatch.setattr(module, name, new)


class World:
    def __init__(self, monkeypatch):
        self.now = 1000.0
        self.stick = Path()
        """The one folder that a file browser can see."""
        self.hosts, self.entrances, self._folders, self._finders = {}, {}, {}, {}
        self.refusals = {}
        """The code of each refusal, by its sentence."""
        self._chance = random.Random()
        self._patch_time_and_chance(monkeypatch)
        self._patch_network(monkeypatch)
        self._patch_costs(monkeypatch)
        replace_everywhere(monkeypatch, explain, self._explain)
        enter = files.FileBrowser.enter
        monkeypatch.setattr(files.FileBrowser, "enter", lambda page, folder: enter(page, self._confined(folder)))
        monkeypatch.setattr(files, "_places", lambda: [self.stick])

    def begin(self, seed, stick):
        self.stick = stick
        self._chance.seed(seed)
        self._numbers = count()
        self.now = 1000.0
        random.seed(seed)
        for known in (self.hosts, self.entrances, self._folders, self._finders, self.refusals):
            known.clear()

    async def settle(self):
        """Let all happen that happens without time passing."""
        loop = asyncio.get_running_loop()
        for turn in range(_MOST_TURNS):
            await asyncio.sleep(0)
            if turn == _MOST_TURNS // 10:
                self.now += 1e-6  # asyncio runs a timer that is a rounding error away, and its owner then sets it again
            if not loop._ready and self._next_timer() > self.now:
                return
        raise AssertionError("something keeps the event loop busy for ever")

    async def wait(self, seconds):
        end = self.now + seconds
        await self.settle()
        while self.now < end:
            self.now = min(end, max(self._next_timer(), self.now + _TICK))
            await self.settle()

    async def finish(self, work):
        """Let as much time pass as this work needs."""
        task = asyncio.ensure_future(work)
        await self.settle()
        for _tick in range(40):
            if task.done():
                return task.result()
            await self.wait(_TICK)
        raise AssertionError(f"still not done after ten seconds: {task}")

    def announce(self):
        """Tell everyone who searches the network what the hosts have."""
        found = [
            FoundHost(host.name, host.fingerprint, (Address("127.0.0.1", host.port),), (), closed=True)
            if host.options.password
            else FoundHost(host.name, host.fingerprint, (Address("127.0.0.1", host.port),), host.summaries(), False)
            for host in self.hosts.values()
        ]
        for finder in self._finders:
            finder.hear(found)

    def _explain(self, refusal):
        """What a parser or the system gave as the cause is a quotation, in whatever language."""
        sentence = explain(refusal).replace(f"({refusal.details.get('cause')})", "(…)")
        self.refusals[sentence] = refusal.code
        return sentence

    def _hash_of(self, connection):
        """A set of connections then has the same order in every run."""
        if not hasattr(connection, "number_in_world"):
            connection.number_in_world = next(self._numbers)
        return connection.number_in_world

    def _next_timer(self):
        timers = asyncio.get_running_loop()._scheduled
        return min((timer.when() for timer in timers if not timer.cancelled()), default=float("inf"))

    def _confined(self, folder):
        return folder if folder.resolve().is_relative_to(self.stick) else self.stick

    def _patch_time_and_chance(self, monkeypatch):
        replace_everywhere(monkeypatch, time.monotonic, lambda: self.now)
        monkeypatch.setattr(time, "monotonic", lambda: self.now)
        monkeypatch.setattr(ThreadPoolExecutor, "submit", _run_at_once)
        monkeypatch.setattr(random, "_urandom", self._chance.randbytes)
        monkeypatch.setattr("zv.bots.loader.Random", lambda seed: random.Random(seed or 0))
        monkeypatch.setattr("zv.bots.base.Random", lambda: random.Random(0))
        monkeypatch.setattr(Connection, "__hash__", lambda one: self._hash_of(one))

    def _patch_network(self, monkeypatch):
        """No address that is typed reaches any socket."""
        world, listen, stop, make_entrances = self, Host._listen, Host.stop, HostEntrances.__init__

        def listening(host, dispatcher):
            listen(host, dispatcher)
            self.hosts[host.options.folder] = host
            self._folders[host.port] = host.options.folder

        async def stopping(host):
            if self.hosts.get(host.options.folder) is host:
                del self.hosts[host.options.folder]
            await stop(host)

        def noting(entrances, host):
            make_entrances(entrances, host)
            self.entrances[host.options.folder] = entrances

        class Finder:
            def __init__(self, tell):
                self._tell, self._told = tell, []

            async def start(self):
                world._finders[self] = True

            async def stop(self):
                world._finders.pop(self, None)

            def hear(self, found):
                if found != self._told:
                    self._told = found
                    self._tell(found)

        monkeypatch.setattr(Host, "_listen", listening)
        monkeypatch.setattr(Host, "stop", stopping)
        monkeypatch.setattr(HostEntrances, "__init__", noting)
        monkeypatch.setattr("zv.controller.entry.host_list.Finder", Finder)
        monkeypatch.setattr("zv.net.websocket.dial", lambda address: partial(self._dial, address))
        monkeypatch.setattr("zv.controller.entry.joining.relocator", lambda _address: None)
        monkeypatch.setenv("ZV_DISCOVERY", "off")
        monkeypatch.setattr("socket.gethostname", lambda: "pc")
        monkeypatch.setattr("getpass.getuser", lambda: "kees")

    async def _dial(self, address):
        if self._chance.random() < 0.15:
            await asyncio.sleep(1)  # poor Wi-Fi
        host = self.hosts.get(self._folders.get(address.port))
        if host is None:
            raise Refusal("link_down")
        near, far = pipe(host.fingerprint, "127.0.0.1")
        far.send = lambda data, send=far.send: send(bytes(data))  # only the bytes cross a network
        host._piped.add(task := asyncio.create_task(host._dispatcher.serve(far)))
        task.add_done_callback(host._piped.discard)
        return near

    def _patch_costs(self, monkeypatch):
        """Search little, hash cheaply, and page through short lists."""
        monkeypatch.setattr(JobQueue, "_exchange", _think_here)
        monkeypatch.setattr("zv.bots.search.expert.BID_BATCHES", (4,))
        monkeypatch.setattr("zv.bots.search.expert.CARD_BATCHES", (4,))
        monkeypatch.setattr("zv.bots.coach.trial.BID_DEALS", 40)
        monkeypatch.setattr("zv.bots.coach.trial.CARD_DEALS", 40)
        monkeypatch.setattr("zv.bots.search.sampling.STARTS", 2)
        monkeypatch.setattr("argon2.PasswordHasher", partial(PasswordHasher, time_cost=1, memory_cost=64))
        monkeypatch.setattr("zv.net.limits.MESSAGE_BURST", 10_000)
        monkeypatch.setattr("zv.web.tab.TAP_SECONDS", 0)
        monkeypatch.setattr("zv.controller.records.history._AT_A_TIME", 2)
        monkeypatch.setattr("zv.controller.club.games.ClubGames._limit", 5)
        monkeypatch.setattr("zv.net.limits.EVENINGS_LISTED", 1)


def _run_at_once(_pool, job, *arguments, **options):
    done = Future()
    try:
        done.set_result(job(*arguments, **options))
    except Exception as error:
        done.set_exception(error)
    return done


def _think_here(_queue, job, arguments, scales_effort):
    arguments = (0,) if job == "puzzle" else (*arguments, 1.0) if scales_effort else arguments
    return _think(job, pickle.dumps(arguments))


@lru_cache(1000)
def _think(job, arguments):
    """Every evening has the same puzzle, the same deal of the day, and the same old games to review."""
    return worker._reply(job, pickle.loads(arguments))
