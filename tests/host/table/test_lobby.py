"""Getting to a table: seats, names, the owner, watchers, chat, and a host with several tables."""

import pytest

from tests.host.harness import SHORT, catch_up, finish, hosting, refusal_of, step
from zv.game.rules import Rules
from zv.game.table_options import TableOptions
from zv.net import messages as m


def names(player):
    return [seat.name for seat in player.table.seats]


async def test_the_first_person_owns_the_table_and_ownership_passes_on(club):
    await club.open(bots=1)
    await club.sit("Robo", bot=True)
    anna, bram = await club.sit("Anna"), await club.sit("Bram")
    assert bram.table.owner == 2
    for request in (m.Start(), m.AddBot(), m.SetRules({}), m.Lock(True), m.Remove("Anna"), m.SetClock(9), m.Abandon()):
        assert await bram.refusal(request) == "not_owner"
    await anna.request(m.Leave())
    await bram.catch_up()
    assert (names(bram), bram.table.owner) == (["Vink", "Robo", "Bram"], 2)


async def test_the_owner_sets_rules_and_bots_and_starts(club):
    await club.open()
    anna = await club.sit("Anna")
    assert await anna.refusal(m.Start()) == "too_few_players"
    assert await anna.refusal(m.SetRules({"trump": "H"})) == "unknown_rule"
    assert await anna.refusal(m.SetRules({"cards": [4]})) == "bad_rule"
    assert await anna.refusal(m.SetRules({"cards": 18})) == "too_many_cards"
    assert await anna.refusal(m.SetClock(-1)) == "bad_clock"
    await anna.request(m.SetRules({"cards": 17}))
    for level in ("easy", "normal"):
        await anna.request(m.AddBot(level))
    assert await anna.refusal(m.AddBot()) == "too_many_cards"
    assert await refusal_of(club.sit("Bram")) == "too_many_cards"
    assert await anna.refusal(m.Remove("anna")) == "remove_self"
    await anna.request(m.Remove("vink"))
    await club.sit("Bram")
    await anna.request(m.Start())
    assert (await anna.until(lambda: anna.update and anna.update.view.hand and anna.update.view)).cards == 17
    assert await anna.refusal(m.SetRules({})) == "not_now"
    assert await anna.refusal(m.Remove("Kauw")) == "bot_is_needed"


@pytest.mark.parametrize(
    ("name", "code"),
    [("ANNÉ", "name_taken"), ("Anne\u0301", "name_taken"), ("An\u200bné", "name_taken"), (" \x1b[2J", "name_empty"),
     ("x" * 21, "name_too_long")],
)  # fmt: skip
async def test_a_name_must_be_ones_own(club, name, code):
    await club.open()
    await club.sit("Anné")
    assert await refusal_of(club.sit(name)) == code
    assert await refusal_of(club.watch(name)) == code


async def test_a_bot_gives_up_its_name_to_a_person(club):
    await club.open(bots=1)
    assert names(await club.sit("Vink")) == ["Kauw", "Vink"]


async def test_a_full_a_locked_and_a_busy_table_each_say_so(club):
    await club.open(bots=4)
    anna = await club.sit("Anna")
    await anna.request(m.Lock(True))
    assert await refusal_of(club.sit("Bram")) == await refusal_of(club.watch("Bram")) == "table_locked"
    await anna.request(m.Lock(False))
    await club.sit("Bram")
    assert await refusal_of(club.sit("Cees")) == "table_full"
    await anna.request(m.Start())
    assert await refusal_of(club.sit("Cees")) == "game_running"
    cees = await club.watch("Cees")
    assert await refusal_of(cees.client.sit("Cees")) == "table_full"


async def test_one_connection_holds_one_seat(club):
    first, second = await club.open(), await club.open()
    anna = await club.sit("Anna", first)
    assert await anna.refusal(m.Sit("Other", first, "x" * 20)) == "already_seated"
    assert await anna.refusal(m.Sit("Anna", second)) == "already_at_table"
    assert await anna.refusal(m.Sit("Anna", first, "short")) == "bad_message"
    await anna.client.sit("Anna")
    await anna.catch_up()
    assert names(anna) == ["Anna"]


async def test_a_removed_player_is_told_and_a_bot_takes_the_seat(club):
    anna, bram, cees = await club.game()
    await anna.request(m.Remove("Bram"))
    assert (await bram.next(m.Dismissed)).code == "removed"
    assert await refusal_of(club.sit("Bram", machine="Bram")) == "game_running"
    record, _ = await finish([anna, cees])
    assert names(anna) == ["Anna", "Vink", "Cees"]
    assert [(s["name"], s["by"]) for s in record.record["spells"] if s["seat"] == 1] == [
        ("Bram", "person"),
        ("Vink", "bot"),
    ]


async def test_a_watcher_sees_the_game_but_cannot_play_and_takes_a_free_seat_in_a_lobby(club):
    await club.open(starts_at=3)
    dirk, eva = await club.watch("Dirk"), await club.watch("Eva")
    players = [await club.sit("Anna"), await club.sit("Bram"), eva]
    await eva.client.sit("Eva")
    await step(players, 4)
    await dirk.catch_up()
    assert (dirk.table.you, [watcher.name for watcher in dirk.table.watchers]) == (None, ["Dirk"])
    assert (dirk.update.view.hand, dirk.update.ask, len(dirk.update.view.trick)) == ((), None, 1)
    assert await dirk.refusal(m.Move(dirk.update.game, 0, 0)) == "not_seated"
    assert await dirk.refusal(m.Abandon()) == "not_owner"


