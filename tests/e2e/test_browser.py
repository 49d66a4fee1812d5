"""A real browser plays against two terminals, by pointer alone. Its pictures stay in the test's folder."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.e2e.terminal import terminal
from zv.game.record import final_state
from zv.store.record_files import load_record

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
NO_OTHER_NETWORK = ["--proxy-server=127.0.0.1:9", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
LAPTOP = {"viewport": {"width": 1366, "height": 680}}
TABLET = {"viewport": {"width": 810, "height": 1010}, "has_touch": True, "is_mobile": True}

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")]


class Tab:
    """The page is a canvas, so this keeps its own copy of the screen from what the socket carries."""

    def __init__(self, page, touch):
        self.page, self.point = page, page.touchscreen.tap if touch else page.mouse.click
        self.requests, self.errors, self.rows, self.drawn, self.size = [], [], {}, "", (0, 0)
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("websocket", self._connected)

    def _connected(self, socket):
        self.size = tuple(map(int, re.search(r"width=(\d+)&height=(\d+)", socket.url).groups()))
        self.rows, self.drawn = {}, ""
        socket.on("framereceived", self._draw)

    def _draw(self, frame):
        plain = re.sub(r"\x1b(\[[0-?]*[ -/]*[@-GI-~]|\][^\x07]*\x07)", "", frame.decode(errors="replace"))
        self.drawn += plain
        for top, left, text in re.findall(r"\x1b\[(\d+);(\d+)H([^\x1b]*)", plain):
            for row, line in enumerate(text.split("\n"), int(top) - 1):
                old, start = self.rows.get(row, " " * self.size[0]), int(left) - 1
                self.rows[row] = old[:start] + line + old[start + len(line) :]

    def find(self, text):
        return next(((line.index(text), row) for row, line in self.rows.items() if text in line), None)

    def until(self, wanted, *, pressing_enter=False):
        """Wait for a text, or for a function to say yes. `Enter` in the footer is a button too."""
        for _ in range(600):
            self.page.wait_for_timeout(100)
            if wanted() if callable(wanted) else wanted in self.drawn or self.find(wanted):
                return
            if pressing_enter and "Enter" in (footer := self.rows.get(self.size[1] - 1, "")):
                self.press(footer.index("Enter") + 2, self.size[1] - 1)
        raise AssertionError("\n".join([f"never got to {wanted}:", *(line for _, line in sorted(self.rows.items()))]))

    def press(self, column, row):
        box, (columns, rows) = self.page.locator(".xterm-screen").bounding_box(), self.size
        self.point(box["x"] + (column + 0.5) * box["width"] / columns, box["y"] + (row + 0.5) * box["height"] / rows)


def press_enter(screen, until):
    while not until():
        if not screen.read(0.05):
            assert screen.process.poll() is None
            screen.type("\r")


@pytest.fixture
def browser():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=NO_OTHER_NETWORK)


@pytest.mark.parametrize("device", [LAPTOP, TABLET], ids=["laptop", "tablet"])
def test_a_browser_plays_a_game_against_two_terminals(browser, device, tmp_path):
    table = ("--players", 3, "--pace", 0, "--rule", "rounds=2", "--rule", "cards=4", "--save", tmp_path / "games")
    where = ("--web", "--bind", "127.0.0.1", "--port", 0)

    def saved_games():
        return list((tmp_path / "games").glob("*.json"))

    with ThreadPoolExecutor() as hands, ExitStack() as running:
        anna = running.enter_context(terminal(tmp_path / "anna", "host", "--name", "Anna", *where, *table))
        address, link = anna.shows(r"(?s)zv join (127[\d.:]+).*(http://[\d.:]+/)").groups()
        bram = running.enter_context(terminal(tmp_path / "bram", "join", address, "--name", "Bram"))
        bram.shows("Anna")

        tab = Tab(browser.new_page(**device), touch="has_touch" in device)
        tab.page.goto(link)
        tab.until("Your name")
        assert tab.size[0] >= 80 and tab.size[1] >= 24
        tab.press(*tab.find("OK"))
        tab.until("Round 1 of 2")
        playing = [hands.submit(press_enter, screen, saved_games) for screen in (anna, bram)]
        tab.until("Last round", pressing_enter=True)

        with tab.page.expect_websocket():
            tab.page.reload()
        tab.until("Last round")
        tab.until("Last round · trick", pressing_enter=True)
        tab.page.screenshot(path=tmp_path / "table.png")
        tab.until(saved_games, pressing_enter=True)
        for player in playing:
            player.result(timeout=60)
        anna.process.terminate()
        assert anna.ends() == 0
        tab.page.get_by_text("The host has stopped.").wait_for()
        tab.page.screenshot(path=tmp_path / "stopped.png")

    record = load_record(saved_games()[0])
    assert final_state(record).winners
    assert {spell.by for spell in record.spells} <= {"person"}
    assert record.players[2].startswith("Guest")
    assert ([url for url in tab.requests if not url.startswith(link)], tab.errors) == ([], [])
