"""`zv`, on a disk that takes 5 ms longer for each commit."""

import sys
import time
from contextlib import contextmanager

from zv.cli import main
from zv.store.db import database, journal

DELAY = 0.005


@contextmanager
def slow_transaction(db):
    with database.transaction(db):
        yield
        time.sleep(DELAY)


if __name__ == "__main__":
    journal.transaction = slow_transaction
    sys.exit(main())
