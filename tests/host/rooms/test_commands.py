"""Every request has something that carries it out, and a request that has nothing is refused."""

from typing import get_args

import msgpack
import pytest

from zv.game.rules import RULES
from zv.host.rooms.command import Command
from zv.host.rooms.shared_commands import SHARED_COMMANDS
from zv.host.table.commands import TABLE_COMMANDS
from zv.host.tournament.commands import TOURNAMENT_COMMANDS
from zv.net import messages as m


async def test_every_request_but_the_hello_has_a_handler(club):
    assert set(get_args(m.FromClient)) - club.host._dispatcher.handlers.keys() == {m.Hello}


def test_every_request_in_a_room_has_a_command_that_runs():
    """A new request is taken to be a table's. One for a tournament is named here."""
    only_tournament = {m.SetTournament, m.BotFor, m.HoldBreak, m.EndTournament}
    like_a_table = {m.Claim, m.SetRules, m.AddBot, m.Start, m.AnswerClaim, m.Remove}
    assert TABLE_COMMANDS.keys() == set(get_args(m.Right)) - only_tournament
    assert TOURNAMENT_COMMANDS.keys() == SHARED_COMMANDS.keys() | like_a_table | only_tournament
    every = [*TABLE_COMMANDS.items(), *TOURNAMENT_COMMANDS.items()]
    assert {kind for kind, command in every if command.run is Command.run} == {m.Sit}


@pytest.mark.parametrize("commands", [TABLE_COMMANDS, TOURNAMENT_COMMANDS])
def test_the_owners_commands_are_the_owners_requests_on_the_wire(commands):
    assert {kind for kind, command in commands.items() if command.who == "owner"} == {
        kind for kind in commands if issubclass(kind, m.OwnerRequest)
    }
    assert commands.items() >= SHARED_COMMANDS.items()


async def test_a_request_without_a_command_is_refused(club, monkeypatch):
    await club.open()
    anna, bram = await club.sit("Anna"), await club.sit("Bram")
    monkeypatch.delitem(TABLE_COMMANDS, m.Lock)
    monkeypatch.delitem(TABLE_COMMANDS, m.Wake)
    assert [await anna.refusal(m.Lock(True)), await bram.refusal(m.Lock(True))] == ["not_now", "not_owner"]
    assert await bram.refusal(m.Wake()) == "not_now"
    assert not anna.table.locked


async def test_a_tournament_refuses_what_only_a_table_does(club):
    await club.open(tournament=2)
    anna, bram = await club.sit("Anna"), await club.sit("Bram")
    assert [await anna.refusal(m.Rematch()), await bram.refusal(m.Rematch())] == ["not_now", "not_organiser"]
    assert [await bram.refusal(m.Nudge()), await bram.refusal(m.Stand())] == ["in_tournament", "in_tournament"]


async def test_a_table_does_not_name_a_later_rule_that_has_its_default(club, monkeypatch):
    monkeypatch.setattr("zv.game.rules._FIRST_RELEASE", [key for key in RULES if key != "bidding"])
    await club.open()
    anna = await club.sit("Anna")
    await anna.request(m.SetRules({"bidding": "secret"}))
    tables = [message for message in map(msgpack.unpackb, anna.heard) if message["type"] == "table"]
    assert [table["rules"].get("bidding") for table in tables] == [None, "secret"]
