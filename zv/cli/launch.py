"""Starting the app, and handing it the means to start a host."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import TYPE_CHECKING

from msgspec.structs import replace

from zv.cli import garbage
from zv.controller.client.host_port import OwnHost, StartHost
from zv.game.table_options import TableOptions
from zv.store.disk.files import data_folder, settings_folder
from zv.store.profile.settings import SettingsFile
from zv.tui.terminal import terminal

if TYPE_CHECKING:
    from zv.controller.core.controller import MainFlow
    from zv.controller.core.user import User
    from zv.host.core.options import HostOptions


def run_app(flow: MainFlow, language: str | None) -> int:
    """Run a main flow on screen. A refusal that ends it is raised here, once the terminal is back to normal."""
    with terminal(), garbage.collector_paused():
        from zv.controller.core.dialogs import show_refusal
        from zv.controller.core.user import User
        from zv.store.disk.layout import emptied_warning
        from zv.tui.app import ZvApp

        async def main_flow(user: User) -> None:
            async with garbage.collecting_when_idle():
                if warning := emptied_warning(user.folder):
                    await show_refusal(user, warning)
                await flow(user)

        app = ZvApp(User(data_folder(), SettingsFile(settings_folder()), language=language), main_flow)
        app.run()
    if app.failure:
        raise app.failure
    return app.return_code or 0


def host_starter(options: HostOptions, *, web: bool = False) -> StartHost:
    @asynccontextmanager
    async def start(table: TableOptions | str, *, private: bool) -> AsyncIterator[OwnHost]:
        from zv.host.server.host import Host

        host = Host(replace(options, listen=not private))
        entrances = None
        await host.start()
        async with AsyncExitStack() as running:
            running.push_async_callback(host.stop)
            if not private:
                from zv.cli.outreach import reach_out

                entrances = await running.enter_async_context(reach_out(host, web=web))
            if isinstance(table, str):
                await host.resume(table)
                if not private:
                    await host.resume()  # the players at its other tables are waiting too
            id = table if isinstance(table, str) else await host.open_table(table)
            set_pace = host.set_pace if options.pace is None else None
            yield OwnHost(host.dial, id, host.stop, entrances, closed=options.password is not None, set_pace=set_pace)

    return start


def host_with_screen(
    host_options: HostOptions,
    table: TableOptions,
    *,
    name: str | None,
    language: str | None,
    resume: bool,
    web: bool = False,
) -> int:
    async def flow(user: User) -> None:
        from zv.controller.entry.hosting import host_or_resume

        await host_or_resume(user, host_starter(host_options, web=web), table, name, ask=not resume)

    return run_app(flow, language)
