"""Whoever comes can play, and whoever had a seat can get it back."""

import asyncio

import pytest

from tests.host.harness import SHORT, catch_up, command, finish, hosting, on_turn, refusal_of, step
from zv.game.refusal import Refusal
from zv.game.rules import Rules, write_rules
from zv.game.table_options import TableOptions
from zv.net import limits
from zv.net import messages as m
from zv.net.client import LinkBack, LinkLost
from zv.store.hosting.tables import resumable_tables


async def deserted_game(club):
    """Everyone loses their link, and a headless host resumes."""
    players = await club.game()
    for player in players:
        player.cut()
    await club.restart()
    club.host.always_offer(TableOptions(SHORT, starts_at=3))
    return players


async def away(player, witness):
    seat = player.table.you
    player.cut()
    await witness.until(lambda: witness.table.seats[seat].presence == "lost")


async def take_over(club, owner, name, seat):
    watcher = await club.watch(name)
    await watcher.request(m.Claim(seat))
    await owner.request(m.AnswerClaim(name, True))
    await watcher.next(m.Seated)
    return watcher


async def test_a_newcomer_gets_a_lobby_beside_a_deserted_game_which_waits_for_its_own(club):
    anna, *_ = await deserted_game(club)
    dirk, bot = await club.sit("Dirk"), await club.sit("Robo", bot=True)
    assert (dirk.table.stage, bot.table.id) == ("lobby", dirk.table.id)
    assert [table.id for table in club.host.summaries() if table.deserted] == [anna.table.id]

    by_token = await club.connect()
    seated = await by_token.request(m.Sit("Whoever", token=anna.client._seat.token))
    assert (seated.table, seated.name) == (anna.table.id, "Anna")

    bram = await club.connect()
    with pytest.raises(Refusal, match="seat_may_be_yours") as offer:
        await bram.client.sit("bram")
    await bram.client.ask_for_seat("bram", offer.value.details["table"], offer.value.details["seat"])
    await by_token.request(m.AnswerClaim("Bram", True))
    assert (await bram.next(m.Seated)).name == "Bram"


async def test_a_released_app_with_a_matching_name_is_led_to_the_game_that_it_can_claim_a_seat_in(club):
    anna, *_ = await deserted_game(club)
    again = await club.connect(released=True)
    assert await again.refusal(m.Sit("Anna")) == "game_running"
    await again.request(m.Watch("Anna"))
    assert (await again.next(m.TableInfo)).id == anna.table.id


async def test_the_spare_lobby_goes_when_the_players_are_back_first(club):
    anna, *_ = await deserted_game(club)
    assert len(club.host.summaries()) == 2
    anna.online.set()
    await anna.next(LinkBack)
    assert (await club.watch("Screen")).table.id == anna.table.id


async def test_a_locked_lobby_whose_owner_is_gone_keeps_nobody_out(club):
    club.host.always_offer(TableOptions(SHORT))
    anna, screen = await club.sit("Anna"), await club.watch("Screen")
    await anna.request(m.Lock(True))
    await away(anna, screen)
    assert (await club.sit("Bram")).table.id != anna.table.id


