"""A picture of every screen, at two sizes in English and at its most crowded in Dutch.

After a change that is meant, look at the difference that `ZV_SNAPSHOTS=write pytest tests/tui/test_snapshots.py` makes.
"""

import os
from datetime import date
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace
from rich.cells import cell_len

from tests.controller.stage import Stage
from tests.store.club.sheets import take_in
from tests.tui.driver import has_its_preview, running
from zv.controller.club.importing import FilePreview
from zv.controller.club.menu import show_club
from zv.controller.entry.start import StartMenu
from zv.game.rules import Rules
from zv.net import messages as m
from zv.store.club.corrections import correcting
from zv.store.club.pads import hand_in
from zv.store.games.history import History
from zv.store.profile.pad import Pad, PadRound
from zv.store.ranking.seasons import start_season
from zv.tui.look import GLYPHS
from zv.words.language import _, pgettext

SHORT_NAMES = ("Anna", "Bram", "Daniëlle", "李小龍")
LONG_NAMES = (
    "Maximiliaan-Frederik",
    "Wilhelmina van Dalen",
    "Daniëlle Oostenbrugh",
    "Bartholomeus de Witt",
    "WWWWWWWWWWWWWWWWWWWW",
    "李小龍李小龍李小龍😀",
)
HARSH = Rules(joker="each", blessing_points=10, curse_points=-10, exact_bonus=50, cards=9, rounds=100)
SETS = {
    "80x24": ((80, 24), "en", Rules(), SHORT_NAMES),
    "120x36": ((120, 36), "en", Rules(), SHORT_NAMES),
    "crowded-80x24": ((80, 24), "nl", HARSH, LONG_NAMES),
    "crowded-120x36": ((120, 36), "nl", HARSH, LONG_NAMES),
}


class Album:
    def __init__(self, name):
        self.path, self.pictures = Path(__file__).parent / "snapshots" / f"{name}.txt", []

    async def take(self, app, title, *texts):
        await app.settle()
        await app.see(*texts)
        await app.until(lambda: app.laid_out and has_its_preview(app.user))
        assert app.cut == [], f"cut off in {title}:\n{app.text}"
        assert {cell_len(strip.text) for strip in app.strips} == {app.size.width}
        assert set(app.text) - set("".join(SHORT_NAMES + LONG_NAMES)) <= set(f"{GLYPHS}♣♦♥♠é\n") | set(
            map(chr, range(32, 127))
        )
        self.pictures.append(f"==== {title}\n{app.text}\n")

    def check(self):
        if os.environ.get("ZV_SNAPSHOTS") == "write":
            self.path.write_text("".join(self.pictures), "utf-8")
        assert "".join(self.pictures) == self.path.read_text("utf-8")


def extreme(view):
    """The widest numbers: the lowest bid, and as many cursed tricks as luck gives."""
    return view.legal_bids[0] if view.phase == "bidding" else view.legal_cards[-1]


@pytest.mark.parametrize("name", SETS)
async def test_at_a_table(name, tmp_path):
    size, language, rules, names = SETS[name]
    stage, album = Stage(rules, names, choose=extreme if rules is HARSH else None), Album(f"table-{name}")
    last = rules.rounds or 2
    async with running(stage.flow, tmp_path, size, language=language) as app:
        stage.send(m.Said(names[1], phrase="hello"))
        await album.take(app, "lobby", _("Hello, everyone!").split()[-1])
        await app.press("g")
        await album.take(app, "game", _("Long game"))
        await app.press("escape")
        await app.choose(_("Ranking"))
        await album.take(app, "account", _("Not now"))
        await app.press("enter", *"secret")
        await album.take(app, "new account", "••••••")
        rows = [
            m.RankingRow(rank=max(at, 1), name=one, value=120 - 9 * max(at, 1), games=150, rounds=900)
            for at, one in enumerate(names)
        ]
        stage.ranking = (*rows[:-1], replace(rows[-1], rank=None, value=None, games=3, missing=2))
        await app.press("enter")
        await app.see(_("games won"))
        await app.press("down", "down")
        await album.take(app, "ranking", "(+9)")
        await app.press("escape")

        if rules.cards == "dealer":
            stage.show(stage.find(lambda state: state.phase == "choosing" and state.turn == (0,)))
            await album.take(app, "dealing", _("Deal {value} each").format(value=8))
        stage.show(stage.find(lambda state: state.number == last and state.phase == "bidding" and state.turn == (0,)))
        await app.see(_("Bid {value}").format(value=0))
        await app.press(*("-12" if rules is HARSH else "3"))
        await album.take(app, "bidding")
        stage.change_seat(2, presence="lost")
        turn = stage.find(
            lambda state: state.number == last and state.round.tricks and state.round.trick and state.turn == (0,)
        )
        stage.show(turn)
        await album.take(app, "playing", f"Enter {_('play')}")
        await app.press("g")
        await album.take(app, "tracker", pgettext("tracker", "yours"))
        await app.press("g")
        for key, title, text in (
            ("l", "last trick", "The last trick"),
            ("s", "score sheet", "Score sheet"),
            ("?", "help", "The aim"),
            ("c", "chat", "phrases"),
            ("q", "quit", "Yes, quit"),
            ("escape", "menu", "Leave the table"),
        ):
            await app.press(key)
            await album.take(app, title, _(text))
            if key == "escape":
                await app.press("p")
                await album.take(app, "players", f" {_('Players')} ")
                await app.press("escape")
            await app.press("escape")
        stage.show(stage.find(lambda state: len(state.finished) == last - 1))
        await album.take(app, "result", _("After round {round}").format(round=last - 1))
        await app.press("enter")
        stage.show(-1)
        await album.take(app, "final score", _("The final score"), f"R {_('review')}")
    album.check()


