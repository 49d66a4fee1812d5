"""A game at a table: moves, the owner's calls, and the rematch."""

import asyncio
from random import Random

import pytest

from tests.game.games import random_rules
from tests.host.harness import SHORT, all_back, catch_up, finish, hosting, on_turn, refusal_of, step
from zv.cli.launch import host_starter
from zv.game.events import CardPlayed
from zv.game.record import final_state
from zv.game.record_json import record_from_dict
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.game.table_options import TableOptions
from zv.host.core.options import HostOptions
from zv.net import messages as m
from zv.net.codec import Encoded, decode_from_host
from zv.net.vetting import vet
from zv.store.games.record_files import load_record
from zv.store.profile.settings import Settings


@pytest.mark.parametrize("seed", range(4))
async def test_a_message_that_a_pipe_hands_over_is_what_its_bytes_would_give(tmp_path, seed):
    async with hosting(tmp_path, listen=False) as club:
        players = await club.game(random_rules(Random(seed), 3))
        await finish(players)
        for player in players:
            handed_over = [data for data in player.heard if isinstance(data, Encoded)]
            assert {type(data.message) for data in handed_over} == {m.Update, m.Rights}
            for data in handed_over:
                assert repr(vet(decode_from_host(data), player.table)) == repr(data.message)


async def test_three_players_finish_a_game_and_its_saved_record_scores_the_same(tmp_path):
    async with hosting(tmp_path, save=tmp_path / "games") as club:
        players = await club.game(Rules())
        records = await finish(players)
        [file] = (tmp_path / "games").iterdir()
    state = final_state(load_record(file))
    assert [record.seat for record in records] == [0, 1, 2]
    assert all(record_from_dict(record.record) == load_record(file) for record in records)
    for player in players:
        assert (player.update.view.totals, player.update.view.winners) == (state.totals, state.winners)
        assert tuple(row for update in player.all(m.Update) for row in update.sheet) == state.sheet
        assert [seat.wins for seat in player.table.seats] == [int(seat in state.winners) for seat in range(3)]


async def test_a_folder_for_records_that_cannot_be_made_is_refused_at_the_start(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Refusal, match="cannot_write"):
        async with hosting(tmp_path, save=tmp_path / "file" / "games"):
            pass


async def test_a_wrong_move_is_refused_with_a_reason_and_changes_nothing(club):
    players = await club.game(Rules(cards=12, rounds=1))
    mover = await on_turn(players)
    other = next(player for player in players if player is not mover)
    game, ask, before = mover.update.game, mover.update.ask.id, mover.update.step
    assert await other.refusal(m.Move(game, ask, 0)) == "not_your_turn"
    assert await mover.refusal(m.Move(game, ask, 99)) == "bid_out_of_range"
    assert await mover.refusal(m.Move(game, ask, "AH")) == "not_now"
    assert await mover.refusal(m.Move(game, ask + 1, 0)) == "stale_move"
    assert await mover.refusal(m.Move("another game", ask, 0)) == "stale_move"
    assert await mover.refusal(m.Move(game, ask, 0)) is None
    assert await mover.refusal(m.Move(game, ask, 0)) == "not_your_turn"
    await catch_up(players)
    assert [player.update.step for player in players] == [before + 1] * 3

    await step(players, 2)
    while len((mover := await on_turn(players)).update.ask.options) == len(mover.update.view.hand):
        await step(players)
    view, ask = mover.update.view, mover.update.ask
    revoke = next(card for card in view.hand if card not in ask.options)
    assert await mover.refusal(m.Move(game, ask.id, revoke)) == "must_follow"
    assert await mover.refusal(m.Move(game, ask.id, view.omens.curse)) == "not_in_hand"
    assert await mover.refusal(m.Move(game, ask.id, "[/]")) == "not_a_card"
    await mover.catch_up()
    assert mover.update.view == view


async def test_secret_bids_arrive_in_any_order(club):
    players = await club.game(Rules(cards=4, rounds=1, bidding="secret"))
    for bid, player in reversed(list(enumerate(players))):
        await player.request(m.Move(player.update.game, player.update.ask.id, bid))
    await catch_up(players)
    assert [player.update.view.bids for player in players] == [(0, 1, 2)] * 3


async def test_the_host_plays_the_final_trick(club):
    players = await club.game()
    await step(players, 3 + 3 * 3)
    updates = players[0].all(m.Update)
    assert players[0].table.stage == "over"
    assert sum(isinstance(event, CardPlayed) for update in updates for event in update.events) == 12
    assert not any(update.ask for player in players for update in player.all(m.Update)[-4:])


async def test_the_owner_calls_the_last_round(club):
    anna, bram, _ = players = await club.game(Rules(cards=4, rounds=9))
    assert await bram.refusal(m.LastRound()) == "not_owner"
    await anna.request(m.LastRound())
    assert await anna.refusal(m.LastRound()) == "already_last_round"
    record = record_from_dict((await finish(players))[0].record)
    assert (len(record.rounds), record.last_round) == (1, 1)
    assert final_state(record).winners


