"""Every screen of the gallery's tours, at every size: no sentence is cut off, and nothing covers the cards."""

import re
from contextlib import aclosing

import pytest

from tests.controller.person import words_of
from tests.gallery.season import MEMBERS
from tests.gallery.tour import TOURS
from zv.controller.display.panels import cursor_stops
from zv.tui.look import GLYPHS
from zv.tui.screens.base import DisplayScreen

USUAL = ((60, 20), (80, 24), (120, 36), (200, 50))
BETWEEN = ((64, 22), (72, 20), (80, 30), (90, 26), (99, 40), (100, 30), (110, 24), (140, 32), (160, 44), (240, 70))


def shortened(app):
    """The lines in which something other than a name ends in an ellipsis that the page did not write itself."""
    own = {word for text in words_of(app.shown) for word in re.findall(r"\w+…", text)}
    behind = {
        word
        for id in app.controller.page_ids
        for text in words_of(app.controller.display_of(id))
        for word in text.split()
    }
    names = [part for name in MEMBERS for part in name.split()]
    return [
        word
        for word in re.findall(r"\S*…", app.text.replace("│", " "))
        if word not in own | behind and not any(name.startswith(word[:-1]) for name in names)
    ]


def cards_in_play(app):
    """What must be in sight while a table is in front, also with the chat open."""
    shown = [app.controller.display_of(id) for id in app.controller.page_ids]
    scene = next((one.scene for one in reversed(shown) if one.where != "chat"), None)
    if not scene or not isinstance(app.screen, DisplayScreen):
        return []
    faces = (*scene.hand, *(seat.played for seat in scene.seats if seat.played))
    labels = [face.label for face in faces if face.card.suit and app.shown.where != "replay"]
    return labels + [omen.reach for omen in scene.omens]


async def faults_of(app):
    found = [("cut off", text) for text in app.cut if text not in MEMBERS]
    found += [("shortened", word) for word in shortened(app)]
    found += [("covered", label) for label in cards_in_play(app) if label not in app.text]
    found += [("no such glyph", one) for one in set(app.text) if one > "ſ" and one not in f"{GLYPHS}♣♦♥♠"]
    return found


async def faults_on_each_tab(app):
    found = await faults_of(app)
    view = getattr(app.screen, "view", None) or (app.shown.where in ("round", "final", "overlay") and app.screen.cover)
    for _tab in range(len(view.plan.tabs) if view and view.has_tabs else 0):
        with app._context():
            view.turn_tab()
        found += await faults_of(app)
    if (
        view
        and app.shown.where != "chat"
        and app.shown.pointed in cursor_stops(app.shown)[:1]
        and "." not in app.shown.pointed
    ):
        found += [] if "►" in app.text else [("no cursor", app.shown.pointed)]
    return found


@pytest.mark.parametrize("tour", TOURS)
@pytest.mark.parametrize(
    ("language", "sizes"),
    [
        ("nl", USUAL[:2]),
        pytest.param("nl", USUAL[2:] + BETWEEN, marks=pytest.mark.slow),
        pytest.param("en", USUAL + BETWEEN, marks=pytest.mark.slow),
    ],
)
async def test_no_sentence_is_cut_off_and_nothing_covers_the_cards(tour, language, sizes, tmp_path):
    faults = []
    async with aclosing(tour(tmp_path, language=language)) as stops:
        async for name, app in stops:
            for size in sorted(sizes, key=lambda size: size != app.size):
                await app.resize(*size)
                await app.see()
                faults += [(name, size, *fault) for fault in await faults_on_each_tab(app)]
    assert not faults, "\n".join(map(str, sorted(set(faults))))
