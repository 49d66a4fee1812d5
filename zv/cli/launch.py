"""Starting the app, and handing it the means to start a host."""

from __future__ import annotations

import gc
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import TYPE_CHECKING

from msgspec.structs import replace

from zv.store.files import data_folder, settings_folder
from zv.store.settings import SettingsFile
from zv.tui.hosting import Hosted, Invitation, Plan, StartHost
from zv.tui.terminal import terminal

if TYPE_CHECKING:
    from zv.host.options import HostOptions, TableOptions
    from zv.tui.app import Journey, ZvApp


def run_app(journey: Journey, language: str | None, *, guest: bool = False) -> int:
    """Run a journey on screen. A refusal that ends it is raised here, once the terminal is back to normal."""
    with terminal():
        # Importing makes many objects and no garbage, so the collector may skip them, now and at every later key.
        gc.disable()
        from zv.tui.app import ZvApp

        app = ZvApp(journey, data_folder(), SettingsFile(settings_folder()), language=language, guest=guest)
        gc.freeze()
        gc.enable()
        app.run()
    if app.failure:
        raise app.failure
    return app.return_code or 0


def host_starter(options: HostOptions, *, web: bool = False) -> StartHost:
    @asynccontextmanager
    async def start(plan: Plan) -> AsyncIterator[Hosted]:
        from zv.host.host import Host, TableOptions

        host = Host(replace(options, listen=not plan.private))
        await host.start()
        async with AsyncExitStack() as running:
            running.push_async_callback(host.stop)
            invitation = Invitation()
            if not plan.private:
                from zv.cli.outreach import reach_out

                invitation = await running.enter_async_context(reach_out(host, web=web))
            resumed = await host.resume(plan.resume) if plan.resume else []
            if resumed and not plan.private:
                await host.resume()  # the players at its other tables are waiting too
            table_options = TableOptions(plan.rules, plan.starts_at, plan.bots, plan.level)
            table = resumed[0] if resumed else await host.open_table(table_options)
            yield Hosted(host.dial, table, invitation, host.summaries)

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
    async def journey(app: ZvApp) -> None:
        from zv.tui.journeys import host_or_resume

        plan = Plan(rules=table.rules, starts_at=table.starts_at, bots=table.bots, level=table.level)
        await host_or_resume(app, host_starter(host_options, web=web), plan, name, ask=not resume)

    return run_app(journey, language)
