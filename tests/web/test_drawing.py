"""How a display becomes HTML: every kind of block, bubbles, spare columns and charts."""

import re
from pathlib import Path
from typing import get_args

from tests.web.socket_page import SocketPage
from tests.web.test_visit import at_the_first_card
from zv.controller.display.display import Block, Chart, Column, Grid, Row, Series, cells
from zv.controller.display.figures import CostBar, CostGraph, ScoreSheet
from zv.game.rules import Rules
from zv.net import messages as m
from zv.web import figures, files

WEB = Path(figures.__file__).parent


def test_every_kind_of_block_is_drawn():
    drawn = re.findall(r'kind == "(\w+)"', (WEB / "templates" / "blocks.html").read_text("utf-8"))
    assert sorted(drawn) == sorted(kind.__name__ for kind in get_args(Block))


async def test_a_line_of_chat_is_a_bubble_unless_it_is_long_or_a_watcher_s(club):
    anna, bram = await at_the_first_card(club)
    watcher, speech = await club.watch("Cees"), "Daar heb ik nog eens goed over nagedacht, " * 2 + "echt."

    def bubbles():
        return re.findall(r'class="bubble[^>]*>([^<]*)', anna.front)

    await bram.request(m.Say(text="Succes!"))
    await anna.until(lambda: bubbles() == ["Succes!"] and "Bram: Succes!" in anna.parts["toast"])
    assert "unseen" in anna.parts["toast"] and 'class="count">1<' in anna.parts["top"]
    for speaker, text in ((bram, speech), (watcher, "Hup!")):
        await speaker.request(m.Say(text=text))
        await anna.until(lambda text=text: text in anna.parts["toast"])
        assert "unseen" not in anna.parts["toast"] and text not in bubbles()


async def test_a_line_stays_whole_when_a_neighbour_speaks(club):
    await club.open(Rules(cards=4, rounds=1), starts_at=3)
    anna = await SocketPage().sit(club.link, "Anna")
    bram, cees = await club.sit("Bram"), await club.sit("Cees")
    await anna.until(lambda: anna.state["where"] == "game")
    for text, slot in (("Dat had ik echt niet zien aankomen van jou", "seat"), ("Heel erg lang, " * 5 + "ja", "toast")):
        await bram.request(m.Say(text=text))
        await cees.request(m.Say(text=f"Ha {slot}"))
        await anna.until(lambda slot=slot: f"Cees: Ha {slot}" in anna.parts["toast"])
        assert any(text in html for name, html in anna.parts.items() if name.startswith(slot))


def test_the_sparest_column_needs_the_widest_grid_and_the_styles_know_each_width():
    columns = (Column("player", numeric=False), *(Column("figure", spare=spare) for spare in (9, *range(1, 9))))
    classes = figures.column_classes(Grid(columns, (Row(cells("Maximiliaan", *[10**9] * 9)),)))
    widths = [int(one.removeprefix("number from")) for one in classes[1:]]
    assert classes[0] == "word" and widths[1:] == sorted(widths[1:]) and widths[0] == max(widths) > min(widths)
    styled = re.findall(rb"width < (\d+)em\) \{ \.from\1 ", files.reply("all.css", zipped=False).body)
    assert tuple(map(int, styled)) == figures._WIDTHS


def test_a_chart_has_a_whole_scale_that_holds_every_value():
    plot = figures.plot(Chart((Series("Anna", (0, -2.5), 0), Series("Bram", (0, 4), 1)), first=0))
    assert (plot.scale, plot.last) == (("5", "1", "-3"), 1)
    assert [(curve.series.label, curve.latest) for curve in plot.curves] == [("Bram", "4"), ("Anna", "-2.5")]
    assert figures.plot(Chart((Series("Anna", (3, 3)),))).curves[0].points == "0.0,100.0 100.0,100.0"


def test_a_long_game_s_graph_names_only_some_rounds():
    def labels(rounds):
        bars = tuple(CostBar(str(round), round, 0, "good") for round in range(1, rounds + 1))
        return [label for label, _bars in figures.bars_by_round(CostGraph(bars, 2, "", "round {round}")) if label]

    assert labels(2) == ["round 1", "round 2"] and labels(13) == ["1", "3", "5", "7", "9", "11", "13"]


def test_names_stand_on_end_only_if_they_would_not_fit():
    def stand_on_end(*names):
        return figures.has_long_names(ScoreSheet(names, (), (0,) * len(names)))

    assert not stand_on_end("Eva", "Opa Henk", "Annemarie", "Fien")
    assert stand_on_end("Maximiliaan", "Wilhelmina", "Annemarie", "Daniëlle")
