import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest

from zv.game.refusal import Refusal
from zv.host.core.options import HostOptions
from zv.host.server.host import Host
from zv.store.db import database
from zv.store.db.database import check_writable, connect, file_uri, opened
from zv.store.db.schema import MIGRATIONS
from zv.store.disk.layout import database_path
from zv.store.games.history import History
from zv.store.ranking.accounts import add_account, all_accounts


def version(folder):
    with closing(sqlite3.connect(database_path(folder))) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def test_migrations_run_in_order_and_keep_what_was_there(tmp_path, monkeypatch):
    with opened(tmp_path) as db:
        add_account(db, "Anna", None)
    later = [("ALTER TABLE accounts ADD colour TEXT",), ("UPDATE accounts SET colour = 'red'",)]
    monkeypatch.setattr(database, "MIGRATIONS", MIGRATIONS + later)
    with opened(tmp_path) as db:
        assert db.execute("SELECT name, colour FROM accounts").fetchall() == [("Anna", "red")]
    assert version(tmp_path) == len(MIGRATIONS) + 2


def test_a_migration_that_fails_changes_nothing(tmp_path, monkeypatch):
    with opened(tmp_path) as db:
        add_account(db, "Anna", None)
    with monkeypatch.context() as patch, pytest.raises(Refusal):
        patch.setattr(database, "MIGRATIONS", [*MIGRATIONS, ("DELETE FROM accounts",), ("NOT SQL",)])
        connect(tmp_path)
    with opened(tmp_path) as db:
        assert (len(all_accounts(db)), version(tmp_path)) == (1, len(MIGRATIONS))


def test_several_first_starts_at_once(tmp_path):
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda _: connect(tmp_path).close(), range(6)))
    assert version(tmp_path) == len(MIGRATIONS)


def newer(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name)")


def torn(path):
    data = path.read_bytes()
    path.write_bytes(data[:8192] + b"\xff" * 4096 + data[12288:])


@pytest.mark.parametrize(
    ("spoil", "code"),
    [(newer, "database_too_new"), (foreign, "database_damaged"), (torn, "database_damaged"),
     (lambda path: path.write_text("not a database" * 99), "database_damaged")],
)  # fmt: skip
async def test_a_host_refuses_a_bad_database_and_leaves_it_as_it_is(tmp_path, spoil, code):
    connect(tmp_path).close()
    spoil(database_path(tmp_path))
    before = database_path(tmp_path).read_bytes()
    with pytest.raises(Refusal, match=code):
        await Host(HostOptions(tmp_path, bind="127.0.0.1", port=0)).start()
    assert database_path(tmp_path).read_bytes() == before


def test_a_read_only_database_and_a_folder_that_cannot_be_made(tmp_path):
    connect(tmp_path).close()
    read_only = sqlite3.connect(f"{database_path(tmp_path).as_uri()}?mode=ro", uri=True, isolation_level=None)
    with closing(read_only), pytest.raises(Refusal, match="database_read_only"):
        check_writable(read_only, tmp_path)
    with pytest.raises(Refusal, match="cannot_write"):
        History(database_path(tmp_path) / "below a file")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes: test_files.py reads its access list")
async def test_only_its_owner_can_read_what_a_host_stores(tmp_path):
    host = Host(HostOptions(tmp_path, bind="127.0.0.1", port=0))
    await host.start()
    assert {path.stat().st_mode & 0o077 for path in tmp_path.iterdir() if path.is_file()} == {0}
    await host.stop()


def test_sqlite_gets_the_server_of_a_share_in_the_path():
    share = SimpleNamespace(absolute=lambda: SimpleNamespace(as_uri=lambda: "file://server/share/zv"))
    assert file_uri(share) == "file:////server/share/zv"
