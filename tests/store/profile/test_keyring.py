import json
import sys

import pytest

from zv.store.profile.keyring import Keyring


def test_two_processes_keep_each_others_entries(tmp_path):
    one, other = Keyring(tmp_path), Keyring(tmp_path)
    one.keep_seat("host", "t", "Anna", "a")
    other.keep_seat("host", "t", "Bram", "b")
    assert [Keyring(tmp_path).seat("host", "t", name) for name in ("ANNA", "Bram", "Cees")] == ["a", "b", None]
    assert (one.seat_name("host", "t"), one.seat("other", "t", "Anna")) == ("Anna", None)
    one.forget_seat("host", "t", "a")
    assert other.seat_name("host", "t") == "Bram"
    if sys.platform != "win32":
        assert {path.stat().st_mode & 0o077 for path in tmp_path.rglob("*")} == {0}


def test_recent_addresses_are_few_and_newest_first(tmp_path):
    keyring = Keyring(tmp_path)
    for address in [*"abcdefghij", "e"]:
        keyring.visited(address)
    assert Keyring(tmp_path).recent() == list("ejihgfdc")


@pytest.mark.parametrize("junk", [b"", b"\xff\xfe", b"[]", b'{"version": "1"}', b"[" * 100_000])
def test_a_damaged_entry_is_no_entry(tmp_path, junk):
    Keyring(tmp_path).keep_login("host", "Anna", "old", None)
    next(tmp_path.rglob("*.json")).write_bytes(junk)
    keyring = Keyring(tmp_path)
    assert not keyring.knows("host")
    keyring.keep_login("host", "Anna", "new", None)
    assert Keyring(tmp_path).logins("host") == [("Anna", "new", None)]


def test_an_entry_of_a_later_version_is_left_alone(tmp_path):
    Keyring(tmp_path).keep_login("host", "Anna", "old", None)
    file = next(tmp_path.rglob("*.json"))
    file.write_text(later := json.dumps({"version": 2, "time": "of another shape"}))
    keyring = Keyring(tmp_path)
    keyring.keep_login("host", "Anna", "new", None)
    assert (keyring.logins("host"), file.read_text()) == ([("Anna", "new", None)], later)


def test_an_entry_carries_its_version(tmp_path):
    keyring = Keyring(tmp_path)
    keyring.trust("host")
    keyring.hold("host", "t", "Anna", "127.0.0.1", "attic", "Bram")
    assert [json.loads(path.read_text())["version"] for path in tmp_path.rglob("*.json")] == [1, 1]
    assert [seat.owner for seat in Keyring(tmp_path).held_seats()] == ["Bram"]


def test_where_nothing_can_be_written_it_still_remembers(tmp_path):
    (tmp_path / "file").touch()
    keyring = Keyring(tmp_path / "file")
    keyring.keep_seat("host", "../..", "Anna", "a")
    keyring.trust("host")
    assert (keyring.seat("host", "../..", "Anna"), keyring.knows("host")) == ("a", True)
    keyring.forget_seat("host", "../..", "a")
    assert keyring.seat_name("host", "../..") is None
