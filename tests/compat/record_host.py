"""Records a conversation and a database for a release: `python -m tests.compat.record_host tests/compat/v2`.

What an earlier release recorded is never recorded again.
"""

import asyncio
import json
import sys
import tempfile
from pathlib import Path
from random import Random

import msgpack
import pytest

from tests.host.harness import Tap, catch_up, hosting, on_turn, step
from zv.game.record_json import record_from_dict
from zv.game.rules import Rules
from zv.net import messages as m
from zv.store.backup import back_up
from zv.store.history import History

WORD = "sesame"


async def converse(folder, target, monkeypatch):
    """Every kind of message, one request at a time and with no bot on turn, so that it can be played back."""
    lines, links = [], []
    send, receive = Tap.send, Tap.receive

    def note(tap, sender, data):
        if tap not in links:
            links.append(tap)
        lines.append({"from": sender, "link": links.index(tap), "message": msgpack.unpackb(data)})
        return data

    async def noting_receive(tap):
        return note(tap, "host", await receive(tap))

    monkeypatch.setattr(Tap, "send", lambda tap, data: send(tap, note(tap, "client", data)))
    monkeypatch.setattr(Tap, "receive", noting_receive)
    async with hosting(folder, password=WORD) as club:
        club.host.services.chance = Random(1)
        anna, bram, cees, dirk = everyone = [await club.connect() for _ in range(4)]
        for player in everyone:
            await player.client.enter(WORD)
        await anna.request(m.Register("Anna", "secret"))
        await anna.request(m.OpenTable({"cards": 4}))
        seats = [await anna.client.sit("Anna"), await bram.client.sit("Bram"), await cees.client.sit("Cees")]
        await dirk.client.watch("Dirk")
        rules = m.SetRules({"rounds": 3, "curse_points": -1})
        for request in (
            rules,
            m.AddBot("easy"),
            m.Remove("Vink"),
            m.SetClock(600),
            m.AllowHints(True, 1),
            m.Lock(True),
        ):
            await anna.request(request)
        await bram.refusal(m.Start())
        await bram.request(m.Say("Hallo!"))
        await dirk.request(m.Say(phrase="good_luck"))
        await anna.request(m.Start())
        await anna.request(m.LastRound())

        players = [anna, bram, cees]
        slow = await on_turn(players)
        await next(player for player in players if player is not slow).request(m.Nudge())
        await slow.request(m.Wake())
        while anna.table.stage == "playing":
            mover = await on_turn(players)
            await mover.request(m.Move(mover.update.game, mover.update.ask.id, mover.update.ask.options[0]))
            await anna.catch_up()
        await anna.request(m.AskRanking("average"))
        await anna.request(m.Rematch())
        everyone.append(back := await club.connect())
        await back.client.enter(WORD)
        await back.request(m.Return(bram.table.id, seats[1].token))
        await cees.request(m.Leave())
        await anna.request(m.StandIn(2, on=False))
        await dirk.request(m.Claim(2))
        await anna.request(m.AnswerClaim("Dirk", True))
        await anna.request(m.Abandon())
        await dirk.request(m.Stand())
        await anna.request(m.Remove("Dirk"))
        await anna.request(m.ChangePassword("secret", "another"))
        await anna.request(m.SignOut())
        token = (await anna.request(m.SignIn("Anna", "another"))).token
        await anna.request(m.ShowLogin(token))
        await anna.request(m.DeleteAccount("another"))
        await catch_up(everyone)
        (target / "conversation.jsonl").write_text("".join(json.dumps(line) + "\n" for line in _without_syncs(lines)))


def _without_syncs(lines):
    """The harness keeps in step with a second hello, which is no part of the conversation."""
    syncs = {(x["link"], x["message"]["ref"]) for x in lines if x["message"].get("app") == "again"}
    one_list = next(x for x in lines if x["message"]["type"] == "tables" and x["message"]["tables"])
    lines = [x for x in lines if x["message"]["type"] != "tables" or x is one_list]
    return [x for x in lines if (x["link"], x["message"].get("ref")) not in syncs]


async def fill(folder, target):
    """A host with accounts, a ranked game, a history, and a second game that is in mid-trick."""
    async with hosting(folder) as club:
        club.host.services.chance = Random(2)
        anna, bram, _ = players = await club.game(Rules(cards=4, rounds=2))
        await anna.request(m.Register("Anna", "secret"))
        await bram.request(m.Register("Bram", "secret"))
        await step(players, 24)
        with History(club.options.folder) as history:
            history.keep(record_from_dict((await anna.next(m.GameRecord)).record), 0)
        await anna.request(m.Rematch())
        await step(players, 16)
        back_up(club.options.folder, folder / "copy")
        (target / "zv.sqlite").write_bytes((folder / "copy" / "zv.sqlite").read_bytes())
        (target / "keyring").mkdir()
        for machine in ("Anna", "Cees"):
            for file in (folder / machine / "keyring").iterdir():
                (target / "keyring" / file.name).write_bytes(file.read_bytes())
        (target / "fingerprint.txt").write_text(club.host.fingerprint + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, pytest.MonkeyPatch.context() as patch:
        patch.setattr("zv.net.limits.MESSAGE_BURST", 10_000)
        asyncio.run(fill(Path(scratch, "fill"), Path(sys.argv[1])))
        asyncio.run(converse(Path(scratch, "converse"), Path(sys.argv[1]), patch))