async def test_there_is_a_limit_to_watchers(club, monkeypatch):
    monkeypatch.setattr("zv.net.limits.WATCHERS", 1)
    await club.open()
    anna, dirk = await club.sit("Anna"), await club.watch("Dirk")
    assert await refusal_of(club.watch("Eva")) == "too_many_watchers"
    dirk.cut()
    await anna.until(lambda: len(anna.all(m.TableInfo)) == 3)
    assert await refusal_of(club.watch("Eva")) is None


async def test_chat_reaches_the_table_as_plain_text(club):
    here, there = await club.open(), await club.open()
    anna, dirk, far = await club.sit("[b]Anna", here), await club.watch("Dirk", here), await club.sit("Far", there)
    await anna.request(m.Say("\x1b[31mhi\u202e\n[/] there"))
    await dirk.request(m.Say(phrase="well_played"))
    assert await anna.refusal(m.Say("x" * 201)) == await anna.refusal(m.Say(phrase="[/]")) == "chat_length"
    await catch_up([anna, dirk, far])
    assert (
        anna.all(m.Said) == dirk.all(m.Said) == [m.Said("[b]Anna", "hi [/] there"), m.Said("Dirk", "", "well_played")]
    )
    assert not far.all(m.Said)
    assert not any(b"\x1b[31m" in data for data in dirk.heard)


async def test_tables_are_listed_opened_and_go_away_when_empty(club):
    browser = await club.connect()
    assert await refusal_of(club.sit("Anna")) == "no_table"
    first = await club.open()
    opener = await club.connect("Anna")
    second = (await opener.request(m.OpenTable({"rounds": 2}))).table
    assert await refusal_of(club.sit("Bram")) == "which_table"
    assert await refusal_of(club.sit("Bram", "nope")) == "no_table"
    await opener.client.sit("Anna", second.upper())
    await browser.until(lambda: [table.players for table in browser.client.tables] == [(), ("Anna",)])
    assert browser.client.tables[1].rules == Rules(rounds=2)

    again = await club.sit("Anna", machine="Anna")
    assert again.table.id == second
    await again.request(m.Leave())
    await browser.until(lambda: [table.id for table in browser.client.tables] == [first])


async def test_a_client_cannot_fill_the_host_with_empty_tables(club):
    opener, browser = await club.connect(), await club.connect()
    for _ in range(3):
        await opener.request(m.OpenTable({}))
    assert len(club.host.summaries()) == 1
    await browser.until(lambda: browser.client.tables)
    await opener.close()
    await browser.until(lambda: not browser.client.tables)


async def test_a_finished_table_whose_players_are_gone_goes_away(club, monkeypatch):
    monkeypatch.setattr("zv.host.rooms.room.IDLE_SECONDS", 0.01)
    players = await club.game()
    await finish(players)
    browser = await club.connect()
    assert browser.client.tables
    for player in players:
        player.cut()
    await browser.until(lambda: not browser.client.tables)
    players[0].online.set()
    assert (await players[0].next(m.Dismissed)).code == "table_closed"


async def test_a_big_screen_keeps_its_table_for_the_next_players(club):
    players = await club.game()
    screen = await club.watch("Screen")
    await finish(players)
    for player in players:
        await player.request(m.Leave())
    dirk = await club.sit("Dirk")
    await catch_up([dirk, screen])
    assert (screen.table.stage, names(screen), dirk.table.owner) == ("lobby", ["Dirk"], 0)


async def test_a_host_that_always_offers_a_table_does_so_after_a_game_and_beside_one_put_aside(club):
    club.host.always_offer(TableOptions(SHORT, starts_at=3))
    bots = [await club.sit(name, bot=True) for name in ("A", "B", "C")]
    await finish(bots)
    assert bots[0].table.owner is None
    for bot in bots:
        await bot.request(m.Leave())

    people = [await club.sit(name, machine=name) for name in ("Anna", "Bram", "Cees")]
    for person in people:
        await person.request(m.Leave())
    dirk, anna = await club.sit("Dirk"), await club.sit("Anna", machine="Anna")
    assert (dirk.table.stage, anna.table.stage) == ("lobby", "playing")
    assert len({bots[0].table.id, dirk.table.id, anna.table.id}) == 3


async def test_a_closed_host_shows_nothing_until_it_hears_its_word(tmp_path):
    async with hosting(tmp_path, password="sésame") as club:
        table = await club.open()
        anna = await club.connect()
        assert (anna.client.welcome.closed, anna.client.tables, anna.client.known) == (True, (), False)
        for request in (m.Sit("Anna"), m.Watch("Anna"), m.OpenTable({}), m.Register("Anna", "secret"), m.AskRanking()):
            assert await anna.refusal(request) == "host_closed"
        assert await refusal_of(anna.client.enter("sesame")) == "wrong_password"
        assert not any(table.encode() in data for data in anna.heard)
        await anna.client.enter(" se\u0301same ")
        await anna.client.sit("Anna")
        assert anna.client.known

        await club.restart()
        await anna.until(lambda: len(anna.all(m.TableInfo)) == 2)

        stranger = await club.connect()
        guesses = [await refusal_of(stranger.client.enter(word)) for word in ("a", "b", "c", "sésame")]
        assert guesses == ["wrong_password"] * 3 + ["guess_later"]
