"""This script made the samples in `v2/`. It runs only against commit 3217ba5, whose module paths it keeps.

Copy it into an export of that commit, and run `python -m tests.compat.record_v2 FOLDER` there.
"""

import asyncio
import json
import shutil
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from datetime import date
from pathlib import Path

import pytest

from tests.controller import person
from tests.host.harness import catch_up, command, finish
from tests.web.serving import serving
from tests.web.socket_page import SocketPage
from zv.controller.start import StartMenu
from zv.game.rules import Rules
from zv.net import messages as m
from zv.store.training import Training

WORD = "sesame"
PAD = "pad; submit Anna,Fien,Zoë 10; next; submit 2 0 3; submit 2 1 2; next; submit 0 4 1; submit 0 4 3; next"
LOOKS = "settings; theme light; four_colours on; hand_order omens; animations off; bell off; back"


async def do(act, steps):
    """Each step is an action with its option, or with what is typed into a form."""
    for id, *typed in map(str.split, steps.split(";")):
        await act(id, typed if id == "submit" else next(iter(typed), None))
        await asyncio.sleep(0.2)  # the next page comes up


async def train(user, act, training):
    """The deal of the day, and then puzzles until one is solved and two are to come back."""
    await do(act, "train; daily")
    await user.play_until(lambda: training.daily(date.today()))
    await act("puzzles")
    await user.play_until(lambda: training.solved() and len(training.due(date.max)) > 1)
    await do(act, "back; back")


async def guest(club, name, table=None, *, watch=False):
    player = await club.connect("guests")
    await player.client.enter(WORD)
    await (player.client.watch if watch else player.client.sit)(name, table)
    await player.catch_up()
    return player


async def play(players, others, goal):
    """Everyone plays until the first player's update meets the goal."""
    for player in players:
        player.play_on(lambda update: update.ask.options[update.step % min(3, len(update.ask.options))])
    tasks = [asyncio.create_task(one.play_until(lambda: goal(players[0].update))) for one in others]
    await players[0].until(lambda: goal(players[0].update))
    for player in players:
        player.choose = None
    for task in tasks:
        task.cancel()
    await asyncio.sleep(1)  # bots and pages come to rest
    await catch_up(players)


def in_round_2(update):
    return update and update.view.round == 2 and update.view.tricks and update.ask


