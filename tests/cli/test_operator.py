"""The operator's commands: `zv import`, `ranking`, `accounts` and `backup`, and the options of `zv host`."""

import asyncio
import csv
import io
import json

import pytest

from tests.host.harness import finish, hosting, quicken, step
from tests.store.finished_games import played
from zv.cli import main
from zv.game.record import final_state
from zv.game.record_json import write_record
from zv.net import messages as m
from zv.store.games.history import History


@pytest.fixture
def zv(tmp_path, monkeypatch, capsys):
    quicken(monkeypatch)
    monkeypatch.setenv("ZV_HOME", str(tmp_path / "host"))

    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return main([str(argument) for argument in arguments]), *capsys.readouterr()

    return run


def saved(folder, name, record):
    (folder / name).write_bytes(write_record(record))
    return folder / name


def test_import_adds_each_game_once_and_ranks_only_when_asked(zv, tmp_path):
    first, second = saved(tmp_path, "1.json", played(1)), saved(tmp_path, "2.json", played(2, id="b"))
    (tmp_path / "copy.json").write_text(first.read_text().replace("\n", "\r\n").replace("10H", "TH"), encoding="utf-16")
    assert zv("import", tmp_path / "*.json") == (0, "History: 2 added, 1 there already.\n", "")
    assert json.loads(zv("ranking", "--json")[1]) == {"type": "wins", "rows": []}

    assert "Ranking: 2 counted, 1 there already." in zv("import", "--ranked", tmp_path)[1]
    assert "Ranking: 0 counted" in zv("import", "--ranked", second)[1]
    best = max(final_state(played(seed)).totals[0] for seed in (1, 2))
    rows = json.loads(zv("ranking", "--json", "--type", "best", "--recount")[1])["rows"]
    assert next(row for row in rows if row["name"] == "Anna") | {"rank": 0} == {
        "rank": 0, "name": "Anna", "value": best, "games": 2, "rounds": 4
    }  # fmt: skip
    assert {
        (row["rank"], row["value"]) for row in json.loads(zv("ranking", "--json", "--type", "win-rate")[1])["rows"]
    } == {(None, None)}
    assert "needs 1 more round " in zv("ranking", "--type", "exact-rate")[1]
    assert zv("accounts")[1].count("locked") == 3


def test_a_bad_file_is_named_and_the_others_are_imported(zv, tmp_path):
    (tmp_path / "bad.json").write_text("{")
    twins = saved(tmp_path, "twins.json", played(players=("Anna", "ANNA", "Cees")))
    status, _, errors = zv(
        "import", "--ranked", tmp_path / "bad.json", twins, "gone.json", saved(tmp_path, "1", played())
    )
    assert status == 1
    assert [name in line for name, line in zip(("bad.json", "twins", "gone"), errors.splitlines(), strict=True)] == [
        True
    ] * 3
    with History(tmp_path / "host") as history:
        assert len(history.games()) == 1


def test_a_name_stays_text_in_a_spreadsheet(zv, tmp_path):
    zv("import", "--ranked", saved(tmp_path, "1.json", played(players=("=1+1", "a;@b", 'Zoë, "Z"', "-2"))))
    rows = list(csv.DictReader(io.StringIO(zv("ranking", "--csv")[1])))
    assert {row["name"] for row in rows} == {"'=1+1", "a;'@b", 'Zoë, "Z"', "'-2"}


async def test_the_operator_sets_a_password_beside_a_running_host(zv, tmp_path):
    zv("import", "--ranked", saved(tmp_path, "1.json", played()))
    async with hosting(tmp_path) as club:
        ranking = ("ranking", f"127.0.0.1:{club.host.port}", "--json")
        assert "needs an account" in (await asyncio.to_thread(zv, *ranking))[2]
        assert zv("accounts", "--set-password", "Nobody", typed="secret\n")[0] == 1
        assert zv("accounts", "--set-password", "anna")[0] == 1
        assert zv("accounts", "--set-password", "anna", typed="secret\r\n")[0] == 0
        anna = await club.connect("host")
        await anna.request(m.SignIn("Anna", "secret"))
        assert await asyncio.to_thread(zv, *ranking) == zv("ranking", "--json")
        zv("accounts", "--set-password", "Anna", typed="another\n")
        assert await anna.refusal(m.AskRanking()) == "sign_in_first"


async def test_a_backup_of_a_running_host_is_that_host_on_another_laptop(zv, tmp_path):
    assert "nothing to back up" in zv("backup", tmp_path / "laptop" / "host")[2]
    async with hosting(tmp_path) as club:
        players = await club.game()
        await step(players, 4)
        assert zv("backup", tmp_path / "laptop" / "host")[0] == 0
        assert "nothing is overwritten" in zv("backup", tmp_path / "host")[2]
        await club.host.stop()
        async with hosting(tmp_path / "laptop") as moved:
            await moved.host.resume()
            for player in players:
                player.dial = moved.dial
            await finish(players)


@pytest.mark.parametrize(
    "options",
    [("--players", "3", "--bots", "4"), ("--bots", "6", "--rule", "cards=9"), ("--port", "70000"), ("--bind", "a:1")],
)
def test_wrong_options_of_zv_host_are_wrong_usage(zv, options):
    with pytest.raises(SystemExit, match="2"):
        zv("host", "--headless", "--bind", "127.0.0.1", *options)
