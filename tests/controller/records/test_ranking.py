"""The ranking as one table, and ratings that are still provisional."""

from msgspec.structs import replace

from tests.controller.person import at_the_menu
from tests.store.ranking.counting import count, paper
from zv.controller.display.display import Chart
from zv.controller.records.ranking_grid import COLUMNS, ranking_grid
from zv.store.ranking.ranking import local_ranking


def count_games(folder):
    """Anna and Bram have five games, Cees three and Daan two."""
    thirds = ("Cees", "Cees", "Cees", "Daan", "Daan")
    count(
        folder, *(paper(20, 10 + at, 30 * (at > 2), players=("Anna", "Bram", name)) for at, name in enumerate(thirds))
    )


def column(grid, title):
    at = [one.title for one in grid.columns].index(title)
    return {row.key: row.cells[at].text for row in grid.rows}


async def test_a_rating_is_not_shown_as_a_figure_until_three_games_are_behind_it(tmp_path):
    count_games(tmp_path)
    async with at_the_menu(tmp_path, name="Anna") as anna:
        await anna.do("ranking")
        await anna.do("by", "rating")
        ratings = {row.name: f"{row.value:.1f}" for row in local_ranking(tmp_path, "rating")}
        assert column(anna.grid(), "rating") == ratings | {"Daan": "new"}
        assert column(anna.grid(), "% won") == {"Anna": "60%", "Bram": "0%", "Cees": "in 2", "Daan": "in 3"}
        notes = {row.key: row.note for row in anna.grid().rows}
        assert "you: " in notes["Cees"] and "you: " not in notes["Daan"]
        await anna.do("player", "Daan")
        await anna.see("All-time rating provisional")
        assert ratings["Daan"] not in repr(anna.display.aside) and not anna.block(Chart)
        await anna.do("back")
        await anna.do("player", "Cees")
        await anna.see(f"All-time rating {ratings['Cees']}")
        assert len(anna.block(Chart).series[0].values) == 3


def test_every_type_has_its_column_whichever_it_is_sorted_by_and_an_older_host_has_just_that_one(tmp_path):
    count_games(tmp_path)
    grids = {by: ranking_grid(local_ranking(tmp_path, by), by, "anna", sorter="by") for by in COLUMNS}
    for by, grid in grids.items():
        assert [(one.sorts, one.spare) for one in grid.columns if one.sorted] == [(by, 0)]
        assert all(column(grid, one.title) == column(grids["wins"], one.title) for one in COLUMNS.values())
        assert [row.key for row in grid.rows if row.own] == ["Anna"]
    older = ranking_grid([replace(row, figures=None) for row in local_ranking(tmp_path, "best")], "best", "Anna")
    assert [one.title for one in older.columns] == ["", "player", "games", "best game"]
    assert column(older, "best game") == column(grids["best"], "best game")
