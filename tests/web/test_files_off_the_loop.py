"""A phone's files are read and written beside the host's loop, in order, and to the end."""

import asyncio
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

from tests.web.socket_page import SocketPage
from zv.store.club.pads import count_waiting
from zv.store.disk import json_file
from zv.store.profile.browsers import BrowserSettings
from zv.store.profile.pad import PadFile


def test_nothing_that_a_phone_does_touches_a_file_on_the_loop(tmp_path):
    command = [sys.executable, "-m", "tests.web.audited_host", tmp_path]
    run = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2], check=False)
    assert (run.stdout, run.stderr, run.returncode) == ("", "", 0)
    assert {path.parent.name for path in tmp_path.rglob("*.json")} == {"settings", "pads", "training"}


@contextmanager
def stalled_disk(monkeypatch):
    """No small file is written until the block ends. It gives the list of those that are written."""
    resumed, written = threading.Event(), []

    def write(path, data, write=json_file.write_atomically, **options):
        assert threading.current_thread() is not threading.main_thread()
        resumed.wait()
        written.append(path.parent.name)
        write(path, data, **options)

    monkeypatch.setattr(json_file, "write_atomically", write)
    try:
        yield written
    finally:
        resumed.set()


async def test_a_slow_disk_holds_up_no_tap_and_a_clean_stop_waits_for_what_was_shown(club, monkeypatch):
    await club.open()
    anna = await SocketPage().sit(club.link, "Anna")
    await anna.go("menu", "more", "pad", ("submit", ["Anna Bram Cees", "5"]))
    await anna.until(lambda: anna.offers("write"))
    [(browser, visit)] = club.entrances.site.visitors.visits.items()
    await visit.user.files.settled()
    with stalled_disk(monkeypatch) as written:
        await anna.write("203212")
        await anna.go("back", "back", "settings")
        for theme in ("dark", "light") * 5:
            await anna.tap("theme", theme)
        await anna.until(lambda: anna.state["theme"] == "light")
        stopping = asyncio.create_task(club.entrances.let_phones_in(False))
        await anna.reading
        assert not (await asyncio.wait([stopping], timeout=0.05))[0]
    await stopping
    settings = BrowserSettings(club.options.folder, browser)
    assert (settings.current.theme, PadFile(settings.folder, browser).load().totals) == ("light", (7, 1, 2))
    assert written.count("settings") == 1


async def test_a_pad_that_cannot_be_stored_says_so_keeps_its_numbers_and_is_not_handed_in(club):
    await club.open()
    anna = await SocketPage().sit(club.link, "Anna")
    [visit] = club.entrances.site.visitors.visits.values()
    await visit.user.files.settled()
    (visit.user.folder / "pads").write_text("in the way")
    await anna.go("menu", "more", "pad", ("submit", ["Anna Bram Cees", "5"]))
    await anna.see("Cannot write")
    await anna.write("203212")
    await anna.see("Anna leads")
    await visit.user.files.settled()
    await anna.tap("hand_in")
    await visit.user.pages.until(lambda: not visit.controller.busy)
    assert "Cannot write" in visit.controller.display.notice.text
    assert club.host.services.read(count_waiting) == 0
