"""A client of the first release must work with today's host, and today's client with a host of that release."""

import asyncio

import msgpack

from tests.compat.conversation import recorded
from tests.host.harness import hosting, quicken
from zv.game.cards import Card
from zv.game.steps import BeginRound, Deal
from zv.game.trick import Omens
from zv.net import messages as m
from zv.net.codec import decode_from_client, decode_from_host, encode
from zv.net.vetting import vet

LINES = recorded()
CHOSEN_BY_HOST = ("id", "table", "game", "token", "date", "app")


def says_as_much(today, recorded, renamed):
    """Today's message may have more keys. Where a host chose an id, `renamed` learns what it chose today."""
    if isinstance(recorded, dict) and isinstance(today, dict):
        for key in CHOSEN_BY_HOST + ("name",) * (recorded.get("type") == "welcome"):
            if key in recorded and key in today:
                renamed[recorded[key]] = today[key]
        return all(key in today and says_as_much(today[key], value, renamed) for key, value in recorded.items())
    if isinstance(recorded, list) and isinstance(today, list):
        return len(today) == len(recorded) and all(map(says_as_much, today, recorded, [renamed] * len(today)))
    return today == (renamed.get(recorded, recorded) if isinstance(recorded, str) else recorded)


def recorded_chance():
    """The dealers and the deals of the conversation, from what the three seats were told."""
    views = {}
    for message in (line["message"] for line in LINES if line["message"]["type"] == "update"):
        if message.get("events", [{}])[0].get("event") in ("round", "deal") and message["view"]["seat"] is not None:
            views.setdefault((message["game"], message["step"]), {})[message["view"]["seat"]] = message["view"]
    for by_seat in views.values():
        if omens := by_seat[0]["omens"]:
            hands = tuple(tuple(map(Card, by_seat[seat]["hand"])) for seat in range(3))
            yield Deal(Omens(Card(omens["blessing"]), Card(omens["curse"])), hands)
        else:
            yield BeginRound(by_seat[0]["dealer"])


async def test_todays_host_answers_the_recorded_clients_as_it_did_then(tmp_path, monkeypatch):
    quicken(monkeypatch)
    steps = recorded_chance()
    monkeypatch.setattr(
        "zv.host.table.gameplay.chance_step",
        lambda state, _: next(steps) if state.phase in ("between", "dealing") else None,
    )
    links, renamed, tables = {}, {}, {}
    async with hosting(tmp_path, password="sesame") as club, asyncio.timeout(30):
        for line in LINES:
            if line["link"] not in links:
                links[line["link"]] = await club.dial()
            link, message = links[line["link"]], line["message"]
            if line["from"] == "client":
                link.send(
                    msgpack.packb({k: renamed.get(v, v) if isinstance(v, str) else v for k, v in message.items()})
                )
            elif message["type"] != "tables":  # when the list comes depends on the clock
                if message["type"] == "table":
                    is_repeat, tables[link] = tables.get(link) == message, message
                    if is_repeat:
                        continue
                while (today := msgpack.unpackb(await link.receive()))["type"] != message["type"]:
                    assert today["type"] != "refused", (today, message)
                assert says_as_much(today, message, renamed), (today, message)
        for link in links.values():
            link.close()


def test_todays_client_reads_all_that_the_recorded_host_said():
    tables = {}
    for line in LINES:
        data = msgpack.packb(line["message"])
        if line["from"] == "host":
            message = vet(decode_from_host(data), tables.get(line["link"]))
            if isinstance(message, m.TableInfo):
                tables[line["link"]] = message
        else:
            message = decode_from_client(data)
        assert says_as_much(msgpack.unpackb(encode(message)), line["message"], {})
