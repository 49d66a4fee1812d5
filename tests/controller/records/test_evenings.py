"""Past evenings, at a host and on this machine, in the app and by `zv standings`."""

import json

from openpyxl import load_workbook

from tests.controller.person import joining, serving
from tests.host.harness import command, finish
from zv.controller.entry.joining import join_from_browser
from zv.controller.records.evenings import show_local_evenings
from zv.game.standings import TableResult
from zv.net import messages as m
from zv.net.client import Client
from zv.store.db.database import opened
from zv.store.hosting.evenings import Evening, save_evening
from zv.store.profile.keyring import Keyring

NAMES = ("Anna", "=1+1", "Cees", "Daan", "Eva", "Fien")


def keep_tournament(folder, id):
    results = (
        TableResult(game=1, table=2, id="y", players=NAMES[3:], totals=(4, 5, 6)),
        TableResult(game=1, table=1, id="x", players=NAMES[:3], totals=(3, 12, 0)),
    )
    with opened(folder) as db:
        save_evening(db, Evening(id=id, results=results, entrants=NAMES))


def cells_of(person):
    return [[cell.text for cell in row.cells] for row in person.grid().rows]


async def test_a_guest_on_a_phone_looks_back_at_a_tournament_and_at_tonight(club):
    keep_tournament(club.options.folder, "earlier")
    players = await club.game()
    await finish(players)
    await club.open()
    client = Client(club.host.dial_for("127.0.0.1"), Keyring(None), secret="cookie")
    async with serving(lambda user: join_from_browser(user, client), club.folder, phone="phone", name="Eva") as eva:
        await eva.do("evenings")
        await eva.see("1 game · 3 players · not over yet", "Tournament 1 6 =1+1 1 game · 6 players")
        await eva.do("open", "earlier")
        await eva.see("=1+1 wins!")
        assert [row.key for row in eva.grid().rows if row.own] == ["Eva"] and not eva.display.action("export")
        await eva.do("next")
        assert cells_of(eva) == [
            ["1", "1", "=1+1", "=1+1 12, Anna 3, Cees 0"],
            ["1", "2", "Fien", "Fien 6, Eva 5, Daan 4"],
        ]
    assert await players[0].refusal(m.AskEvening("none")) == "no_evening"
    assert (await players[0].request(m.AskEvenings(2**64 - 1))).evenings == ()


async def test_older_evenings_come_on_request_from_a_tables_menu(club, monkeypatch):
    monkeypatch.setattr("zv.net.limits.EVENINGS_LISTED", 2)
    await club.open()
    async with joining(club, "Anna") as anna:
        await anna.go("menu more")
        await anna.do("evenings")
        await anna.see("No evenings yet")
        await anna.do("back")
        for id in "abc":
            keep_tournament(club.options.folder, id)
        await anna.do("evenings")
        await anna.do("older")
        assert [row.key for row in anna.grid().rows] == ["c", "b", "a"] and not anna.display.action("older")


async def test_this_machines_user_saves_the_workbook_that_the_command_writes(tmp_path, capsys):
    keep_tournament(tmp_path, "0123456789abcdef")
    with opened(tmp_path) as db:
        result = TableResult(game=1, id="z", players=NAMES[:3], totals=(1, 2, 3))
        save_evening(db, Evening(id="fedcba9876543210", results=(result,)))
    async with serving(show_local_evenings, tmp_path) as hanna:
        await hanna.do("open", "0123456789abcdef")
        await hanna.do("export")
        await hanna.type(str(tmp_path))
        await hanna.see("Saved as")
    [saved] = tmp_path.glob("zv-standings-*.xlsx")
    assert await command(tmp_path, "standings", "01234567", "--xlsx", tmp_path / "command.xlsx") == 0
    from_app, from_command = (list(load_workbook(path).active.values) for path in (saved, tmp_path / "command.xlsx"))
    assert from_app == from_command and from_app[1] == (1, "=1+1", 7, 12, 1, 1, 12)

    assert await command(tmp_path, "standings", "--list", "--json") == 0
    listed = json.loads(capsys.readouterr().out)["evenings"]
    assert [(one["tournament"], one["leaders"]) for one in listed] == [(False, ["Cees"]), (True, ["=1+1"])]
    assert await command(tmp_path, "standings", "--list") == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == ["id", "fedcba98", "01234567"]
    assert await command(tmp_path, "standings", "77") == 1
    assert "no such evening" in capsys.readouterr().err
