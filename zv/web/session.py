"""One browser tab and the app that runs for it.

Textual's web driver speaks in packets: `D` for terminal data or `M` for JSON, four bytes of length, and the payload.
Only keys, the size and the focus go in, and only terminal data comes out: no downloads, and no links that open.
"""

from __future__ import annotations

import asyncio
import json
import os
import sys
from asyncio.subprocess import PIPE
from collections.abc import Mapping
from contextlib import suppress
from enum import IntEnum
from pathlib import Path

from aiohttp import WSMsgType, web

MOST_MESSAGE_BYTES = 16384
MESSAGES_PER_SECOND = 200
"""A page that sends more is slowed down."""
_LARGEST = {"width": 300, "height": 100}
_ERRORS = "errors.txt"
_INHERITED = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
"""What Python itself may need in order to start. Nothing else of the host's environment reaches a guest."""


class Ending(IntEnum):
    """Why a socket closes. The page has a sentence for each."""

    LEFT = 4000
    FULL = 4001
    OTHER_TAB = 4002
    HOST_STOPPED = 4003
    NO_COOKIE = 4004
    FAULT = 4005


class Session:
    def __init__(self, socket: web.WebSocketResponse, peer: str | None, replaces: Session | None) -> None:
        self.peer = peer
        self._socket, self._replaces = socket, replaces
        self._ending: asyncio.Future[Ending] = asyncio.get_running_loop().create_future()
        self._over = asyncio.Event()

    async def run(self, arguments: list[str], home: Path, size: Mapping[str, str]) -> Ending:
        """Run `zv` with these arguments, until it or the tab ends."""
        try:
            if self._replaces:
                await self._replaces.end(Ending.OTHER_TAB)
                self._replaces = None
            if self._ending.done():
                return self._ending.result()
            return await self._relay(await _start_app(arguments, home, size), home)
        except OSError:
            return Ending.FAULT
        finally:
            self._over.set()

    async def end(self, ending: Ending) -> None:
        if not self._ending.done():
            self._ending.set_result(ending)
        await self._over.wait()

    async def _relay(self, app: asyncio.subprocess.Process, home: Path) -> Ending:
        """The app is killed rather than asked to quit: to the table that is a lost link, and the seat is kept."""
        pumps = [asyncio.create_task(self._to_page(app, home)), asyncio.create_task(self._to_app(app))]
        try:
            done, _ = await asyncio.wait([self._ending, *pumps], return_when=asyncio.FIRST_COMPLETED)
            return done.pop().result()
        finally:
            for pump in pumps:
                pump.cancel()
            with suppress(ProcessLookupError):
                app.kill()
            await asyncio.gather(*pumps, return_exceptions=True)
            await app.communicate(b"")

    async def _to_page(self, app: asyncio.subprocess.Process, home: Path) -> Ending:
        assert app.stdout is not None
        with suppress(asyncio.IncompleteReadError):
            await app.stdout.readuntil(b"__GANGLION__\n")
            while True:
                header = await app.stdout.readexactly(5)
                payload = await app.stdout.readexactly(int.from_bytes(header[1:], "big"))
                if header.startswith(b"D"):
                    await self._socket.send_bytes(payload)
        complaint = (home / _ERRORS).read_text("utf-8", "replace").strip()
        if complaint.startswith("zv: ") and "\n" not in complaint:  # A refusal is for the guest; a traceback is not.
            await self._socket.send_json(["refusal", complaint.removeprefix("zv: ")])
        return Ending.FAULT if complaint else Ending.LEFT

    async def _to_app(self, app: asyncio.subprocess.Process) -> Ending:
        assert app.stdin is not None
        async for message in self._socket:
            if message.type is WSMsgType.TEXT:
                app.stdin.write(_packet_for(message.data))
                await app.stdin.drain()
            await asyncio.sleep(1 / MESSAGES_PER_SECOND)
        return Ending.LEFT


async def _start_app(arguments: list[str], home: Path, size: Mapping[str, str]) -> asyncio.subprocess.Process:
    home.mkdir(mode=0o700, exist_ok=True)
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ} | {
        **dict.fromkeys(("ZV_HOME", "HOME", "USERPROFILE"), str(home)),
        "ZV_DISCOVERY": "off",
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
        "PYTHONUTF8": "1",
        "TEXTUAL_DRIVER": "textual.drivers.web_driver:WebDriver",
        "TEXTUAL_COLOR_SYSTEM": "truecolor",
        "COLUMNS": str(_cells("width", size.get("width", 80))),
        "ROWS": str(_cells("height", size.get("height", 24))),
    }
    command = [sys.executable, "-P", "-W", "ignore", "-m", "zv.web.tether", str(os.getpid()), *arguments]
    with (home / _ERRORS).open("wb") as errors:
        return await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=errors, env=environment, cwd=home
        )


def _packet_for(text: str) -> bytes:
    """Nothing for a message that makes no sense."""
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        return b""
    match message:
        case ["stdin", str(keys)]:
            kind, payload = b"D", keys.encode(errors="replace")
        case ["resize", {"width": width, "height": height}]:
            meta = {"type": "resize", "width": _cells("width", width), "height": _cells("height", height)}
            kind, payload = b"M", json.dumps(meta).encode()
        case ["focus" | "blur" as change]:
            kind, payload = b"M", json.dumps({"type": change}).encode()
        case _:
            return b""
    return kind + len(payload).to_bytes(4, "big") + payload if payload else b""


def _cells(side: str, given: object) -> int:
    digits = str(given)[:6]
    return min(max(int(digits), 1), _LARGEST[side]) if digits.isdecimal() else _LARGEST[side] // 3
