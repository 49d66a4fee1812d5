"""No key, click or size of window ends the app, on any screen."""

from functools import partial
from random import Random

import pytest
from textual import events

from tests.controller.person import starter
from tests.controller.stage import Stage
from tests.store.ranking.counting import count, paper
from tests.tui.driver import running
from zv.controller.club.files import FileBrowser
from zv.controller.club.menu import show_club
from zv.controller.club.pads import hand_in_here
from zv.controller.entry import hosting
from zv.controller.entry.start import StartMenu
from zv.controller.learn.replay import Replay
from zv.controller.learn.training import train
from zv.controller.learn.tutorial import Tutorial
from zv.controller.records.history import show_history
from zv.controller.records.score_pad import ScorePad
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.game.table_options import TableOptions
from zv.store.games.history import History
from zv.store.profile.pad import PadFile, new_pad

KEYS = ["enter"] * 12 + ["down"] * 10 + ["escape"] * 4 + ["up", "left", "right", "tab"] * 2
KEYS += ["pagedown", "home", "end", "backspace", "delete", "f1", "ctrl+p", *"abcdeghlnoprstuvwxy0123 -?[é李Ç"]
SHORT = Rules(cards=4, rounds=2)
NAMES = ("Eva", "[/]", "李小龍")

STARTS = {
    "menu": lambda user, start, record: user.open(StartMenu(user, start)),
    "lobby": lambda user, start, record: hosting.host(user, start, TableOptions(SHORT, bots=2)),
    "table": lambda user, start, record: hosting.host(user, start, TableOptions(SHORT, 3, 2)),
    "tournament": lambda user, start, record: hosting.host(user, start, TableOptions(SHORT, bots=6, tournament=2)),
    "tutorial": lambda user, start, record: user.open(Tutorial(user)),
    "replay": lambda user, start, record: user.open(Replay(user, record, 0, own=True, review=True)),
    "history": lambda user, start, record: show_history(user),
    "train": lambda user, start, record: train(user),
    "pad": lambda user, start, record: user.open(
        ScorePad(user, PadFile(user.folder), new_pad(NAMES), partial(hand_in_here, user))
    ),
    "club": lambda user, start, record: (count(user.folder, record, paper(9, 5, 1)), show_club(user, None))[1],
}


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize(
    ("seed", "keys"), [(0, 50), *(pytest.param(seed, 400, marks=pytest.mark.slow) for seed in (1, 2))]
)
async def test_random_keys(start, seed, keys, tmp_path, monkeypatch):
    def list_only_here(browser, folder, list_folder=FileBrowser._list):
        if not folder.resolve().is_relative_to(tmp_path.resolve()):
            raise Refusal("cannot_read", path=str(folder), cause="outside the test's folder")
        return list_folder(browser, folder)

    monkeypatch.setattr(FileBrowser, "_list", list_only_here)

    def dial_nobody(address):
        async def refuse():
            raise Refusal("link_down")

        return refuse

    monkeypatch.setattr("zv.net.websocket.dial", dial_nobody)  # what is typed as an address could be anyone's
    monkeypatch.setattr("zv.tui.app.TYPE_AHEAD_SECONDS", 0.1)
    monkeypatch.setattr("zv.controller.core.controller.Controller.quit", lambda _: None)
    monkeypatch.chdir(tmp_path)
    chance, record, seen = Random(f"{start}{seed}"), Stage(SHORT, NAMES).record, set()
    with History(tmp_path) as history:
        history.keep(record, 0)

    async def flow(user):
        while True:
            user.game.hurried = True
            await STARTS[start](user, starter(tmp_path), record)

    async with running(flow, tmp_path, name="Eva") as app:
        for _key in range(keys):
            luck, (width, height) = chance.random(), app.size
            if luck < 0.02:
                await app.resize(*chance.choice([(60, 20), (80, 24), (100, 30), (130, 45), (30, 8), (80, 25)]))
            elif luck < 0.1:
                place = chance.randrange(width), chance.randrange(height - 1)
                await app.mouse(*place, events.MouseMove, events.MouseDown, events.MouseUp)
            else:
                await app.press(chance.choice(KEYS))
            assert not app.finished.done()
            seen.add(app.text)
    assert len(seen - {""}) > 1
