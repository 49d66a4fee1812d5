"""Pages that several others lead to. Each is imported when it is first opened, which keeps the start quick."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from zv.tui.app import ZvApp
    from zv.tui.visit import Visit


async def table_menu(visit: Visit) -> None:
    from zv.tui.screens.table_menu import TableMenu

    await visit.app.open(TableMenu(visit))


async def chat(visit: Visit) -> None:
    from zv.tui.screens.chat import Chat

    await visit.app.open(Chat(visit))


async def ranking(visit: Visit) -> None:
    from zv.tui.screens.ranking import show_host_ranking

    await show_host_ranking(visit.app, visit.client, visit.table.name)


async def tutorial(app: ZvApp) -> None:
    from zv.tui.screens.tutorial import Tutorial

    await app.open(Tutorial())


async def settings(app: ZvApp) -> None:
    from zv.tui.screens.settings import SettingsScreen

    await app.open(SettingsScreen())
