import os
import sys
import time

import pytest

from tests.store.finished_games import played
from zv.game.record_json import write_record
from zv.game.refusal import Refusal
from zv.store.games.record_files import load_record, save_record


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no tzset")
def test_an_export_is_named_after_the_local_day_and_overwrites_no_other_game(tmp_path):
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(os.environ, "TZ", "PST8")
        time.tzset()
        names = [save_record(played(seed, date="2026-03-02T04:00:00+00:00"), tmp_path).name for seed in (1, 2, 1)]
    time.tzset()
    assert names == ["zv-2026-03-01-game.json", "zv-2026-03-01-game-2.json", "zv-2026-03-01-game.json"]


def test_a_record_is_read_in_the_encoding_that_is_given(tmp_path):
    record = played(players=("René", "Zoë", "Cees"))
    (path := tmp_path / "game.json").write_bytes(write_record(record).decode().encode("mac-roman"))
    assert load_record(path, encoding="mac-roman") == record
    with pytest.raises(Refusal, match="garbled_name"):
        load_record(path, encoding="utf-8")
