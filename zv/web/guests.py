"""Serving browser guests, from start to stop. The libraries of the extra `web` are loaded only here."""

import errno
import os
import tempfile
from contextlib import AsyncExitStack
from importlib.util import find_spec
from pathlib import Path

from zv.game.refusal import Refusal
from zv.net.address import Address


class WebGuests:
    """A web server beside a host. Its guests join that host like any other client."""

    def __init__(self, host_port: int, bind: str | None, port: int) -> None:
        self.links: list[str] = []
        """What a guest opens, the likely one first. Known after `start`."""
        self._host = Address({None: "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(bind) or str(bind), host_port)
        self._bind, self._port = bind, port
        self._cleanup = AsyncExitStack()

    async def start(self) -> None:
        if not all(map(find_spec, ("aiohttp", "segno", "textual_serve"))):
            raise Refusal("web_extra_missing")
        try:
            await self._serve()
        except BaseException:
            await self.stop()
            raise

    async def stop(self) -> None:
        """End every guest's app, and remove all that they stored."""
        await self._cleanup.aclose()

    async def _serve(self) -> None:
        from aiohttp import web

        from zv.net.interfaces import join_addresses
        from zv.web.site import SILENT, Site

        homes = self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="zv-web-", ignore_cleanup_errors=True))
        runner = web.AppRunner(Site(self._host, Path(homes)).app, access_log=None, logger=SILENT, shutdown_timeout=2)
        await runner.setup()
        self._cleanup.push_async_callback(runner.cleanup)
        try:
            await web.TCPSite(runner, self._bind or "0.0.0.0", self._port).start()
        except (OSError, OverflowError) as error:
            number = getattr(error, "errno", None)
            if number == errno.EADDRINUSE:
                raise Refusal("web_port_in_use", port=self._port) from None
            cause = os.strerror(number) if number and number > 0 else str(error)
            raise Refusal("web_cannot_listen", port=self._port, cause=cause) from None
        self.links = list(map(_link, join_addresses(self._bind, runner.addresses[0][1])))


def _link(address: Address) -> str:
    host = f"[{address.host}]" if ":" in address.host else address.host
    return f"http://{host}:{address.port}/"
