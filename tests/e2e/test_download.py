"""The downloads: Linux's with no Python on the path, and Windows' under Wine."""

import ast
import json
import os
import re
import subprocess
import time

import psutil
import pytest

from tests.e2e import downloads
from tests.e2e.phone import chromium
from tests.e2e.processes import processes
from tests.e2e.terminal import terminal
from tests.e2e.test_browser import headless, introduction, terminals
from tests.game.games import CASES
from tests.test_architecture import PACKAGE
from zv.cli import COMMANDS, main
from zv.game.record import final_state
from zv.store.games.record_files import load_record

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=["linux", "windows"])
def download(request, tmp_path_factory):
    return getattr(downloads, f"for_{request.param}")(tmp_path_factory.mktemp(request.param))


def run(download, *arguments, **variables):
    command, environment = [*download.program, *arguments], os.environ | download.variables | variables
    done = subprocess.run(command, env=environment, input=b"", capture_output=True, timeout=120)
    assert (done.returncode, b"Traceback" in done.stderr) == (0, False), done.stderr
    return done.stdout.decode()


def on_screen(download, home, *arguments, **variables):
    return terminal(home, *arguments, program=download.program, **download.variables | variables)


def test_every_command_is_in_it(download):
    for command in COMMANDS:
        assert run(download, command, "--help").startswith(f"usage: zv {command}")
    assert "A♣" in run(download, "doctor")


def test_it_can_import_all_that_zv_imports_also_late(download, tmp_path):
    """A bot of one's own is the way to run code in it."""
    statements = {
        ast.unparse(node)
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    for_one_system = "__future__|fcntl|resource|msvcrt|linux_driver"
    code = [line for line in sorted(statements) if not re.search(for_one_system, line)]
    assert "from argon2 import PasswordHasher" in code
    (tmp_path / "probe.py").write_text("\n".join([*code, "from zv.bots.heuristic.simple import ZeroBot as Probe"]))
    run(download, "arena", f"{tmp_path / 'probe.py'}:Probe", "zero", "zero", "--games", "3", "--jobs", "1")


def test_it_detects_an_encoding(download, tmp_path):
    text = (CASES / "legal" / "omen-cards-with-penalty.json").read_text("utf-8")
    (tmp_path / "game.json").write_bytes(text.encode("cp1252"))
    assert "Daniëlle" in run(download, "score", str(tmp_path / "game.json"))


def test_the_arena_plays_in_processes_of_its_own(download, capsys):
    match = "arena", "easy", "normal", "zero", "--games", "6", "--seed", "1", "--json"
    assert main([*match, "--jobs", "1"]) == 0
    assert json.loads(run(download, *match, "--jobs", "2"))["bots"] == json.loads(capsys.readouterr().out)["bots"]


def test_it_holds_its_licences_and_no_tools(download):
    texts = {path.stem.rsplit("-", 1)[0]: path.read_bytes() for path in (download.folder / "licences").iterdir()}
    for name in ("zv", "python", "textual", "numpy", "cryptography", "zeroconf", "jinja2", "pyinstaller"):
        assert b"copyright" in texts[name].lower()
    assert {"pytest", "babel", "mypy", "playwright", "libreadline8"} & set(texts) == set()


def test_a_double_click_opens_the_start_menu_in_dutch(download, tmp_path):
    with on_screen(download, tmp_path, LANGUAGE="nl") as screen:
        screen.shows(r"Instellingen")


def test_enter_alone_plays_a_game_against_experts(download, tmp_path):
    options = "--pace", 0, "--level", "expert", "--rule", "rounds=1", "--rule", "cards=4", "--save", tmp_path / "games"
    with on_screen(download, tmp_path / "home", "play", "--name", "Oma", *options) as screen:
        screen.shows(r"Esc\s*menu")
        deadline = time.monotonic() + 300
        while not (saved := list(tmp_path.glob("games/*.json"))):
            assert time.monotonic() < deadline, screen.drawn
            if not screen.read(0.3):
                screen.type("\r")
    assert "Oma" in load_record(saved[0]).players and b"Traceback" not in screen.output


def test_after_a_double_click_an_error_waits_for_enter(download, tmp_path):
    (download.folder / "_internal" / "zv" / "tui" / "style.tcss").rename(aside := tmp_path / "style.tcss")
    try:
        with on_screen(download, tmp_path, LANGUAGE="nl") as screen:
            screen.shows(r"(?s)style\.tcss.*Druk\s*op\s*Enter")
            with pytest.raises(subprocess.TimeoutExpired):
                screen.process.wait(2)
            screen.type("\r")
            assert screen.process.wait(60) == 1
    finally:
        aside.rename(download.folder / "_internal" / "zv" / "tui" / "style.tcss")


@pytest.mark.parametrize("download", ["linux"], indirect=True)
def test_a_double_click_on_a_linux_desktop_opens_a_terminal(download, tmp_path):
    (tmp_path / "xterm").write_text('#!/bin/sh\necho "$@" "[$LD_LIBRARY_PATH]"\n')
    (tmp_path / "xterm").chmod(0o755)
    assert run(download, PATH=str(tmp_path), DISPLAY="none") == f"-e {download.program[0]} []\n"


async def test_it_hosts_a_linux_terminal_a_dutch_phone_and_an_expert(download, tmp_path):
    command = headless(tmp_path, "--players", 3, "--bots", 1, "--level", "expert", "--rule", "rounds=1")
    async with processes(tmp_path, download.program) as zv, chromium() as new_phone:
        host = await zv(*command, **download.variables)
        address, link = await introduction(host)
        phone = await new_phone(locale="nl-NL")
        async with terminals(tmp_path, address, "Cees"):
            await phone.sit(link, "Łukasz")
            await phone.play_until("[data-where=final]")
        await phone.sees("De eindstand")
        await host.says("Won by")
        [record] = map(load_record, (tmp_path / "games").iterdir())
        assert await phone.front("tfoot td").all_inner_texts() == list(map(str, final_state(record).totals))
        started = [one.info["cmdline"] or [] for one in psutil.process_iter(["cmdline"])]
        assert any(
            "zv.bots.pool.worker" in words and download.folder.parent.parent.name in words[0] for words in started
        )
    assert {"Łukasz", "Cees"} < set(record.players) and "Łukasz plays" in host.output
    assert "Traceback" not in host.output, host.output
