import asyncio
import socket

import pytest

from tests.host.harness import hosting
from zv.cli import main
from zv.net.link import short_fingerprint


@pytest.fixture
def doctor(capsys):
    async def run(*words):
        return await asyncio.to_thread(main, ["doctor", *words]), *capsys.readouterr()

    return run


async def test_it_shows_cards_and_folders_and_makes_nothing(doctor, tmp_path):
    status, out, err = await doctor()
    assert (status, err) == (0, "")
    assert "│ A♣ │" in out
    assert f"{tmp_path / 'home'} (not made yet)" in out
    assert "\x1b" not in out
    assert list(tmp_path.iterdir()) == []


async def test_it_notices_a_folder_that_cannot_be_written(doctor, tmp_path):
    (tmp_path / "home").write_text("a file in the way")
    assert "cannot be written" in (await doctor())[1]


@pytest.mark.parametrize(("password", "tables"), [(None, "tables       1"), ("sesame", "after the password")])
async def test_it_gets_all_the_way_to_a_host(doctor, tmp_path, password, tables):
    async with hosting(tmp_path, password=password) as club:
        await club.open()
        status, out, _ = await doctor(f" WS://127.0.0.1:{club.host.port}/ ")
    assert (status, out.count("  ok  ")) == (0, 6)
    assert short_fingerprint(club.host.fingerprint) in out
    assert tables in out


async def test_it_stops_at_a_closed_port(doctor):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        status, out, err = await doctor(f"127.0.0.1:{unused.getsockname()[1]}")
    assert (status, out.splitlines()[-1].split(None, 1)) == (1, ["FAILED", "open the port"])
    assert "refused the connection" in err


async def test_it_stops_at_something_that_is_no_host(doctor):
    async with await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", 0) as server:
        status, out, err = await doctor(f"127.0.0.1:{server.sockets[0].getsockname()[1]}")
    assert (status, out.splitlines()[-1].split(None, 1)) == (1, ["FAILED", "set up TLS"])
    assert "not a zv host" in err
