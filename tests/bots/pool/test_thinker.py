import asyncio
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest
from msgspec.structs import replace

from tests.bots.coach.test_coach import BLUNDER, HANDS
from tests.bots.positions import at_turn, position
from zv import Card
from zv.bots.pool.thinker import Thinker
from zv.game.refusal import Refusal
from zv.game.view import view_of

STATE = position(HANDS, (2, 0, 0), "9H 5H")
VIEW = at_turn(STATE)


@pytest.fixture
def thinker():
    thinker = Thinker()
    yield thinker
    thinker.close()


async def test_cheap_levels_start_no_process(thinker):
    assert await thinker.answer("normal", VIEW) == "8H"
    assert await thinker.answer("easy", VIEW) in VIEW.legal_cards, "it is not seeded, and errs on purpose"
    assert thinker.moves.workers == []


async def test_a_level_is_never_a_module(thinker):
    with pytest.raises(Refusal, match="unknown_level"):
        await thinker.answer("zv.bots.heuristic.simple:ZeroBot", VIEW)


async def test_each_asker_gets_its_own_reply_also_after_a_cancel_a_refusal_and_a_death(thinker):
    abandoned = asyncio.create_task(thinker.advise(at_turn(position(HANDS))))
    await asyncio.sleep(0)
    abandoned.cancel()
    card, advice, verdict = await asyncio.gather(
        thinker.answer("expert", VIEW), thinker.advise(VIEW), thinker.judge(VIEW, Card("KH"))
    )
    assert (card.rank, advice.best, verdict.best) == (8, "8H", "8H")
    with pytest.raises(Refusal, match="not_now"):
        await thinker.advise(view_of(STATE, 0))
    with pytest.raises(Refusal, match="thinker_failed"):
        await thinker.advise(replace(VIEW, cards=17, players=6))

    [first] = thinker.moves.workers
    first.kill()
    assert await thinker.answer("expert", VIEW) == "8H"
    [second] = thinker.moves.workers
    thinker.close()
    assert first is not second
    assert second.returncode is not None
    with pytest.raises(Refusal, match="thinker_stopped"):
        await thinker.advise(VIEW)


async def test_a_review_shows_its_progress_and_its_first_lesson_first(thinker):
    reviews = [review async for review in thinker.reviewing(BLUNDER, 2)]
    assert [(review.done, review.complete) for review in reviews] == [(done, done == 4) for done in range(5)]
    assert reviews[1].lessons[0].verdict.move == "KH"
    assert ([one.trick for one in reviews[-1].decisions], len(reviews[-1].rounds)) == ([0, 1, 2], 1)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGSTOP")
async def test_a_review_that_takes_for_ever_delays_no_move_and_no_hint(thinker):
    reviewing = thinker.reviewing(BLUNDER, 2)
    await anext(reviewing), await anext(reviewing)
    thinker.reviews.workers[0].send_signal(signal.SIGSTOP)
    stuck = asyncio.ensure_future(anext(reviewing))
    moves = await asyncio.gather(*(thinker.answer("expert", VIEW) for _ in range(40)))
    assert {*moves} <= {*VIEW.legal_cards}, "a worker is not seeded, and a long queue leaves it few deals to try"
    assert ((await thinker.advise(VIEW)).best, stuck.done()) == ("8H", False)
    thinker.close()
    with pytest.raises(Refusal, match="thinker_stopped"):
        await stuck


PARENT = """
import asyncio, sys
from tests.bots.positions import at_turn, position
from zv.bots.pool.thinker import Thinker
thinker = Thinker()
asyncio.run(thinker.answer("expert", at_turn(position(["9H 9C JC 8D", "5H 5C 6C 7D", "8H KH 2D 3C"]))))
print(thinker.moves.workers[0].pid, "numpy" in sys.modules, "multiprocessing" in sys.modules, flush=True)
input()
"""


def test_the_worker_is_modest_and_dies_with_a_killed_parent(pytestconfig):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", PARENT], cwd=pytestconfig.rootpath, text=True, **pipes) as parent:
        pid, *heavy_imports = parent.stdout.readline().split()
        worker = psutil.Process(int(pid))
        assert heavy_imports == ["False", "False"]
        if sys.platform != "win32":  # Wine ignores the priority with which a process is started
            assert worker.nice() == min(19, os.nice(0) + 5)
        parent.kill()
    with suppress(psutil.NoSuchProcess):
        while psutil.wait_procs([worker], timeout=0.1)[1] and worker.status() != psutil.STATUS_ZOMBIE:
            assert time.time() - worker.create_time() < 120
