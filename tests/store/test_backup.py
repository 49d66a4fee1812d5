import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.compat.conversation import V1
from tests.store.finished_games import played
from tests.store.ranking.counting import count
from zv.cli import main
from zv.game.refusal import Refusal
from zv.store.backup import back_up, restore
from zv.store.db.database import connect, opened
from zv.store.db.locks import ProcessLock
from zv.store.disk.contents import LEFT_OUT
from zv.store.disk.files import data_folder
from zv.store.disk.layout import database_path
from zv.store.profile.pad import PadFile, new_pad
from zv.store.ranking.accounts import add_account, all_accounts
from zv.store.ranking.ranking import local_ranking

KILLED = """
import os, pathlib, sys
from zv.store.ranking.accounts import add_account
from zv.store.db.database import connect
db = connect(pathlib.Path(sys.argv[1]))
add_account(db, "Later", None)
os._exit(0)
"""


@pytest.fixture
def home():
    count(data_folder(), *map(played, range(8)))
    return data_folder()


def names(folder):
    with opened(folder) as db:
        return [account.name for account in all_accounts(db)]


def overwrite_two_pages(folder):
    with database_path(folder).open("r+b") as file:
        file.seek(-8192, os.SEEK_END)
        file.write(b"\x55" * 8192)


def test_a_restore_after_a_kill_gives_the_backup_and_keeps_the_rest_aside(home, tmp_path):
    pad = new_pad("ABC")
    PadFile(home).save(pad)
    back_up(home, tmp_path / "backup")
    PadFile(home).clear()
    subprocess.run([sys.executable, "-c", KILLED, home], check=True)
    assert (home / "zv.sqlite-wal").stat().st_size
    assert main(["restore", str(tmp_path / "backup")]) == 0
    [aside] = home.glob("before-restore-*")
    assert (names(home), names(aside)[-1], PadFile(home).load()) == (["Anna", "Bram", "Cees"], "Later", pad)


def test_a_restore_waits_for_a_reader_of_the_old_database_to_let_go(home, tmp_path, monkeypatch):
    """Only Windows refuses to move an open file."""
    back_up(home, tmp_path / "backup")
    with database_path(home).open("rb") as reader:
        monkeypatch.setattr("zv.store.disk.files.time", SimpleNamespace(sleep=lambda _: reader.close()))
        assert names(restore(tmp_path / "backup", home)) == names(home) == ["Anna", "Bram", "Cees"]


def test_a_damaged_database_gives_no_backup(home, tmp_path, capsys):
    overwrite_two_pages(home)
    assert main(["backup", str(tmp_path / "backup")]) == 1
    assert f"{database_path(home)} is damaged" in (complaint := capsys.readouterr().err)
    assert "zv restore" in complaint
    assert list((tmp_path / "backup").iterdir()) == []


def test_a_restore_that_is_refused_changes_nothing(home, tmp_path):
    back_up(home, tmp_path / "backup")
    with opened(home) as db:
        add_account(db, "Later", None)
    for name in ("host", "run-1"):
        lock = ProcessLock(home, name)
        lock.acquire()
        with pytest.raises(Refusal, match="restore_while_running"):
            restore(tmp_path / "backup", home)
        lock.release()
    overwrite_two_pages(tmp_path / "backup")
    for source, code in ((tmp_path / "backup", "backup_damaged"), (home, "onto_itself"), (tmp_path, "not_a_backup")):
        with pytest.raises(Refusal, match=code):
            restore(source, home)
    assert (names(home)[-1], {path.name for path in home.iterdir()}) == ("Later", {"locks", "zv.sqlite"})


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ignores the mode of a folder")
@pytest.mark.parametrize("killed", [False, True])
def test_a_backup_and_a_ranking_only_read(home, killed):
    expected, user = local_ranking(home), os.geteuid()
    with tempfile.TemporaryDirectory() as name:
        if killed:
            subprocess.run([sys.executable, "-c", KILLED, home], check=True)
        source = shutil.copytree(home, Path(name, "source"), ignore=shutil.ignore_patterns("*-shm"))
        for path in (*source.iterdir(), source):
            path.chmod(0o555)
        Path(name).chmod(0o777)
        os.seteuid(user or 65534)  # Root may write anywhere.
        try:
            assert local_ranking(source) == expected
            back_up(source, Path(name, "backup"))
        finally:
            os.seteuid(user)
        assert ("Later" in names(Path(name, "backup"))) == killed


def test_reading_leaves_a_database_of_the_first_release_as_it_is(tmp_path):
    shutil.copy(V1 / "zv.sqlite", tmp_path)
    before = local_ranking(tmp_path, "rating")
    back_up(tmp_path, tmp_path / "backup")
    assert database_path(tmp_path).read_bytes() == (V1 / "zv.sqlite").read_bytes()
    assert restore(tmp_path / "backup", tmp_path / "new") is None
    connect(tmp_path / "new").close()
    assert local_ranking(tmp_path / "new", "rating") == before != []


