"""A game record as the first release's host saved it."""

import json
from pathlib import Path

from zv.game.record import final_state
from zv.game.record_json import write_record
from zv.store.games.record_files import load_record

RELEASED = Path(__file__).parent / "v1" / "game.json"


def test_the_released_record_opens_whole():
    record = load_record(RELEASED)
    assert (final_state(record).totals, final_state(record).winners) == ((7, 6, 9), (2,))
    assert json.loads(write_record(record)).items() >= json.loads(RELEASED.read_bytes()).items()