async def test_an_abandoned_game_has_no_winner_and_stays_over_after_a_restart(club):
    anna, bram, _ = players = await club.game(Rules(cards=4, rounds=2))
    await step(players, 13)
    await anna.request(m.Abandon())
    record = record_from_dict((await bram.next(m.GameRecord)).record)
    assert (len(record.rounds), final_state(record).winners) == (1, ())
    assert (bram.table.stage, bram.table.abandoned, bram.table.games) == ("over", True, 0)
    assert await bram.refusal(m.Move(bram.update.game, 0, 0)) == "game_over"
    await club.restart()
    await all_back([bram])
    assert await bram.refusal(m.Move(bram.update.game, 0, 0)) == "game_over"


async def test_a_rematch_keeps_the_tally_drops_who_quit_and_seats_who_booked(club):
    anna, bram, cees = await club.game()
    dirk = await club.watch("Dirk")
    assert await refusal_of(dirk.client.sit("Dirk")) == "seat_booked"
    assert await anna.refusal(m.Rematch()) == "not_now"
    await finish([anna, bram, cees])
    first, wins = anna.update.game, [seat.wins for seat in anna.table.seats]
    await cees.request(m.Leave())
    await anna.request(m.Rematch())
    await dirk.next(m.Seated)
    await finish([anna, bram, dirk], games=2)
    assert anna.update.game != first
    assert [seat.name for seat in anna.table.seats] == ["Anna", "Bram", "Dirk"]
    expected = [before + (seat in anna.update.view.winners) for seat, before in enumerate([*wins[:2], 0])]
    assert [seat.wins for seat in anna.table.seats] == expected

    await anna.request(m.Rematch(lobby=True))
    await anna.request(m.SetRules({"joker": "none"}))
    await anna.until(lambda: anna.table.rules.joker == "none")
    assert anna.table.stage == "lobby"


async def test_a_nudge_reaches_who_the_game_waits_for_and_not_twice_in_a_row(club):
    players = await club.game()
    slow = await on_turn(players)
    nudger, third = (player for player in players if player is not slow)
    assert await slow.refusal(m.Nudge()) == "nobody_to_nudge"
    await nudger.request(m.Nudge())
    assert await nudger.refusal(m.Nudge()) == "nudged_already"
    await catch_up(players)
    assert (slow.all(m.Nudged), third.all(m.Nudged)) == ([m.Nudged(nudger.table.name)], [])


async def test_hints_are_on_against_bots_and_among_people_as_the_owner_allows(club):
    await club.open(bots=2)
    anna = await club.sit("Anna")

    async def hints():
        await anna.catch_up()
        return [seat.hints for seat in anna.table.seats]

    assert await hints() == [False, False, True]
    bram = await club.sit("Bram")
    assert await hints() == [False] * 4
    assert await bram.refusal(m.AllowHints(True, 3)) == "not_owner"
    await anna.request(m.AllowHints(True, 3))
    assert await hints() == [False, False, False, True]
    await anna.request(m.AllowHints(True))
    assert await hints() == [False, False, True, True]
    await anna.request(m.AllowHints(False))
    assert await hints() == [False] * 4


async def test_the_hosts_bots_keep_the_pace(tmp_path):
    async with hosting(tmp_path, pace=0.02) as club:
        began = asyncio.get_running_loop().time()
        await finish(await club.game(names=["Anna"], bots=2))
        assert asyncio.get_running_loop().time() - began >= 8 * 0.02
        assert club.players[0].table.pace == 0.02


async def test_a_new_pace_is_told_to_every_table_and_kept_by_its_bots(tmp_path):
    async with hosting(tmp_path, pace=None) as club:
        await club.open(bots=2)
        anna = await club.sit("Anna")
        assert anna.table.pace == Settings().pace == 0.7
        club.host.set_pace(0.001)
        await anna.catch_up()
        assert anna.table.pace == 0.001
        began = asyncio.get_running_loop().time()
        await anna.request(m.SetRules({"cards": 4, "rounds": 3}))
        await anna.request(m.Start())
        await finish([anna])
        assert asyncio.get_running_loop().time() - began < 24 * 0.7


@pytest.mark.parametrize("given", [None, 0, 0.7])
async def test_only_a_host_without_a_given_pace_lets_its_user_set_one(tmp_path, given):
    async with host_starter(HostOptions(tmp_path, pace=given))(TableOptions(), private=True) as own:
        assert (own.set_pace is None) == (given is not None)


async def test_a_bot_that_fails_does_not_stop_the_game(club, monkeypatch):
    async def fail(*_):
        raise Refusal("thinker_stopped")

    monkeypatch.setattr(club.host.services.thinker, "answer", fail)
    [record] = await finish(await club.game(names=["Anna"], bots=2))
    assert len(record.record["rounds"]) == 1


async def test_a_fault_at_one_table_leaves_the_others_running_and_loses_nothing(club, monkeypatch):
    broken, sound = await club.game(), await club.game(SHORT, ("Dirk", "Eva", "Fien"))
    await step(broken)
    mover, table = await on_turn(broken), broken[0].table.id
    before = mover.update
    monkeypatch.setattr(club.host.venue.rooms[table].game, "take", lambda *_: 1 / 0)
    mover.answer()
    assert [(await player.next(m.Dismissed)).code for player in broken] == ["table_fault"] * 3
    await finish(sound)

    assert table in await club.restart()
    again = await club.sit(mover.table.name, machine=mover.table.name)
    assert (await again.next(m.Update)).view == before.view
