"""What the page's script does, without a browser: keep what the host sends, and send taps."""

import asyncio
import html
import itertools
import json
import re
from contextlib import suppress
from functools import partial
from urllib.parse import urlsplit

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

PATIENCE = 30
_TAPS = itertools.count()


async def get(link, path=None, method="GET", **headers):
    """The status, the headers and the body."""
    url = urlsplit(link)
    headers = {"Host": url.netloc} | {name.replace("_", "-"): value for name, value in headers.items()}
    lines = [f"{name}: {value}" for name, value in headers.items()]
    return await exchange(link, "\r\n".join([f"{method} {path or f'{url.path}?{url.query}'} HTTP/1.1", *lines, "", ""]))


async def exchange(link, request):
    url = urlsplit(link)
    reader, writer = await asyncio.open_connection(url.hostname, url.port)
    writer.write(request.encode())
    head, _gap, body = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    status, *fields = head.decode().split("\r\n")
    return int(status.split()[1]), dict(field.split(": ", 1) for field in fields), body


class SocketPage:
    def __init__(self, cookie=None, language="en"):
        self.cookie, self.language = cookie, language
        self.parts, self.state, self.heard, self.refused = {}, {}, set(), ""
        self.everything = []
        self.news = asyncio.Event()

    async def open(self, link, origin=None):
        url = urlsplit(link)
        if self.cookie is None:
            self.cookie = (await get(link))[1]["Set-Cookie"].partition(";")[0]
        self.parts, self.state, self.refused = {}, {}, ""
        self.socket = await connect(
            f"ws://{url.netloc}{url.path.rstrip('/')}/ws?{url.query}",
            origin=origin or f"http://{url.netloc}",
            additional_headers={"Cookie": self.cookie, "Accept-Language": self.language},
            proxy=None,
            compression=None,
        )
        self.reading = asyncio.create_task(self._read())
        await self.until(lambda: self.state or self.refused)
        return self

    async def sit(self, link, name):
        await self.open(link)
        await self.tap("submit", [name])
        await self.until(lambda: self.state["where"] in ("lobby", "game", "start"))
        return self

    async def close(self):
        await self.socket.close()
        await self.reading

    @property
    def front(self):
        return self.parts.get("over") or "".join(self.parts.values())

    @property
    def text(self):
        return " ".join(html.unescape(re.sub("<[^>]*>", "", " ".join(self.parts.values()))).split())

    @property
    def hand(self):
        return re.findall(r'data-card="(\w+)"', self.parts["hand"])

    @property
    def proposed(self):
        found = re.search(r'data-pick="([\w-]+)" aria-pressed="false" data-proposed', self.front)
        return found and found[1]

    def offers(self, id):
        return f'data-do="{id}"' in self.front + self.parts.get("call", "")

    async def send(self, do, option=None, **fields):
        tap = {"id": str(next(_TAPS)), "do": do, "option": option, "moment": self.state["moment"]} | fields
        await self.socket.send(json.dumps(tap).encode())
        return tap["id"]

    async def tap(self, do, option=None, **fields):
        await self.until(lambda: self.offers(do))
        id = await self.send(do, option, **fields)
        await self.until(lambda: id in self.heard)

    async def go(self, *steps):
        """Tap each action, or action with an option, and wait for the other page that it leads to."""
        for step in steps:
            do, *option = [step] if isinstance(step, str) else step
            await self.until(partial(self.offers, do))
            before = self.state["page"]
            await self.tap(do, *option)
            await self.until(lambda before=before: self.state["page"] != before)

    async def write(self, numbers):
        """Fill in the next cells of a score pad, with a digit each."""
        for number in numbers:
            await self.tap("write", number)

    async def see(self, text):
        await self.until(lambda: text in self.text)

    async def play_until(self, goal):
        while await self.until(lambda: goal() or self.proposed or self.offers("next")) and not goal():
            await self.tap(*("answer", self.proposed) if self.proposed else ("next",))

    async def until(self, condition):
        try:
            async with asyncio.timeout(PATIENCE):
                while not (result := condition()):
                    self.news.clear()
                    await self.news.wait()
        except TimeoutError:
            raise AssertionError(f"still waiting, at: {self.refused or self.text}") from None
        return result

    def take(self, data):
        self.everything.append(data)
        message = json.loads(data)
        self.parts |= message.get("parts", {})
        self.state |= message.get("state", {})
        self.heard.add(message.get("heard"))
        self.refused = message.get("refused", "")

    async def _read(self):
        with suppress(ConnectionClosed):
            async for data in self.socket:
                self.take(data)
                self.news.set()
