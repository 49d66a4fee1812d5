import asyncio
from contextlib import closing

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
