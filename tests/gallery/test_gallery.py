import re
from contextlib import aclosing

import pytest

from tests.controller.person import faults_of_menu, serving
from tests.gallery import tour


@pytest.mark.parametrize("walk", tour.TOURS)
async def test_each_stop_of_a_tour_is_another_screen_with_a_short_menu(walk, tmp_path):
    async with aclosing(walk(tmp_path, serving, language="nl")) as stops:
        seen = [(name, person.display) async for name, person in stops]
    assert len(seen) > 4 and len(seen) == len(dict(seen)) == len({repr(shown) for _name, shown in seen})
    assert [(name, fault) for name, shown in seen for fault in faults_of_menu(shown)] == []


def test_the_command_makes_the_pictures_that_are_asked_for_and_an_index(tmp_path, monkeypatch):
    image = pytest.importorskip("PIL.Image")
    try:
        from tools import gallery
    except OSError:
        pytest.skip("needs DejaVu Sans Mono")

    async def start(folder, **settings):
        async with aclosing(tour.newcomer(folder, **settings)) as stops:
            yield await anext(stops)

    monkeypatch.setattr(gallery, "TOURS", (start, tour.table))
    options = ["--front-end", "terminal", "--tour", "start", "--language", "nl", "--theme", "light"]
    gallery.main([str(tmp_path), *options, "--size", "80x24", "100x30"])
    pictures = re.findall(r'<img src="(.*?)"', (tmp_path / "index.html").read_text("utf-8"))
    assert sorted(image.open(tmp_path / path).size for path in pictures) == [(800, 480), (1000, 600)]
    assert "Tegen bots" in (tmp_path / "terminal-nl-light" / "start-new.80x24.txt").read_text("utf-8")
    for wrong in (["--size", "wide"], ["--tour", "moon"], ["--size", "390x844"], ["--manual"]):
        with pytest.raises(SystemExit, match="2"):
            gallery.main([str(tmp_path), *options, *wrong])
