"""Every request has something that carries it out, and a request that has nothing is refused."""

from typing import get_args

import pytest

from zv.host.rooms.shared_commands import SHARED_COMMANDS
from zv.host.table.commands import TABLE_COMMANDS
from zv.host.tournament.commands import TOURNAMENT_COMMANDS
from zv.net import messages as m


async def test_every_request_but_the_hello_has_a_handler(club):
    assert set(get_args(m.FromClient)) - club.host._dispatcher.handlers.keys() == {m.Hello}


def test_every_request_in_a_room_has_a_command():
    assert TABLE_COMMANDS.keys() | TOURNAMENT_COMMANDS.keys() == set(get_args(m.Right))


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
