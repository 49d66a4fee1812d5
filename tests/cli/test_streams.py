"""Real processes whose input or output is no terminal. Windows has its own ways with each of these."""

import json
import os
import subprocess
import sys

import pytest

from tests.game.games import CASES

GAME = CASES / "legal" / "default.json"


def zv(*arguments, **streams):
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run([sys.executable, "-m", "zv", *map(str, arguments)], timeout=60, **streams)


def test_a_reader_that_has_gone_is_no_fault():
    reading, writing = os.pipe()
    os.close(reading)
    run = zv("score", GAME, stdout=writing)
    os.close(writing)
    assert (run.returncode, run.stderr) == (1, b"")


def test_redirected_output_keeps_every_letter(tmp_path):
    record = json.loads(GAME.read_bytes()) | {"players": ["Łukasz", "Zoë", "♠"]}
    (tmp_path / "game.json").write_text(json.dumps(record))
    assert zv("score", tmp_path / "game.json").stdout.decode().split()[2:5] == record["players"]


@pytest.mark.parametrize(
    ("command", "said"), [("play", b"needs a terminal"), ("bot 127.0.0.1:1 --password", b"ZV_PASSWORD")]
)
def test_the_null_device_is_no_keyboard(command, said):
    run = zv(*command.split(), stdout=subprocess.DEVNULL)
    assert run.returncode == 1 and said in run.stderr


def test_a_piped_secret_is_read_as_utf_8():
    ask = "from zv.cli import passwords, windows; windows.adapt(); print(ascii(passwords.ask_secret('')))"
    run = subprocess.run([sys.executable, "-c", ask], input="\ufeffcafé\r\n".encode(), capture_output=True)
    assert run.stdout.strip() == rb"'caf\xe9'"


CLOSES_ITS_WINDOW = """
import os, sys, threading
from zv.cli import main, windows
def close():
    os.read(0, 1)
    windows.on_console_event(2)
    os._exit(9)
windows._GRACE_SECONDS = 60
threading.Thread(target=close, daemon=True).start()
sys.exit(main("host --headless --bind 127.0.0.1 --port 0".split()))
"""


def test_a_host_says_goodbye_when_windows_reports_that_its_window_closes():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", CLOSES_ITS_WINDOW], **pipes) as host:
        assert any(b"The table is open" in line for line in host.stdout)
        assert b"Stopped." in host.communicate(b"x", timeout=60)[0]
        assert host.returncode == 0