def test_a_database_of_no_bytes_beside_a_certificate_gives_a_warning(tmp_path, caplog):
    database_path(tmp_path).touch()
    with pytest.raises(Refusal, match="database_damaged"):
        back_up(tmp_path, tmp_path / "backup")
    (tmp_path / "host.pem").touch()
    for _ in range(2):
        connect(tmp_path).close()
    assert ["zv restore" in message for message in caplog.messages] == [True]


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def texts(folder):
    """The files in a folder, but for the database, the locks and what a restore set aside."""
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {name: path.read_text() for name, path in files.items() if not name.startswith(("zv", "locks", "before-"))}


STORED = {"browsers/a1/pads/own.json": "pad", "from-a-later-release/deep/thing.bin": "new", ".hidden": "too"}
SETTINGS = {"settings.json": '{"name": "Anna"}', "themes/mine.css": "later"}


def test_a_backup_holds_also_what_zv_does_not_know_and_another_machine_gets_it_all(home, tmp_path):
    fill(home, STORED | {"host.log": "", "pads/.zv-1f": "", "locks/run-1": "", "before-restore-1/pads/own.json": ""})
    os.utime(home / "browsers" / "a1", (1e9, 1e9))
    back_up(home, tmp_path / "backup", fill(tmp_path / "config", SETTINGS))
    assert {"locks", "before-restore-1"}.isdisjoint(path.name for path in (tmp_path / "backup").iterdir())
    assert restore(tmp_path / "backup", data := tmp_path / "new data", config := tmp_path / "new config") is None
    assert (texts(data), texts(config), names(data)) == (STORED, SETTINGS, names(home))
    assert (data / "browsers" / "a1").stat().st_mtime == 1e9
    restore(tmp_path / "backup", one := tmp_path / "one folder", one)
    assert texts(one) == STORED | SETTINGS


def test_settings_from_the_data_folder_go_to_the_settings_folder(tmp_path):
    back_up(fill(tmp_path / "one", {"settings.json": "mine"}), tmp_path / "backup", tmp_path / "one")
    restore(tmp_path / "backup", tmp_path / "data", tmp_path / "config")
    assert (texts(tmp_path / "data"), texts(tmp_path / "config")) == ({}, {"settings.json": "mine"})


def test_a_backup_without_a_database_replaces_only_what_it_holds_and_that_can_be_undone(home, tmp_path):
    back_up(fill(tmp_path / "guest", STORED), tmp_path / "backup", fill(tmp_path / "guest config", SETTINGS))
    fill(home, there := {"browsers/b2/pads/own.json": "other", ".hidden": "old", "mine.txt": "stays"})
    config = fill(tmp_path / "config", old_settings := {"settings.json": "old", "themes/old.css": "old"})
    aside = restore(tmp_path / "backup", home, config)
    assert (texts(home), texts(config), len(names(home))) == (STORED | {"mine.txt": "stays"}, SETTINGS, 3)
    restore(aside, home, config)
    assert (there.items() <= texts(home).items(), texts(config)) == (True, old_settings)


@pytest.mark.parametrize("is_from_an_earlier_release", [False, True])
def test_other_files_beside_a_backup_are_not_restored(home, tmp_path, is_from_an_earlier_release):
    fill(home, {"pads/own.json": "pad"})
    back_up(home, stick := fill(tmp_path / "stick", {"holiday/1.jpg": "photo"}))
    if is_from_an_earlier_release:
        (stick / "zv-backup.json").unlink()
    restore(stick, tmp_path / "new")
    assert (texts(tmp_path / "new"), names(tmp_path / "new")) == ({"pads/own.json": "pad"}, names(home))


def test_a_backup_overwrites_nothing_holds_no_other_backup_and_must_be_whole(tmp_path):
    folder = fill(tmp_path / "data", STORED)
    with pytest.raises(Refusal, match="backup_in_the_way"):
        back_up(folder, fill(tmp_path / "used", {".hidden": "someone's"}))
    assert texts(tmp_path / "used") == {".hidden": "someone's"}
    fill(folder, {"backups/of an earlier release/zv.sqlite": "", "backups/of an earlier release/host.pem": ""})
    for name in ("backups/first", "second"):
        back_up(folder, folder / name)
    assert texts(folder / "second") == STORED
    (folder / "second" / "browsers/a1/pads/own.json").unlink()
    with pytest.raises(Refusal, match="backup_incomplete"):
        restore(folder / "second", tmp_path / "new")


def test_the_manual_names_all_that_is_left_out():
    page = (Path(__file__).parents[2] / "docs" / "backups.md").read_text("utf-8")
    assert [pattern for pattern in LEFT_OUT if f"`{pattern.removeprefix('*/')}`" not in page] == []


def test_a_backup_with_a_file_that_was_cut_off_is_not_restored(home, tmp_path):
    (home / "browsers").mkdir()
    (home / "browsers" / "pad.json").write_text("{}")
    with pytest.raises(Refusal, match="backup_in_the_way"):
        back_up(home, home / "browsers")
    back_up(home, tmp_path / "stick")
    (tmp_path / "stick" / "browsers" / "pad.json").write_text("")
    with pytest.raises(Refusal, match="backup_damaged"):
        restore(tmp_path / "stick", home)
    assert (home / "browsers" / "pad.json").read_text() == "{}"
