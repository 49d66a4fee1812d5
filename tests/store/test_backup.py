import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.compat.conversation import V1
from tests.store.finished_games import played
from zv.cli import main
from zv.game.refusal import Refusal
from zv.store.backup import back_up, restore
from zv.store.db.database import connect, opened
from zv.store.db.locks import ProcessLock
from zv.store.disk.files import data_folder
from zv.store.disk.layout import database_path
from zv.store.profile.pad import PadFile, new_pad
from zv.store.ranking.accounts import add_account, all_accounts
from zv.store.ranking.ranking import local_ranking
from zv.store.spreadsheets.imports import import_files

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
    with opened(data_folder()) as db:
        import_files(db, [[played(seed)] for seed in range(8)], ranked=True)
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
