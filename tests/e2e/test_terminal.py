"""The real command in a real terminal."""

import os
import signal
import socket
import sys
from pathlib import Path
from random import Random

import pytest

from tests.e2e.terminal import terminal
from zv.cli import main
from zv.store.hosting.tables import resumable_tables

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no Unix pty")


def left_clean(screen):
    import termios

    modes = termios.tcgetattr(screen.handle)[3]
    on = [screen.output.rfind(code) for code in (b"\x1b[?1049h", b"\x1b[?25l", b"\x1b[?1000h", b"\x1b[22;2t")]
    off = [screen.output.rfind(code) for code in (b"\x1b[?1049l", b"\x1b[?25h", b"\x1b[?1000l", b"\x1b[23;2t")]
    undone = all(0 <= start < end for start, end in zip(on, off, strict=True))
    return undone and modes & termios.ECHO and modes & termios.ICANON and b"Traceback" not in screen.output


def test_enter_alone_completes_a_game(tmp_path):
    with terminal(tmp_path, "play", "--pace", 0, "--rule", "rounds=1", "--save", tmp_path / "saved") as screen:
        screen.enter_until("The final score")
        screen.type("\x03\x03")
        assert (screen.ends(), bool(left_clean(screen))) == (0, True)
    assert main(["score", str(next((tmp_path / "saved").glob("*.json")))]) == 0


@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_a_signal_keeps_the_game_and_leaves_the_terminal_clean(name, tmp_path):
    with terminal(tmp_path, "play", "--name", "Anna", "--pace", 0, "--rule", "cards=8") as screen:
        screen.shows("Bid 0")
        screen.process.send_signal(getattr(signal, name))
        assert (screen.ends(), bool(left_clean(screen))) == (0, True)
    assert [table.stage for table in resumable_tables(tmp_path, private=True)] == ["playing"]


@pytest.mark.parametrize("hung_up", [True, False])
def test_a_closed_window_ends_the_app(hung_up, tmp_path):
    """Without the signal, the app finds out when it next draws: here, when a bot has bid."""
    with terminal(tmp_path, "play", "--name", "Anna", "--rule", "cards=8", "--rule", "bidding=secret") as screen:
        screen.shows("Bid 0")
        with Path(os.devnull).open() as nothing:
            os.dup2(nothing.fileno(), screen.handle)
        if hung_up:
            screen.process.send_signal(signal.SIGHUP)
        screen.process.wait(30)
    assert [table.stage for table in resumable_tables(tmp_path, private=True)] == ["playing"]


def test_a_failure_is_a_sentence_after_the_screen_has_gone(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with terminal(tmp_path, "host", "--name", "Anna", "--bind", "127.0.0.1", "--port", port) as screen:
            assert (screen.ends(), bool(left_clean(screen))) == (1, True)
            assert f"zv: Port {port} is in use".encode() in screen.output.rpartition(b"\x1b[?1049l")[2]


def test_a_crash_fails_and_prints_no_local_variables(tmp_path):
    (tmp_path / "crash.py").write_text(
        "from zv.cli.launch import run_app\n"
        "async def flow(user):\n"
        "    password = 'kerst' + 'boom'\n"
        "    raise RuntimeError('a fault')\n"
        "raise SystemExit(run_app(flow, None))\n"
    )
    with terminal(tmp_path, module="crash", PYTHONPATH=str(tmp_path)) as screen:
        assert screen.ends() == 1
        assert "RuntimeError: a fault" in screen.drawn and "kerstboom" not in screen.drawn


def test_no_byte_ends_the_app(tmp_path):
    """A Latin-1 terminal sends 0xE9 for é."""
    chance = Random(1)
    with terminal(tmp_path, "host", "--name", "Anna", "--bind", "127.0.0.1", "--port", 0) as screen:
        screen.shows("C Chat")
        screen.type("c")
        screen.shows("phrases")
        os.write(screen.handle, b"caf\xe9s\r")
        screen.shows("Anna: cafés")
        screen.type("c")
        screen.shows("phrases")
        junk = [bytes([byte]) for byte in range(128, 256)] + [b"\x1b[" + end for end in (b"999~", b"<0;999;999M", b"u")]
        os.write(screen.handle, b"".join(chance.choices(junk, k=150)) + b" \r")
        screen.shows("C Chat")
        screen.type("cstill here\r")
        screen.shows("Anna: still here")
        assert screen.process.poll() is None
