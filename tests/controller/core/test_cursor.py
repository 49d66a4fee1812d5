"""The controller keeps the cursor, and a page's preview follows it."""

import asyncio

import pytest

from tests.controller.person import at_the_menu, serving
from tests.gallery.season import MEMBERS, furnish
from zv.controller.core.cursor import Cursor
from zv.controller.core.lookup import Lookup
from zv.controller.core.page import Page
from zv.controller.display import display as d
from zv.game.refusal import Refusal


def test_the_cursor_stays_with_its_row_or_at_its_height():
    cursor = Cursor()
    assert [cursor.follow(keys, "") for keys in ("", "bc", "abc")] == ["", "b", "a"]
    cursor.point("b")
    assert [cursor.follow(keys, "") for keys in ("abc", "xyabc", "xyac", "x")] == ["b", "b", "c", "x"]
    assert cursor.follow("abc", "c") == "c"
    cursor.point("a")
    assert cursor.follow("abc", "c") == "a", "a row is proposed only once"


@pytest.mark.parametrize(
    ("route", "cell"),
    [
        ("ranking", 1),
        ("games", 0),
        ("ranking evenings", 0),
        ("club members", 0),
        ("club games", 0),
        ("club seasons", 0),
    ],
)
async def test_the_preview_is_about_the_row_that_is_pointed_at(tmp_path, route, cell):
    async with at_the_menu(furnish(tmp_path)) as eva:
        await eva.go(route)
        await eva.offered("point")
        rows = eva.grid().rows
        assert eva.display.pointed == rows[0].key
        for row in (rows[-1], rows[1], rows[0]):
            eva.controller.point(row.key)
            assert eva.display.pointed == row.key and row.cells[cell].text in eva.display.preview[0].title
        eva.controller.point("no such row")
        assert eva.display.pointed == rows[0].key


async def test_a_profile_comes_beside_the_ranking_and_the_cursor_keeps_its_player_when_that_is_sorted(tmp_path):
    async with at_the_menu(furnish(tmp_path)) as eva:
        await eva.do("ranking")
        await eva.do("point", "Fien")
        chart = await eva.until(lambda: eva.block(d.Chart))
        assert chart.series[0].label == "Fien" and f"All-time rating {chart.series[0].values[-1]:.1f}" in eva.text
        await eva.do("by", "best")
        assert eva.display.pointed == "Fien" and {row.key for row in eva.grid().rows} == set(MEMBERS)


class Slow(Page):
    def __init__(self, user):
        super().__init__(user)
        self.asked, self.may_answer = [], asyncio.Event()
        self.lookup = Lookup(user, self._fetch)

    async def _fetch(self, key):
        self.asked.append(key)
        self.user.pages.changed()
        await self.may_answer.wait()
        if key == "d":
            raise Refusal("no_game", id=key)
        return f"all about {key}"

    async def run(self):
        await self.lookup.serve()

    def show(self):
        grid = d.Grid((d.Column(""),), tuple(d.Row(d.cells(key), key) for key in "abcd"), long=True)
        return d.Display(where="page", title="Slow", body=(grid,))

    def preview(self, key):
        return (d.Panel(self.lookup.get(key) or f"nothing of {key}"),)


async def test_the_cursor_never_waits_for_a_preview_and_rows_that_it_passed_are_not_fetched(tmp_path):
    async with serving(lambda user: user.open(Slow(user)), tmp_path) as eva:
        await eva.see("nothing of a")
        page = eva.user.pages[-1]
        await eva.until(lambda: page.asked)
        for key in "bc":
            eva.controller.point(key)
            assert f"nothing of {key}" in eva.text
        page.may_answer.set()
        await eva.see("all about c")
        eva.controller.point("d")
        await eva.until(lambda: "d" in page.asked)
        eva.controller.point("a")
        assert "all about a" in eva.text and page.asked == ["a", "c", "d"] and not eva.display.notice
