"""A table's evening, and what a finished game does for the ranking and for a player's own list of games."""

import json

import openpyxl
import pytest

from tests.host.harness import SHORT, all_back, catch_up, command, finish, step
from zv.game.record import final_state
from zv.game.record_json import record_from_dict
from zv.game.rules import Rules
from zv.net import messages as m


def leads(records, renamed=()):
    """Worked out from the records alone."""
    found = {}
    for record in (record_from_dict(message.record) for message in records):
        totals = final_state(record).totals
        for name, total in zip(record.players, totals, strict=True):
            name = dict(renamed).get(name, name)
            found[name] = found.get(name, 0) + total - sum(totals) / len(totals)
    return pytest.approx(found)


def told(player):
    return {row.name: row.lead for row in player.all(m.EveningInfo)[-1].standings.rows}


async def test_an_evening_outlasts_a_crash_a_late_arrival_a_new_name_and_a_break(club, capsys, tmp_path):
    anna, bram, _ = players = await club.game()
    records = (await finish(players))[:1]
    await club.crash()
    await all_back(players)
    await anna.request(m.Rematch(lobby=True))
    await bram.request(m.Rename("Bas"))
    players.append(await club.sit("=Dirk"))
    assert (await players[-1].next(m.EveningInfo)).standings.games == 1
    await anna.request(m.Start())
    records += (await finish(players, games=2))[:1]
    assert told(anna) == leads(records, [("Bram", "Bas")])

    await club.host.stop()
    await club.start()
    players = await club.game(names=("=Dirk", "Eva", "anna"))
    records += (await finish(players))[:1]
    assert told(players[1]) == leads(records, [("Bram", "Bas"), ("anna", "Anna")])

    assert await command(club.options.folder, "standings", "--json") == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["games"], {row["name"]: row["lead"] for row in printed["rows"]}) == (3, told(players[1]))
    assert list(printed["rows"][0]) == ["rank", "name", "lead", "points", "wins", "games"]
    assert await command(club.options.folder, "standings", "--xlsx", tmp_path / "stand.xlsx") == 0
    cells = {row[1].value: row for row in openpyxl.load_workbook(tmp_path / "stand.xlsx").active.iter_rows()}
    assert (cells["=Dirk"][1].data_type, cells["=Dirk"][6].value, cells["Eva"][5].value) == ("s", None, 1)

    await players[0].request(m.NewEvening())
    await players[0].request(m.Rematch())
    assert told_after(await finish(players, games=2), players[1])


def told_after(records, player):
    return told(player) == leads(records[:1])


async def test_other_people_begin_an_evening_of_their_own(club):
    await finish(await club.game())
    await club.restart()
    players = await club.game(names=("Anna", "Dirk", "Eva"))
    assert told_after(await finish(players), players[0])


async def test_a_new_account_keeps_the_game_just_finished_and_an_old_one_does_not(club):
    await (await club.connect()).request(m.Register("Bramble", "secret"))
    anna, bram, cees = players = await club.game()
    await cees.request(m.Register("Cees", "secret"))
    assert [seat.counts for seat in cees.table.seats] == [False, False, True]
    game = (await finish(players))[0].record["id"]
    assert [change.seat for change in (await anna.next(m.RatingChanges)).changes] == [2]

    await bram.request(m.SignIn("Bramble", "secret"))
    await anna.request(m.QuickRegister("Anna"))
    changes = (await anna.next(m.RatingChanges, 2)).changes
    ranking = await anna.request(m.AskRanking("rating"))
    assert {row.name: row.value for row in ranking.rows} == pytest.approx(
        {"Anna": changes[0].after, "Cees": changes[1].after}
    )
    assert all(row.figures.rating == row.value for row in ranking.rows) and all(one.provisional for one in changes)

    page = (await anna.request(m.AskProfile("cees"))).page
    assert (page.ratings, page.provisional) == ((changes[1].after,), True)
    assert (page.name, page.versus.ahead + page.versus.level + page.versus.behind) == ("Cees", 1)
    assert (await anna.request(m.AskRecord(page.games[0].id))).record["id"] == game
    assert await (await club.connect()).refusal(m.AskProfile("Cees")) == "sign_in_first"


async def test_a_ranking_names_its_seasons(club):
    anna = await club.connect()
    await anna.request(m.Register("Anna", "secret"))
    assert await command(club.options.folder, "ranking", "--new-season", "Winter") == 0
    assert (await anna.request(m.AskRanking(season="Winter"))).seasons[-1] == "Winter"


async def test_a_guest_gets_their_own_past_games_and_nobody_elses(club):
    await club.open(Rules(cards=4, rounds=2), starts_at=3)
    anna, bram, cees = players = [await club.sit(name, secret=name * 8) for name in ("Anna", "Bram", "Cees")]
    await step(players, 13)
    await cees.request(m.Stand())
    record = (await finish([anna, bram]))[1]
    await club.restart()

    again = await club.connect(secret="Bram" * 8)
    [game] = (await again.request(m.AskGames())).games
    assert (game.seat, game.totals, game.place == 1) == (1, bram.update.view.totals, 1 in bram.update.view.winners)
    reply = await again.request(m.AskRecord(game.id))
    assert (reply.record, reply.seat) == (record.record, 1)
    assert len((await (await club.connect(secret="Cees" * 8)).request(m.AskGames())).games) == 1
    stranger = await club.connect()
    assert (await stranger.request(m.AskGames())).games == ()
    assert await stranger.refusal(m.AskRecord(game.id)) == "sign_in_first"


async def test_a_new_name_keeps_the_seat_and_is_the_same_player_in_the_record(club):
    await (await club.connect()).request(m.Register("Eva", "secret"))
    anna, bram, _ = players = await club.game(SHORT)
    await step(players, 3)
    assert [await bram.refusal(m.Rename(name)) for name in ("anna", "Eva", " ")] == [
        "name_taken",
        "name_reserved",
        "name_empty",
    ]
    await bram.request(m.Rename("Bas"))
    await club.crash()
    await all_back(players)
    await bram.close()
    players[1] = await club.sit("Bas", machine="Bram")
    await catch_up(players)
    record = (await finish(players))[0].record
    assert [spell["name"] for spell in record["spells"]] == record["players"] == ["Anna", "Bas", "Cees"]
    assert anna.table.seats[1].name == "Bas"