@pytest.mark.parametrize("name", SETS)
async def test_from_the_start_menu(name, tmp_path, monkeypatch):
    size, language, rules, names = SETS[name]
    album, stage = Album(f"menu-{name}"), Stage(replace(rules, rounds=3), names)
    for module in ("learn.training", "entry.start_panels"):
        monkeypatch.setattr(f"zv.controller.{module}.date", type("Day", (date,), {"today": lambda: date(2026, 12, 25)}))
    monkeypatch.setattr("zv.tui.guard.REFLEX_SECONDS", 0)
    monkeypatch.setattr("zv.tui.guard.REPEAT_SECONDS", 0)
    monkeypatch.setattr("zv.controller.entry.host_list.PATIENCE", 0.001)
    with History(tmp_path) as history:
        for seat in range(3):
            history.keep(replace(stage.record, id=f"g{seat}", date=f"2026-12-2{seat}T20:00:00"), seat)
    async with running(
        lambda user: user.open(StartMenu(user, None)),
        tmp_path,
        size,
        language=language,
        name=names[0],
        animations=False,
    ) as app:
        await album.take(app, "start", _("Last game"))
        for row, text in (("Play against bots", "Level"), ("Settings", "Theme"), ("Join a table", "Address")):
            await app.choose(_(row))
            await app.see(_(text))
            if row == "Join a table":
                await app.until(lambda: _("Looking for tables on this network…") not in app.text)
            await album.take(app, row.lower())
            await app.press("escape")
        await app.press("g")
        await app.until(lambda: len(app.shown.preview or ()) > 1)
        await album.take(app, "history", "2026-12-22")
        await app.press("enter", "down", "right", "right")
        await album.take(app, "replay", f"V {_('view')}")
        await app.press("escape", "escape")
        await app.press("l")
        await app.choose(_("Learn the game"))
        await app.see(f"Enter {_('go on')}")
        await app.press("enter")
        await album.take(app, "tutorial", "7♥")
    album.check()


@pytest.mark.parametrize("name", ["80x24", "crowded-80x24"])
async def test_the_club(name, tmp_path, monkeypatch):
    size, language, _rules, names = SETS[name]
    album = Album(f"club-{name}")
    monkeypatch.setattr("zv.tui.guard.REFLEX_SECONDS", 0)
    monkeypatch.setattr("zv.tui.guard.REPEAT_SECONDS", 0)
    chance = Random(1)
    rows = [[f"2025-11-{day:02}", *map(str, chance.sample(range(5, 40), len(names)))] for day in range(1, 25)]
    sheet = "\n".join(",".join(row) for row in [["date", *names], *rows])
    take_in(tmp_path, sheet)
    (tmp_path / "club.csv").write_text(f"{sheet}\n".replace("11-24", "11-25"), "utf-8")
    with correcting(tmp_path) as db:
        start_season(db, "Winter", "2025-11-10")
        pad = Pad(names, 5, "2025-12-05T20:15:00", (PadRound((1,) * len(names), tuple(range(len(names)))),), "pad")
        hand_in(db, pad, names[1], "")

    async def flow(user):
        await show_club(user, None)
        await FilePreview(user, tmp_path / "club.csv").visit()

    async with running(flow, tmp_path, size, language=language, animations=False) as app:
        monkeypatch.setattr("zv.controller.club.menu.short_date", lambda _made: "2025-12-06 09:00")
        app.user.pages.changed()
        await album.take(app, "menu", _("Make a backup"))

        async def pages_open(count):
            await app.until(lambda: len(app.controller.page_ids) == count and not app.controller.busy)

        for key, row in zip("mgps", ("Members", "Games", "Score pads", "Seasons"), strict=True):
            await app.press(key)
            await pages_open(2)
            await album.take(app, row.lower())
            await app.press("enter")
            await pages_open(3)
            await album.take(app, f"one of the {row.lower()}")
            for count in (2, 1):
                await app.press("escape")
                await pages_open(count)
        await app.press("escape")
        await album.take(app, "import", _("correction"))
    album.check()


@pytest.mark.parametrize(("size", "ascii_only"), [((80, 24), False), ((60, 20), True), ((200, 50), False)])
async def test_eighteen_cards(size, ascii_only, tmp_path):
    stage = Stage(Rules(omens="cards", joker="each", cards=18, bidding="secret"), SHORT_NAMES[:3])
    album = Album(f"eighteen-{size[0]}x{size[1]}")
    async with running(stage.flow, tmp_path, size, language="nl", ascii=ascii_only) as app:
        stage.show(stage.find(lambda state: state.phase == "bidding" and 0 in state.turn and len(state.turn) < 3))
        await album.take(app, "bidding", "Bied 0")
        stage.show(stage.find(lambda state: state.phase == "playing" and state.turn == (0,)))
        await album.take(app, "playing", "Enter spelen")
        assert app.text.isascii() == ascii_only
    album.check()
