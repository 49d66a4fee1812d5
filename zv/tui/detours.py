"""Pages that several others lead to. Each is imported when it is first opened, which keeps the start quick."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from zv.tui.keys import Key
from zv.tui.scene import Scene
from zv.words.language import _

if TYPE_CHECKING:
    from zv.tui.app import ZvApp
    from zv.tui.visit import Visit


def looking_keys(app: ZvApp, scene: Scene) -> list[Key]:
    """The last trick, once there is one, and the score sheet."""
    last = [Key("l", partial(_last_trick, app, scene), "L", _("last trick"))] if scene.view.tricks else []
    return [*last, Key("s", partial(_sheet, app, scene), "S", _("scores"))]


async def _last_trick(app: ZvApp, scene: Scene) -> None:
    from zv.tui.screens.last_trick import LastTrick

    await app.open(LastTrick(scene))


async def _sheet(app: ZvApp, scene: Scene) -> None:
    from zv.tui.screens.sheet import SheetScreen

    await app.open(SheetScreen(scene))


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