async def test_deserted_games_use_up_no_limit_and_the_operator_closes_them(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(limits, "DESERTED_TABLES", 3, raising=False)
    async with hosting(tmp_path, max_connections=2) as club:
        club.host.always_offer(TableOptions(SHORT, starts_at=3, bots=2))
        ids, player = [], await club.connect()
        for number in range(4):
            ids.append((await player.request(m.Sit(f"Guest {number}"))).table)
            await player.request(m.Leave())
        assert [table.id for table in club.host.summaries() if table.deserted] == ids[1:]

        assert await command(club.options.folder, "tables") == 0
        assert f"{ids[1]}   " in (listed := capsys.readouterr().out) and "Guest 1" in listed
        assert await command(club.options.folder, "tables", "--close", ids[1].upper()) == 0
        assert ids[1] not in [table.id for table in club.host.summaries()]
    assert await command(club.options.folder, "tables", "--close", ids[2]) == 0
    assert await command(club.options.folder, "tables", "--close", ids[2]) == 1
    assert [table.id for table in resumable_tables(club.options.folder, private=False)] == ids[3:]


async def test_the_hosts_own_user_answers_a_claim_that_no_owner_can(club):
    [anna] = await club.game(names=["Anna"], bots=2)
    operator, screen = await club.connect(dial=club.host.dial), await club.watch("Screen")
    await away(anna, screen)
    spare = await club.watch("Anna")
    await spare.request(m.Claim(2))
    [claim] = await operator.until(lambda: operator.all(m.HostStatus)[-1].claims)
    assert await spare.refusal(m.AnswerClaim("Anna", True, claim.table)) == "not_operator"
    await operator.request(m.AnswerClaim(claim.name, True, claim.table))
    await finish([spare])
    assert not operator.all(m.HostStatus)[-1].claims and not spare.all(m.HostStatus)


async def test_zv_tables_grants_a_claim_on_an_absent_guests_seat_and_no_other(club, capsys):
    [anna] = await club.game(names=["Anna"], bots=2)
    dirk, grant = await club.watch("Dirk"), (club.options.folder, "tables", "--grant", anna.table.id)
    await away(anna, dirk)
    await dirk.request(m.Claim(0))
    assert [await command(*grant, name) for name in ("Dirk", "Anna")] == [1, 1]
    assert "not that of a guest" in capsys.readouterr().err
    spare = await club.watch("Anna")
    await spare.request(m.Claim(2))
    assert await command(*grant, "anna") == 0
    await finish([spare])


@pytest.mark.parametrize("started", [False, True])
async def test_a_player_whose_link_died_silently_is_offered_her_seat_at_once(club, monkeypatch, started):
    await club.open(starts_at=3, bots=started)
    anna, bram = await club.sit("Anna"), await club.sit("Bram")
    assert await refusal_of(club.watch("Anna")) == "name_taken"
    monkeypatch.setattr(limits, "QUIET_SECONDS", 0.2, raising=False)
    anna.go_silent()
    assert await refusal_of(club.sit("Anna")) == "seat_may_be_yours"
    await bram.request(m.Lock(True))
    assert (await take_over(club, bram, "Anna", anna.table.you)).table.you == anna.table.you


async def test_an_account_gets_its_seat_back_from_whoever_it_was_given_to(club):
    anna, bram, cees = await club.game()
    await anna.request(m.Register("Anna", "secret"))
    await away(anna, bram)
    wim = await take_over(club, bram, "Wim", 0)
    await club.restart()
    await wim.next(LinkBack)
    anna.online.set()
    await anna.next(LinkBack)
    await anna.catch_up()
    assert (anna.table.you, anna.table.seats[0].name, anna.all(m.Dismissed)) == (0, "Anna", [])
    assert (await wim.next(m.Refused)).code == "seat_returned"
    assert (wim.table.you, wim.update.view.hand) == (None, ())
    await finish([anna, bram, cees])


@pytest.mark.parametrize("from_elsewhere", [False, True])
async def test_a_guest_is_told_who_has_their_seat_and_may_ask_for_it(club, from_elsewhere):
    anna, bram, cees = await club.game()
    await away(cees, anna)
    await take_over(club, anna, "Wim", 2)
    if from_elsewhere:
        cees = await club.connect()
        assert await refusal_of(cees.client.sit("Cees")) == "seat_given"
        await cees.client.watch("Cees")
    else:
        cees.online.set()
        refused = await cees.next(m.Refused)
        assert (refused.code, refused.details["name"]) == ("seat_given", "Wim")
    await cees.catch_up()
    assert cees.may(m.Claim) == [m.Claim(2)]
    await cees.request(m.Claim(2))
    await anna.request(m.AnswerClaim("Cees", True))
    assert (await finish([anna, bram, cees]))[2].seat == 2


async def test_who_has_seen_one_hand_gets_no_other_in_that_round(tmp_path):
    async with hosting(tmp_path, pace=5) as club:  # or else the bots may finish the round before her claim
        [anna] = await club.game(Rules(cards=4, rounds=2), names=["Anna"], bots=2)
        await club.host.services.journal.settled()
        screen = await club.watch("Screen")
        await anna.request(m.Stand())
        assert [await anna.refusal(m.Claim(seat)) for seat in (0, 1)] == ["seen_a_hand"] * 2
        await anna.request(m.Leave())
        await anna.client.watch("Someone else")
        assert await anna.refusal(m.Claim(0)) == "seen_a_hand"
        assert all(update.view.seat in (2, None) for update in anna.all(m.Update))
        assert screen.table.stage == "playing"


async def test_a_second_screen_of_an_account_gets_no_second_hand(club):
    anna, _ = await club.game(names=["Anna", "Bram"], bots=1)
    await anna.request(m.Register("Anna", "secret"))
    screen = await club.connect()
    await screen.request(m.SignIn("Anna", "secret"))
    await screen.client.watch("Screen")
    assert await screen.refusal(m.Claim(0)) == "seen_a_hand"


async def test_rejoining_does_not_wind_the_turn_clock(club):
    players = await club.game()
    slow = await on_turn(players)
    await players[0].request(m.SetClock(20))
    await slow.catch_up()
    first, began = slow.rights, asyncio.get_running_loop().time()
    slow.tap.link.close()
    await slow.next(LinkBack)
    away_for = asyncio.get_running_loop().time() - began
    await slow.catch_up()
    assert first.timed == slow.rights.timed == (slow.table.you,)
    assert first.seconds - away_for - 1 < slow.rights.seconds < first.seconds - 0.005
    await step(players)
    assert slow.rights.seconds > 19.9 and slow.rights.timed != first.timed


async def test_looking_at_other_tables_costs_nothing(club):
    here = await club.open()
    anna = await club.sit("Anna")
    anna.client.follow_tables()
    there = await club.open()
    await anna.until(lambda: [table.id for table in anna.client.tables] == [here, there])
    assert (anna.table.id, anna.table.owner) == (here, 0)


@pytest.mark.parametrize(("asked", "rounds"), [({}, 2), (write_rules(Rules()), 2), ({"rounds": 5}, 5)])
async def test_a_table_that_a_joiner_opens_has_the_hosts_rules(club, asked, rounds):
    club.host.always_offer(TableOptions(Rules(rounds=2)))
    opened = await (await club.connect()).request(m.OpenTable(asked))
    assert (await club.sit("Gijs", opened.table)).table.rules.rounds == rounds


async def test_a_rematch_can_keep_the_bot_that_finished_for_someone(club):
    *stayers, dirk = await club.game(names=["Anna", "Bram", "Cees", "Dirk"])
    await dirk.request(m.Leave())
    await stayers[0].request(m.StandIn(3))
    await finish(stayers)
    assert stayers[0].may(m.Rematch) == [m.Rematch(), m.Rematch(lobby=True), m.Rematch(keep_bots=True)]
    await stayers[0].request(m.Rematch(keep_bots=True))
    await finish(stayers, games=2)
    assert [seat.level for seat in stayers[0].table.seats] == [None, None, None, "normal"]


async def test_a_name_cannot_pass_for_another_through_look_alike_letters(club):
    await club.open()
    await (await club.connect()).request(m.Register("Anna", "secret"))
    await club.sit("Bram")
    other = await club.connect()
    for request in (m.Register("\u0410nna", "secret"), m.Sit("\u0391nna"), m.Sit("\u0412r\u0430m")):
        assert await other.refusal(request) == "name_taken"
    assert (await other.request(m.Register("\u0410\u043d\u043d\u0430", "secret"))).name == "Анна"
    await other.request(m.Register("\u0421ees", "secret"))
    assert await other.refusal(m.Register("Cees", "secret")) == "name_taken"


async def test_the_recent_chat_comes_again_but_not_to_a_released_app(club):
    await club.open()
    anna, bram = await club.sit("Anna"), await club.sit("Bram", released=True)
    for number in range(25):
        await anna.request(m.Say(str(number)))
    await bram.catch_up()
    for player in (anna, bram):
        player.tap.link.close()
        await player.next(LinkBack)
    await catch_up([anna, bram])
    assert anna.all(m.Said)[25:] == [m.Said("Anna", str(number), earlier=True) for number in range(5, 25)]
    assert len(bram.all(m.Said)) == 25


@pytest.mark.parametrize("finished", [False, True])
async def test_when_the_host_stops_on_purpose_its_guests_hear_only_that(club, finished):
    await club.open(starts_at=3, bots=1)
    hanna, anna = await club.sit("Hanna", dial=club.host.dial), await club.sit("Anna")
    await (finish([hanna, anna]) if finished else on_turn_again([hanna, anna]))
    heard = len(anna.items)
    await club.host.stop()
    await hanna.close()
    assert (await anna.next(LinkLost)).refusal.code == "host_stopped"
    assert anna.items[heard:-1] == []


async def on_turn_again(players):
    while not any(player.update and player.update.ask for player in players):
        await catch_up(players)
    await catch_up(players)


async def test_the_hosts_own_user_learns_when_another_machine_has_got_through(club):
    operator = await club.connect(dial=club.host.dial)
    await club.connect()
    await operator.catch_up()
    assert operator.all(m.HostStatus) == [m.HostStatus()]
    await club.connect(dial=club.host.dial_for("192.168.1.30"))
    assert (await operator.next(m.HostStatus, 2)).reached
