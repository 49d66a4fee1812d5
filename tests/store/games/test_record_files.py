import os
import sys
import time

import pytest

from tests.store.finished_games import played
from zv.store.games.record_files import save_record


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no tzset")
def test_an_export_is_named_after_the_local_day_and_overwrites_no_other_game(tmp_path):
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(os.environ, "TZ", "PST8")
        time.tzset()
        names = [save_record(played(seed, date="2026-03-02T04:00:00+00:00"), tmp_path).name for seed in (1, 2, 1)]
    time.tzset()
    assert names == ["zv-2026-03-01-game.json", "zv-2026-03-01-game-2.json", "zv-2026-03-01-game.json"]
