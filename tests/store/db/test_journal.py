import asyncio
from contextlib import closing
from functools import partial

import pytest

from tests.host.harness import refusal_of
from zv.game.refusal import Refusal
from zv.store.db.database import connect
from zv.store.db.journal import Journal
from zv.store.ranking.accounts import add_account, all_accounts


async def test_on_a_full_disk_the_journal_holds_everything_back_until_there_is_room(tmp_path, monkeypatch):
    monkeypatch.setattr("zv.store.db.journal.RETRY_SECONDS", 3600)
    faults, heard = asyncio.Queue(), []
    with closing(connect(tmp_path)) as db:
        db.execute("PRAGMA max_page_count = 1")
        journal = Journal(db, tmp_path, faults.put_nowait)
        for name in ("Anna", "Bram"):
            journal.write(add_account, name, "x" * 100_000)
            journal.then(lambda name=name: heard.append(name))
        assert ((await faults.get()).code, heard) == ("disk_full", [])
        db.execute("PRAGMA max_page_count = 10000")
        await journal.close()
        assert (heard, journal.fault, len(all_accounts(db))) == (["Anna", "Bram"], None, 2)


async def test_writes_that_gather_during_a_commit_share_the_next(tmp_path):
    with closing(connect(tmp_path)) as db:
        statements = []
        db.set_trace_callback(statements.append)
        journal = Journal(db, tmp_path, print)
        await asyncio.gather(*(journal.call(add_account, f"Player {number}", None) for number in range(50)))
        await journal.close()
    assert statements.count("COMMIT") == 1


def add_then(db, name, fail):
    add_account(db, name, None)
    fail(db)


def break_a_constraint(db):
    db.execute("INSERT INTO logins (token) VALUES ('no account')")


def refuse(_db):
    raise Refusal("not_now")


@pytest.fixture
async def journal(tmp_path):
    with closing(connect(tmp_path)) as db:
        yield (journal := Journal(db, tmp_path, print))
        await journal.close()


async def names_in(journal):
    await journal.drain()
    assert journal.fault is None
    return [account.name for account in await journal.call(all_accounts)]


@pytest.mark.parametrize(
    ("fail", "code"), [(break_a_constraint, "host_fault"), (lambda _db: 1 / 0, "host_fault"), (refuse, "not_now")]
)
async def test_a_write_that_fails_leaves_nothing_and_holds_up_no_other(journal, fail, code):
    journal.write(add_account, "Anna", None)
    journal.write(add_then, "Bram", fail)
    journal.write(add_account, "Cees", None)
    assert await names_in(journal) == ["Anna", "Cees"]
    assert await refusal_of(journal.call(add_then, "Dirk", fail)) == code
    assert await names_in(journal) == ["Anna", "Cees"]


async def test_a_change_is_whole_or_absent_and_nothing_that_builds_on_a_lost_one_is_written(journal):
    heard = []
    table, tournament, other = (partial(heard.append, name) for name in ("table", "tournament", "other"))

    def add(author, name):
        with journal.change_by(author):
            journal.write(add_account, name, None)

    add(table, "Before")
    with journal.change_by(tournament):
        journal.write(add_account, "Half", None)
        with journal.change_by(table):
            journal.write(break_a_constraint)
    journal.then(partial(heard.append, "news"))
    add(table, "Same commit")
    await asyncio.sleep(0)  # the commit has begun
    add(tournament, "Next commit")
    add(other, "Other")
    assert await names_in(journal) == ["Before", "Other"]
    assert (sorted(heard[:2]), heard[2:]) == (["table", "tournament"], ["news"])
