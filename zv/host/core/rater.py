"""Bringing a host's ratings up to date in the background."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

from zv.game.refusal import Refusal
from zv.store.db.database import opened
from zv.store.ranking.results import bring_up_to_date

_STEPS_BETWEEN_CHECKS = 5000

log = logging.getLogger(__name__)


class Rater:
    """Rates all games again, after an upgrade or when one was counted out of order. No table waits for it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._thread = ThreadPoolExecutor(1, "zv-rater")
        self._closed = Event()

    def catch_up(self, then: Callable[[], object] = lambda: None) -> None:
        """Start the work, and call back on the event loop if it succeeds. Readers do not depend on it."""

        def finished(work: asyncio.Future[bool]) -> None:
            if not (work.cancelled() or self._closed.is_set()) and work.result():
                then()

        if not self._closed.is_set():
            asyncio.get_running_loop().run_in_executor(self._thread, self._work).add_done_callback(finished)

    def close(self) -> None:
        """Break the work off. The next start goes on with it."""
        self._closed.set()
        self._thread.shutdown(cancel_futures=True)

    def _work(self) -> bool:
        try:
            with opened(self._folder) as db:
                db.set_progress_handler(self._closed.is_set, _STEPS_BETWEEN_CHECKS)
                bring_up_to_date(db)
        except Refusal as refusal:
            log.info("The ratings are not up to date: %s", refusal)
            return False
        return True