async def record(scratch, target, running):
    club = await running.enter_async_context(serving(scratch, password=WORD, save=scratch / "games"))
    host, home = club.options.folder, scratch / "anna"
    menu = person.serving(lambda user: user.open(StartMenu(user, person.starter(home), search=False)), home)
    anna = await running.enter_async_context(menu)
    await do(anna.do, f"{PAD}; submit 1 1 2; back; export; submit {target}; back; {LOOKS}")
    await do(anna.do, "choose_game; own; length rounds; rule:rounds 2; rule:cards 4; rule:joker each; save; submit Oma")
    await do(anna.do, "play; count 2; level easy; start; submit Anna")
    await anna.play_until("After round 1")
    await anna.play_until(lambda: anna.display.action("answer") and anna.display.action("take_back"))
    await do(anna.do, "take_back; menu; leave")
    await anna.choose("Yes")
    await train(anna, anna.do, Training(home))

    # An evening that is broken off, between an account that is deleted afterwards and two guests.
    table = await club.open(starts_at=3)
    early = [await guest(club, name, table) for name in ("Dirk", "Eva", "Kees")]
    await early[0].request(m.Register("Dirk", "secret"))
    await finish(early)
    await early[0].request(m.DeleteAccount("secret"))
    for player in early:
        await player.request(m.Leave())

    # An evening of two games, a season apart, whose third is under way.
    table = await club.open(Rules(cards=4, rounds=2, curse_points=-1), bots=1, level="easy")
    bram, cees = players = [await guest(club, name, table) for name in ("Bram", "Cees")]
    await bram.request(m.Register("Bram", "bram's secret"))
    app = await running.enter_async_context(person.joining(club, "Anna", folder=home, password=WORD))
    await do(app.do, "menu; own_account; register; submit Anna secret; close")
    fien = await SocketPage().sit(club.link, "Fien")
    await do(fien.tap, f"menu; own_account; register; {PAD}; submit 3 0 0; back; back; {LOOKS}")
    browser = next((host / "browsers").iterdir())
    await train(fien, fien.tap, Training(browser, browser.name))
    await fien.tap("close")
    (scratch / "totals.csv").write_text("date,Anna,Bram,Oma,Fien\n2025-11-07,21,18,26,\n2025-12-05,30,,12,19\n")
    assert await command(host, "import", "--ranked", scratch / "totals.csv") == 0
    for season, start in (("Autumn", m.Start()), ("Winter", m.Rematch())):
        assert await command(host, "ranking", "--new-season", season) == 0
        await bram.request(start)
        await catch_up(players)
        await play(players, [app, fien], lambda update: update.view.phase == "over")
    for machine, ranked in ((host, ["--ranked"]), (home, [])):
        assert await command(machine, "import", *ranked, *target.glob("*.csv")) == 0
    shutil.copy(next((scratch / "games").glob(f"*{bram.update.game}*")), target / "game.json")
    await app.play_until(lambda: app.display.where == "final")
    await app.do("review")
    await app.see("Luck")
    await app.do("back")
    await bram.request(m.Rematch())
    await catch_up(players)
    await play(players, [app, fien], in_round_2)
    cees.cut()
    await bram.until(lambda: bram.table.seats[cees.table.you].presence == "lost")
    await (await guest(club, "Wim", table, watch=True)).request(m.Claim(cees.table.you))
    for request in (m.AnswerClaim("Wim", True), m.AllowHints(True, bram.table.you), m.AllowTakeBack(False)):
        await bram.request(request)
    await (await guest(club, "Lot", table, watch=True)).request(m.Sit("Lot"))
    await bram.request(m.SetClock(600))
    await bram.request(m.Lock(True))

    # A tournament in the second of its three games.
    tournament = await club.open(Rules(cards=4, rounds=2), tournament=3, leaders_last=True, bots=2, level="easy")
    entrants = [await guest(club, name, tournament) for name in ("Hanna", "Ivo", "Joke")]
    gijs = await SocketPage().sit(club.link, "Gijs")
    await do(gijs.tap, f"table:{tournament}")
    await entrants[0].request(m.Start())
    await play(entrants, [gijs], lambda _: entrants[0].tournament.game and entrants[0].may(m.Start))
    await entrants[0].request(m.Start())
    await catch_up(entrants)
    await play(entrants, [gijs], in_round_2)

    await do(fien.tap, "menu; settings; language nl")
    await do(anna.do, "settings; ascii on; auto_play on; language nl")
    code = (await bram.request(m.AskCode())).code
    for machine in (host, home):
        assert await command(machine, "backup", target / machine.name) == 0
    shutil.copytree(host / "browsers", target / "host" / "browsers")
    shutil.copytree(scratch / "guests", target / "guests")
    shutil.copy(home / "settings.json", target / "anna")
    outside = {"time": int(time.time()), "fingerprint": club.host.fingerprint, "key": club.host.page_key, "code": code}
    outside["cookies"] = {"Fien": fien.cookie, "Gijs": gijs.cookie}
    (target / "given_out.json").write_text(json.dumps(outside, indent=2) + "\n")


async def main(target):
    with tempfile.TemporaryDirectory() as scratch, pytest.MonkeyPatch.context() as patch:
        patch.setattr("zv.net.limits.MESSAGE_BURST", 10_000)
        patch.setattr("socket.gethostname", lambda: "laptop")
        patch.setenv("ZV_DISCOVERY", "off")
        async with AsyncExitStack() as running:
            await record(Path(scratch), target, running)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]).absolute()))
