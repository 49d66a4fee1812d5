"""Lost links, returning players, stand-ins, and a host that stops."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.host.harness import Club, catch_up, finish, hosting, on_turn, refusal_of, step
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.net import messages as m
from zv.net.client import LinkBack, LinkLost
from zv.store.disk.layout import database_path
from zv.store.hosting.tables import SavedTable, abandon_saved, resumable_tables


def presence(player):
    return [seat.presence for seat in player.table.seats]


def spells(record, seat):
    return [(spell["name"], spell["by"]) for spell in record.record["spells"] if spell["seat"] == seat]


async def test_a_client_comes_back_to_the_exact_state_and_the_others_see_why_it_is_away(club):
    anna, bram, cees = players = await club.game(Rules(cards=4, rounds=2))
    await step(players, 16)
    before = bram.update
    bram.cut()
    await cees.request(m.Leave())
    await anna.until(lambda: presence(anna) == ["here", "lost", "quit"])
    assert await bram.refusal(m.Say("hi")) == "link_down"
    bram.online.set()
    await bram.until(lambda: bram.update is not before)
    heard = [type(item) for item in bram.items if not isinstance(item, m.Tables)]  # the list has a timer of its own
    assert heard[-4:] == [LinkLost, LinkBack, m.TableInfo, m.Update]
    assert (bram.update.view, bram.update.ask, len(bram.update.sheet)) == (before.view, before.ask, 1)
    assert len((await cees.next(m.GameRecord)).record["rounds"]) == 1


@pytest.mark.parametrize("lost", ["mute", "deaf"])
async def test_a_move_counts_once_whether_it_or_its_answer_was_lost(club, lost):
    players = await club.game()
    mover = await on_turn(players)
    other, before = next(player for player in players if player is not mover), mover.update.step
    setattr(mover.tap, lost, True)
    mover.answer(3)
    if lost == "deaf":
        await other.until(lambda: other.update.step > before)
    mover.tap.link.close()
    await mover.until(lambda: mover.update.step > before)
    await mover.catch_up()
    assert (mover.update.step, mover.update.view.bids[mover.table.you]) == (before + 1, 3)
    assert not mover.all(m.Refused)


async def test_a_seat_whose_reply_was_lost_is_not_taken_twice(club):
    await club.open()
    bram, anna = await club.sit("Bram"), await club.connect("Anna")
    anna.tap.deaf = True
    sitting = asyncio.create_task(refusal_of(anna.client.sit("Anna")))
    await bram.until(lambda: len(bram.table.seats) == 2)
    anna.cut()
    assert await sitting == "link_down"
    assert len((await club.sit("Anna", machine="Anna")).table.seats) == 2


async def test_only_the_token_gets_a_seat_back_and_the_new_connection_wins(club):
    await club.open(starts_at=3)
    anna, bram, _ = [await club.sit(name, machine="shared") for name in ("Anna", "Bram", "Cees")]
    assert await refusal_of(club.sit("Anna")) == "game_running"
    again = await club.sit("anna", machine="shared")
    assert (again.table.you, (await anna.next(m.Dismissed)).code) == (0, "seat_moved")
    assert await anna.refusal(m.Start()) == "not_at_table"
    await bram.catch_up()
    assert (presence(bram), bram.table.you) == (["here"] * 3, 1)


async def test_from_another_machine_the_owner_must_agree(club):
    anna, bram, cees = await club.game()
    assert await refusal_of(club.watch("Bram")) == "name_taken"
    hand = bram.update.view.hand
    bram.cut()
    await anna.until(lambda: presence(anna)[1] == "lost")
    spare = await club.watch("Bram")
    assert await spare.refusal(m.Claim(2)) == "seat_taken"
    assert await spare.refusal(m.Claim(-1)) == "no_such_seat"
    assert await anna.refusal(m.AnswerClaim("Bram", True)) == "no_claim"
    await spare.request(m.Claim(1))
    await anna.request(m.AnswerClaim("Bram", False))
    assert (await spare.next(m.Refused)).code == "claim_denied"
    assert not any(update.view.hand for update in spare.all(m.Update))

    await spare.request(m.Claim(1))
    await anna.until(lambda: anna.table.watchers == (m.WatcherInfo(name="Bram", claims=1),))
    await anna.request(m.AnswerClaim("Bram", True))
    await spare.next(m.Seated)
    assert (spare.table.you, spare.update.view.hand) == (1, hand)
    bram.online.set()
    assert (await bram.next(m.Dismissed)).code == "seat_gone"
    await finish([anna, spare, cees])


async def test_a_player_who_returns_ends_the_claim_of_a_namesake(club):
    anna, bram, _ = await club.game()
    bram.cut()
    await anna.until(lambda: presence(anna)[1] == "lost")
    pretender = await club.watch("Bram")
    await pretender.request(m.Claim(1))
    bram.online.set()
    assert (await pretender.next(m.Dismissed)).code == "namesake_back"
    assert await anna.refusal(m.AnswerClaim("Bram", True)) == "no_claim"


async def test_a_bot_stands_in_until_the_player_is_back_and_the_record_says_so(club):
    anna, bram, cees = players = await club.game()
    assert await anna.refusal(m.StandIn(1)) == "not_away"
    bram.cut()
    await anna.until(lambda: presence(anna)[1] == "lost")
    await anna.request(m.StandIn(1))
    while None in anna.update.view.bids:
        await anna.until(lambda: anna.update.view.turn != (1,))
        await step([anna, cees], None in anna.update.view.bids)
    bram.online.set()
    await anna.until(lambda: presence(anna)[1] == "here")
    assert not anna.table.seats[1].stand_in
    record = (await finish(players))[0]
    assert spells(record, 1) == [("Bram", "person"), ("Bram", "bot"), ("Bram", "person")]


async def test_the_next_person_owns_the_table_while_its_owner_is_away(club):
    anna, bram, _ = await club.game()
    anna.cut()
    await bram.until(lambda: bram.table.owner == 1)
    anna.online.set()
    await bram.until(lambda: bram.table.owner == 0)
    await anna.next(LinkBack)
    await anna.request(m.Leave())
    again = await club.sit("Anna", machine="Anna")
    assert again.table.owner == 1


async def test_bots_never_finish_a_game_alone(club):
    anna, bram = await club.game(names=["Anna", "Bram"], bots=2)
    screen = await club.watch("Screen")
    await bram.request(m.Leave())
    await anna.request(m.SetClock(1))
    await anna.request(m.StandIn(3))
    anna.cut()
    await screen.until(lambda: presence(screen)[2] == "lost")
    await screen.catch_up()
    assert [task for task in asyncio.all_tasks() if "Autoplay" in task.get_coro().__qualname__] == []
    anna.online.set()
    await anna.next(LinkBack)
    await finish([anna])


async def test_the_turn_clock_calls_in_a_bot_until_the_player_wakes(club):
    players = await club.game()
    dozer = await on_turn(players)
    seat, before = dozer.table.you, dozer.update
    await players[0].request(m.SetClock(1))
    await dozer.until(lambda: dozer.update.view.bids[seat] is not None)
    await players[0].request(m.SetClock(0))
    assert dozer.table.seats[seat].stand_in
    assert await dozer.refusal(m.Move(before.game, before.ask.id, 0)) == "not_your_turn"
    await dozer.request(m.Wake())
    assert [by for _, by in spells((await finish(players))[0], seat)] == ["person", "bot", "person"]


async def test_a_player_gives_up_the_seat_and_a_latecomer_takes_it_from_the_bot(club):
    anna, bram, cees = players = await club.game()
    await step(players, 3)
    await anna.request(m.Stand())
    await anna.until(lambda: anna.update.view.seat is None)
    assert (anna.table.you, anna.table.owner, anna.table.seats[0].level) == (None, 1, "normal")
    dirk = await club.watch("Dirk")
    await dirk.request(m.Claim(0))
    await bram.request(m.AnswerClaim("Dirk", True))
    record = (await finish([dirk, bram, cees]))[0]
    assert (record.seat, record.record["players"][0], spells(record, 0)[-1]) == (0, "Anna", ("Dirk", "person"))


async def test_a_watcher_comes_back_too_also_to_a_locked_table_and_with_its_booking(club):
    anna, *_ = await club.game()
    dirk = await club.watch("Dirk")
    await dirk.request(m.Sit("Dirk"))
    await anna.request(m.Lock(True))
    await club.restart()
    await dirk.until(lambda: dirk.all(LinkBack) and isinstance(dirk.items[-1], m.Update | m.TableInfo))
    assert dirk.table.watchers == (m.WatcherInfo(name="Dirk", booked=True),)


async def test_waiting_clients_go_on_at_the_same_card_once_the_table_is_resumed(club):
    players = await club.game(Rules(cards=4, rounds=2))
    await step(players, 16)
    before, table = [player.update for player in players], players[0].table.id
    assert resumable_tables(club.options.folder, private=False) == []
    await club.host.stop()
    assert (await players[0].next(LinkLost)).refusal.code == "host_stopped"
    [saved] = resumable_tables(club.options.folder, private=False)
    assert saved == SavedTable(table, "playing", ("Anna", "Bram", "Cees"), 2, saved.date)

    await club.start()
    assert (await players[0].next(LinkLost, 2)).refusal.code == "table_asleep"
    assert await club.host.resume() == [table]
    for player, update in zip(players, before, strict=True):
        await player.until(lambda player=player, update=update: player.update is not update)
        assert (player.update.view, player.update.ask) == (update.view, update.ask)
    await finish(players)


async def test_a_lobby_is_stored_too(club):
    await club.open(Rules(joker="each"), bots=1)
    anna = await club.sit("Anna")
    await club.open()
    assert await club.restart() == [anna.table.id]
    assert await anna.next(m.TableInfo, 2) == anna.all(m.TableInfo)[0]


async def test_a_client_waits_for_its_own_host_tells_another_nothing_and_finds_it_at_a_new_address(club, tmp_path):
    found = asyncio.Event()

    async def relocate(fingerprint):
        return club.dial if found.is_set() and fingerprint == club.host.fingerprint else None

    await club.open()
    anna = await club.connect(relocate=relocate)
    await anna.client.sit("Anna")
    await anna.request(m.Register("Anna", "secret"))
    async with hosting(tmp_path / "other") as other:
        anna.dial, said = other.dial, len(anna.said)
        anna.tap.link.close()
        assert (await anna.next(LinkLost, 2)).refusal.code == "other_host"
        assert len(anna.said) == said
        found.set()
        await anna.next(LinkBack)
    await anna.request(m.AskRanking())


async def test_nobody_hears_of_a_move_until_it_is_on_disk_and_a_failing_disk_loses_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("zv.store.db.database._PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr("zv.store.db.journal.RETRY_SECONDS", 0.01)
    async with hosting(tmp_path) as club:
        players = await club.game()
        mover = await on_turn(players)
        before = mover.update.step
        with closing(sqlite3.connect(database_path(club.options.folder))) as other:
            other.execute("BEGIN IMMEDIATE")
            mover.answer()
            assert [(await player.next(m.Refused)).code for player in players] == ["database_busy"] * 3
            assert await refusal_of(club.connect()) == "database_busy"
            assert [player.update.step for player in players] == [before] * 3
        await catch_up(players)
        assert [player.update.step for player in players] == [before + 1] * 3


async def test_a_second_listening_host_is_refused_its_folder_and_its_port(club, tmp_path):
    assert await refusal_of(Club(tmp_path).start()) == "folder_in_use"
    assert await refusal_of(Club(tmp_path / "other", port=club.host.port).start()) == "port_in_use"
    async with hosting(tmp_path / "other"), hosting(tmp_path, listen=False) as private:
        assert private.host.fingerprint == club.host.fingerprint


async def test_a_private_game_is_kept_stays_private_and_runs_in_one_process_at_a_time(tmp_path):
    folder = tmp_path / "host"
    async with hosting(tmp_path, listen=False) as first:
        [anna] = await first.game(Rules(cards=4, rounds=1, bidding="secret"), names=["Anna"], bots=2)
        table, hand = anna.table.id, anna.update.view.hand
        async with hosting(tmp_path, listen=False) as second:
            assert await second.host.resume() == []
            assert await refusal_of(second.host.resume(table)) == "table_in_use"
        with pytest.raises(Refusal, match="table_in_use"):
            abandon_saved(folder, table)
    assert not (folder / "host.pem").exists()
    async with hosting(tmp_path) as public:
        assert await public.host.resume() == []
        assert await refusal_of(public.host.resume(table)) == "no_saved_table"
    async with hosting(tmp_path, listen=False) as third:
        assert await third.host.resume() == [table]
        assert (await (await third.sit("Without a token")).next(m.Update)).view.hand == hand
    abandon_saved(folder, table)
    assert resumable_tables(folder, private=True) == []


async def test_a_damaged_table_holds_up_no_other(club):
    broken, sound = await club.game(), await club.game(names=("Dirk", "Eva", "Fien"))
    with closing(sqlite3.connect(database_path(club.options.folder))) as db, db:
        db.execute("UPDATE steps SET step = '{' WHERE game = ?", (broken[0].update.game,))
    assert await club.restart() == [sound[0].table.id]
    assert await refusal_of(club.host.resume(broken[0].table.id)) == "table_damaged"


async def test_a_player_who_missed_the_end_and_the_rematch_still_gets_the_record(club):
    anna, bram, cees = await club.game()
    bram.cut()
    await anna.until(lambda: presence(anna)[1] == "lost")
    await anna.request(m.StandIn(1))
    record = (await finish([anna, cees]))[0].record
    await anna.request(m.Rematch())
    bram.online.set()
    assert await bram.next(m.GameRecord) == m.GameRecord(record, 1)
    await bram.until(lambda: bram.update.game != record["id"])
