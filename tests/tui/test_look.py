"""Colours that can be told apart, charts of real values, and a table that fits every window."""

from itertools import combinations, pairwise, product

import pytest
from rich.color import ColorSystem
from textual.geometry import Size

from tests.controller.stage import Stage
from zv.controller.board.question import with_question
from zv.controller.display.display import Chart, Display, Series
from zv.controller.display.scene import scene_of
from zv.game.rules import PLAYERS, Rules
from zv.game.view import ask_of, view_of
from zv.net.messages import SeatInfo
from zv.tui.blocks.chart import draw_chart
from zv.tui.canvas import Canvas
from zv.tui.drawing.bars import draw_round_bar
from zv.tui.look import Look
from zv.tui.table.layout import layout_for
from zv.tui.table.picker import draw_picker
from zv.tui.table.ring import draw_ring
from zv.tui.table.scoreboard import draw_scores
from zv.tui.table.seats import draw_played_cards, draw_row
from zv.words.language import speak

NAMES = ("Anna", "Bram", "Cees", "Daan", "Eva", "Fien")


def as_shown(colour, few):
    return (colour.downgrade(ColorSystem.EIGHT_BIT) if few else colour).get_truecolor()


def contrast(*colours):
    """As WCAG defines it."""

    def light(colour):
        parts = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour.normalized)
        return 0.05 + sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), parts, strict=True))

    darker, lighter = sorted(map(light, colours))
    return lighter / darker


@pytest.mark.parametrize(("theme", "few"), list(product(("dark", "light"), (False, True))))
def test_text_can_be_read_and_grounds_told_apart_also_with_256_colours(theme, few):
    look = Look(theme, few_colours=few)
    pairs = [*product(("page", "panel", "bar", "felt", "plate"), ("", "quiet", "news", "good"))]
    pairs += [
        (ground, "") for ground in ("cursor", "alarm", "nameplate", "blessed", "cursed", "silver", "bronze", "field")
    ]
    pairs += [("page", "warning"), ("page", "chat"), ("face", "face-red"), ("face", "face-black")]
    ratios = {
        pair: contrast(*(as_shown(one, few) for one in (look.style(*pair).color, look.style(*pair).bgcolor)))
        for pair in pairs
    }
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < 4} == {}
    grounds = [as_shown(look.style(ground).bgcolor, few) for ground in ("page", "felt", "face-off")]
    grounds.append(as_shown(look.style("bar").bgcolor, few))
    assert len(set(grounds[:3])) == 3 and grounds[3] not in grounds[:2]
    assert all(sum(abs(a - b) for a, b in zip(*pair, strict=True)) > 50 for pair in combinations(grounds[:3], 2))


def text_of(canvas):
    return "\n".join("".join(row) for row in canvas.cells)


@pytest.mark.parametrize("shaded", [False, True])
def test_a_charts_line_is_unbroken_and_only_its_leaders_name_is_gold(shaded):
    for values in ((0, 5, 5, 12), (3, -40, 60, 0), tuple(at * 7 % 13 for at in range(100))):
        canvas = Canvas(60, 10, shaded=shaded)
        draw_chart(canvas, Chart((Series("Anna", values, 0),)))
        rows = [[y for y in range(9) if canvas.cells[y][x] in "●▀▄█"] for x in range(60)]
        rows = rows[next(x for x, some in enumerate(rows) if some) :]
        assert all(rows) and all(some == list(range(some[0], some[-1] + 1)) for some in rows)
        assert all(one[0] - 1 <= other[-1] and other[0] - 1 <= one[-1] for one, other in pairwise(rows))
    canvas = Canvas(60, 10, shaded=shaded)
    draw_chart(canvas, Chart((Series("Anna", (5, 7), 0), Series("Bram", (5, 12), 1)), leaders=(1,)))
    gold = (
        cell
        for cells, inks in zip(canvas.cells, canvas.inks, strict=True)
        for cell, ink in zip(cells, inks, strict=True)
        if ink == "news"
    )
    assert "".join(gold) == "Bram"


@pytest.mark.parametrize("width", [60, 80, 120])
def test_the_header_says_whether_a_suit_blesses_or_one_card(width):
    for omens, said, unsaid in (("suits", "any ", "only "), ("cards", "only ", "any ")):
        stage, canvas = Stage(Rules(omens=omens), NAMES[:3]), Canvas(width, 1)
        state = stage.moments[stage.find(lambda state: state.phase == "playing")][1]
        draw_round_bar(canvas, scene_of(view_of(state, 0), stage.table.seats))
        assert (text_of(canvas).count(said), unsaid in text_of(canvas), canvas.cut) == (2, False, [])


SIZES = [Size(*size) for size in product((60, 61, 70, 80, 99, 100, 101, 110, 116, 120, 140, 160, 200), range(20, 52))]


@pytest.mark.parametrize("players", PLAYERS)
def test_at_every_size_no_picker_and_no_card_covers_a_players_figures(players):
    speak("nl")
    stage, seats = Stage(Rules(cards=8, rounds=1), NAMES[:players]), [SeatInfo(name=name) for name in NAMES[:players]]
    views = [
        view_of(stage.moments[stage.find(when)][1], 0)
        for when in (lambda state: state.phase == "bidding" and state.turn == (0,), lambda state: state.round.tricks)
    ]
    bidding, full = scene_of(views[0], seats), scene_of(views[1], seats, taken=views[1].tricks[0])
    display = with_question(Display(where="game", title="", scene=bidding), ask_of(views[0]), views[0], print)
    for size in SIZES:
        layout = layout_for(display, bidding, size)
        rows = size.height - 2 - layout.prompt - layout.hand - layout.scores
        picking, playing = (Canvas(size.width - layout.side, rows, "felt") for _canvas in range(2))
        assert layout.ring == (size.width >= 100 and size.height >= 30)
        if layout.ring:
            area, places = draw_ring(picking, bidding, picking=True).middle, draw_ring(playing, full)
        else:
            area, places = Size(picking.width, rows).region, draw_row(playing, full)
            draw_scores(board := Canvas(size.width, layout.scores), bidding.seats, "", ())
            assert board.cut == [] and all(name in text_of(board) for name in NAMES[:players]), size
        before = [written(canvas) for canvas in (picking, playing)]
        draw_picker(picking, area, display.question, display.action("answer").options, 0, print)
        draw_played_cards(playing, full, places)
        assert before[0] <= written(picking) and before[1] <= written(playing), size
        assert picking.cut == playing.cut == [], size


def written(canvas):
    return {(x, y, cell) for y, row in enumerate(canvas.cells) for x, cell in enumerate(row) if cell.isalnum()}
