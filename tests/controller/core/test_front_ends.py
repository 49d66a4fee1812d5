"""A front end sees the controller's frozen values, and nothing behind them."""

import ast
from pathlib import Path

import zv
from tests.controller.person import serving
from zv.controller.core.page import Page
from zv.controller.display.display import Action, Display, do_nothing

OFFERED = {"display", "display_of", "page_ids", "status", "busy", "search", "do", "say", "quit", "run", "stop"}
OFFERED |= {"waited_for", "point", "refresh"}


def read_from(*owners):
    """Every attribute that the front ends read from something with one of these names."""
    paths = [path for part in ("tui", "web") for path in (Path(zv.__file__).parent / part).rglob("*.py")]
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_bytes()))]
    uses = [node for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load)]
    return {use.attr for use in uses if ast.unparse(use.value).rpartition(".")[2].lstrip("_") in owners}


def test_a_front_end_reads_nothing_of_the_user_and_only_frozen_values_of_the_controller():
    assert read_from("user") == set()
    assert read_from("controller") == OFFERED


class Menu(Page):
    def __init__(self, user, done):
        super().__init__(user)
        self.done = done

    def action(self, id, **details):
        return Action(id, id, lambda: self.done.append(id), **details)

    def show(self):
        actions = self.action("stays"), self.action("closes", closes_menu=True, warning="Sure?")
        return Display(where="page", title="Menu", actions=actions)

    def palette_actions(self):
        return [self.action("by_name", closes_menu=True)]


async def test_a_front_end_gets_no_handlers(tmp_path):
    async with serving(lambda user: user.open(Menu(user, [])), tmp_path) as anna:
        await anna.offered("stays")
        found = [one.action for query in ("", "by") for one in anna.controller.search(query)]
        assert {action.run for action in (*anna.display.actions, *found)} == {do_nothing} and len(found) > 3


async def test_an_action_closes_only_the_menu_that_shows_it_and_only_once_it_is_done(tmp_path):
    done = []
    async with serving(lambda user: user.open(Menu(user, done)), tmp_path) as anna:
        await anna.do("stays")
        anna.controller.do("by_name")
        await anna.do("closes")
        await anna.do("no")
        await anna.do("closes")
        assert done == ["stays", "by_name"]
        await anna.do("yes")
        await anna.finished
    assert done == ["stays", "by_name", "closes"]
