"""A game by the Enter key alone, in the engines of Firefox and of Safari. Each speaks its own kind of WebDriver."""

import asyncio
import itertools
import json
import os
import re
import shutil
import signal
import urllib.request
from asyncio.subprocess import DEVNULL, PIPE
from contextlib import asynccontextmanager, suppress

import pytest
from websockets.asyncio.client import connect

from tests.web.serving import serving
from zv.game.record import final_state
from zv.game.rules import Rules
from zv.net.ports import Port
from zv.store.games.record_files import load_record

pytestmark = pytest.mark.slow

ENTER = "\ue007"


def keys(text):
    presses = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
    return [{"type": "key", "id": "keyboard", "actions": presses}]


@asynccontextmanager
async def running(*command, home, **options):
    if not shutil.which(command[0]):
        pytest.skip(f"needs {command[0]} on PATH")
    environment = os.environ | {"HOME": str(home)}
    process = await asyncio.create_subprocess_exec(*command, env=environment, start_new_session=True, **options)
    try:
        yield process
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        await process.communicate()


@asynccontextmanager
async def firefox(folder, link):
    """Gives two functions: one that types, and one that evaluates."""
    (folder / "user.js").write_text('user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);')
    command = ("firefox-esr", "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", "0")
    async with running(*command, home=folder, stdout=DEVNULL, stderr=PIPE) as process:
        while not (found := re.search(r"ws://\S+", line := (await process.stderr.readline()).decode())):
            assert line, "Firefox has ended"
        async with connect(f"{found[0]}/session", proxy=None) as socket:
            ids = itertools.count()

            async def call(method, **params):
                await socket.send(json.dumps({"id": next(ids), "method": method, "params": params}))
                return json.loads(await socket.recv())["result"]

            async def evaluate(code):
                result = await call("script.evaluate", expression=code, target={"context": tab}, awaitPromise=False)
                return result["result"].get("value")

            await call("session.new", capabilities={})
            tab = (await call("browsingContext.create", type="tab"))["context"]
            await call("browsingContext.navigate", context=tab, url=link, wait="complete")
            yield lambda text: call("input.performActions", context=tab, actions=keys(text)), evaluate


@asynccontextmanager
async def webkit(folder, link):
    reserved = Port("127.0.0.1", 0)  # the driver cannot choose its own, and Linux lets it listen on this one
    reserved.reserve()
    port, session = reserved.number, ""

    async def call(path, method="POST", **body):
        request = urllib.request.Request(f"http://127.0.0.1:{port}/session{session}{path}", json.dumps(body).encode())
        request.method, opener = method, urllib.request.build_opener(urllib.request.ProxyHandler({}))
        return json.loads(await asyncio.to_thread(lambda: opener.open(request, timeout=120).read()))["value"]

    command = ("xvfb-run", "-a", "WebKitWebDriver", f"--port={port}")
    async with running(*command, home=folder, stdout=DEVNULL, stderr=DEVNULL) as process:
        while not session:
            assert process.returncode is None, "WebKitWebDriver has ended"
            with suppress(ConnectionError):
                (await asyncio.open_connection("127.0.0.1", port))[1].close()
                session = (
                    "/"
                    + (await call("", capabilities={"alwaysMatch": {"proxy": {"proxyType": "direct"}}}))["sessionId"]
                )
            await asyncio.sleep(0.2)
        reserved.release()
        await call("/url", url=link)
        yield (
            lambda text: call("/actions", actions=keys(text)),
            lambda code: call("/execute/sync", script=f"return {code}", args=[]),
        )
        await call("", "DELETE")


@pytest.mark.parametrize("engine", [firefox, webkit])
async def test_a_game_finishes(engine, tmp_path):
    async with asyncio.timeout(300), serving(tmp_path, pace=0.01, save=tmp_path / "games") as club:
        await club.open(Rules(cards=4, rounds=2), bots=2)
        async with engine(tmp_path, club.link) as (type_, evaluate):
            while await evaluate("document.activeElement.tagName") != "INPUT":
                await asyncio.sleep(0.1)
            await evaluate("addEventListener('error', (event) => { window.fault = event.message; })")
            await type_("Eva")
            while await evaluate("document.documentElement.dataset.where") != "final":
                await type_(ENTER)
                await asyncio.sleep(0.25)
            totals = await evaluate("document.querySelector('tfoot').innerText")
            assert await evaluate("window.fault ?? ''") == ""
    [record] = map(load_record, (tmp_path / "games").iterdir())
    assert "Eva" in record.players and totals.split() == ["total", *map(str, final_state(record).totals)]
