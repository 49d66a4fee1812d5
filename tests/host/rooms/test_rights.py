"""The rights that a host tells are those that it grants; and a client guesses the same for a host that tells none."""

import msgpack
import pytest

from tests.host.harness import catch_up, finish, on_turn, step
from zv.game.rules import Rules
from zv.host.rooms.command import rights_of
from zv.host.table.commands import TABLE_COMMANDS
from zv.net import messages as m
from zv.net.older import GuessedRights

RELEASED_TYPES = {"welcome", "tables", "ok", "refused", "seated", "table", "update", "record", "said", "nudged"}
SINCE_THE_RELEASE = m.Rename | m.TakeBack | m.AllowTakeBack | m.NewEvening


def kinds(player):
    return {right.__struct_config__.tag for right in player.rights.may} - {"say", "leave", "rename"}


def assert_guessed_alike(players):
    for player in players:
        guessed = GuessedRights().after(player.update or player.table, player.table)
        told = [right for right in player.may() if not isinstance(right, SINCE_THE_RELEASE)]
        assert sorted(map(repr, guessed.may)) == sorted(repr(r) for r in told if r != m.Rematch(keep_bots=True))
        assert guessed.timed == player.rights.timed


async def test_rights_follow_the_table_from_the_lobby_to_the_result(club):
    await club.open(Rules(cards=4, rounds=2))
    anna, bram, dirk = everyone = [await club.sit("Anna"), await club.sit("Bram"), await club.watch("Dirk")]
    await catch_up(everyone)
    settings = {"stand", "lock", "clock", "hints", "allow_take_back", "remove"}
    assert (kinds(anna), kinds(bram), kinds(dirk)) == (settings | {"rules", "add_bot"}, {"stand"}, {"sit"})
    assert anna.may(m.Remove) == [m.Remove("Dirk"), m.Remove("Bram")]
    assert_guessed_alike(everyone)

    cees = await club.sit("Cees")
    await anna.request(m.SetClock(600))
    await anna.request(*anna.may(m.Start))
    players = [anna, bram, cees]
    slow = await on_turn(players)
    assert [bool(player.may(m.Nudge)) for player in players] == [player is not slow for player in players]
    assert kinds(anna) - {"nudge"} == settings | {"last_round", "abandon"}
    await step(players)
    assert [bool(player.may(m.TakeBack)) for player in players] == [player is slow for player in players]

    await cees.request(m.Leave())
    await dirk.until(lambda: dirk.may(m.Claim) == [m.Claim(2)])
    await dirk.request(m.Claim(2))
    await catch_up(everyone)
    assert {m.StandIn(2), m.AnswerClaim("Dirk", True)} <= set(anna.may(m.StandIn | m.AnswerClaim))
    assert_guessed_alike(everyone)
    await anna.request(m.StandIn(2))
    await finish([anna, bram])
    await dirk.catch_up()
    assert kinds(anna) == settings | {"rematch", "new_evening", "answer_claim"}
    assert_guessed_alike(everyone)


@pytest.mark.parametrize(("bidding", "clock", "bots"), [("open", 0, 0), ("secret", 0, 1), ("open", 600, 2)])
async def test_after_every_move_each_client_has_all_the_rights_that_the_table_would_grant(club, bidding, clock, bots):
    players = await club.game(Rules(cards=4, rounds=2, bidding=bidding), bots=bots)
    await players[0].request(m.SetClock(clock))
    [table] = club.host.venue.rooms.values()
    told, send_rights = [], table._send_rights

    def send_and_compare(*mover):
        send_rights(*mover)
        for seat, connection in table.present.items():
            may, timed = connection._rights["table"]
            granted = rights_of(table, seat, TABLE_COMMANDS.values())
            told.append((sorted(map(repr, may)), timed) == (sorted(map(repr, granted)), table._autoplay.clock))

    table._send_rights = send_and_compare
    await finish(players)
    assert len(told) > 60 and all(told)


async def test_a_released_client_gets_only_the_messages_of_its_release(club):
    await club.open(starts_at=3, bots=1)
    anna, bram = await club.sit("Anna", released=True), await club.sit("Bram")
    await bram.request(m.Register("Bram", "secret"))
    await finish([anna, bram])
    assert {msgpack.unpackb(data)["type"] for data in anna.heard} <= RELEASED_TYPES
    assert bram.all(m.EveningInfo) and await bram.next(m.RatingChanges)
