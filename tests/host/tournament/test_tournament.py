"""Tournaments: the draw, the organiser, coming and going, and a crash."""

import asyncio
import json
from collections import defaultdict

import pytest

from tests.host.harness import SHORT, all_back, catch_up, command, hosting, refusal_of
from zv.game.record import final_state
from zv.game.rules import Rules
from zv.game.table_options import TableOptions
from zv.net import messages as m
from zv.store.games.record_files import load_record
from zv.store.hosting.tables import resumable_tables

NAMES = ["Anna", "Bram", "Cees", "Daan", "Eva", "Fien", "Gijs", "Hanna", "Ivo", "Joke", "Kees"]


def standings_from_records(folder):
    """By name: lead, points, wins and games, for a tournament in which nobody missed a game."""
    figures = defaultdict(lambda: [0, 0, 0, 0])
    for record in map(load_record, folder.iterdir()):
        totals = final_state(record).totals
        for name, total in zip(record.players, totals, strict=True):
            gained = (total - sum(totals) / len(totals), total, total == max(totals), 1)
            figures[name] = [before + more for before, more in zip(figures[name], gained, strict=True)]
    return {name: pytest.approx(four) for name, four in figures.items()}


def figures_of(printed):
    """The same, from what `zv standings --json` prints."""
    return {
        row["name"]: [row[key] for key in ("lead", "points", "wins", "games")] for row in json.loads(printed)["rows"]
    }


async def entered(club, count=6, games=2, rules=SHORT, **options):
    await club.open(rules, tournament=games, **options)
    players = [await club.sit(name, machine=name) for name in NAMES[:count]]
    await catch_up(players)
    return players


async def play_game(players, game):
    for player in players:
        player.play_on()
    for player in players:
        await player.until(
            lambda p=player: p.tournament.game == game and all(table.done for table in p.tournament.tables)
        )
        player.choose = None
    await catch_up(players)


async def test_eleven_players_finish_three_games_through_a_crash(tmp_path, capsys):
    """Anything that enters by itself and plays on can take the place of some of these clients."""
    offer = TableOptions(Rules(cards=4, rounds=2), starts_at=11, tournament=3)
    async with hosting(tmp_path, save=tmp_path / "games") as club:
        club.host.always_offer(offer)
        screen = await club.watch("Screen")
        players = [await club.sit(name, bot=number > 7) for number, name in enumerate(NAMES)]
        for player in players:
            player.play_on()
        await screen.until(lambda: screen.tournament.game == 2 and screen.tournament.tables[0].round == 2)
        await club.crash()
        club.host.always_offer(offer)
        for player in (screen, *players):
            await player.until(lambda player=player: player.tournament.stage == "over")
        assert await command(club.options.folder, "standings", "--json") == 0

    printed = capsys.readouterr().out
    assert figures_of(printed) == standings_from_records(tmp_path / "games")
    assert sorted(len(load_record(file).players) for file in (tmp_path / "games").iterdir()) == [3] * 3 + [4] * 6
    assert [row.name for row in screen.tournament.standings.rows] == list(figures_of(printed))
    assert not screen.all(m.Update) and not any(player.all(m.Refused | m.Dismissed) for player in players)
    assert [table.stage for table in resumable_tables(club.options.folder, private=False)] == ["over"]


async def test_the_organiser_starts_each_game_and_the_last_can_seat_the_leaders_together(club):
    anna, bram, *_ = players = await entered(club, 5, rules=Rules())
    assert anna.tournament.rules == Rules(cards=8, rounds=4)
    assert (await anna.refusal(m.Start()), await bram.refusal(m.Start())) == ("too_few_players", "not_organiser")
    assert await anna.refusal(m.SetRules({"target": 50})) == "tournament_rule"
    for request in (
        m.SetRules({"cards": "random", "rounds": 1}),
        m.SetTournament(2, True),
        *[m.AddBot("easy")] * 3,
        m.Start(),
    ):
        await anna.request(request)
    await catch_up(players)
    assert await anna.refusal(m.Start()) == await anna.refusal(m.Abandon()) == "not_now"
    assert (await bram.refusal(m.Stand()), await bram.refusal(m.TakeBack())) == ("in_tournament", "take_back_off")
    assert len({player.update.view.cards for player in players}) == 1 and anna.table.owner is None

    await play_game(players, 1)
    leaders = {row.name for row in anna.tournament.standings.rows[:4]}
    assert anna.tournament.next_in is None and not bram.may(m.Start)
    await anna.request(*anna.may(m.Start))
    assert set(anna.tournament.tables[0].players) == leaders
    await play_game(players, 2)
    assert (bram.tournament.stage, bram.tournament.standings.games) == ("over", 2)
    assert await refusal_of(club.sit("Late")) == "tournament_closed"


async def test_who_is_done_sees_the_standings_and_what_is_still_played_and_the_organiser_can_end_early(club):
    players = await entered(club, starts_at=6)
    quick = [player for player in players if player.table.id == players[0].table.id]
    slow = next(player for player in players if player not in quick)
    for player in quick:
        player.play_on()
    await quick[0].until(lambda: quick[0].tournament.standings.games)
    assert sorted(table.done for table in quick[0].tournament.tables) == [False, True]
    assert {row.name: row.leads for row in quick[0].tournament.standings.rows}[slow.table.name] == (None,)
    await quick[0].request(m.Say("Hurry up"))
    await quick[0].request(m.EndTournament())
    await catch_up(players)
    assert (slow.table.abandoned, slow.tournament.stage, slow.tournament.standings.games) == (True, "over", 0)
    assert (len(quick[1].all(m.Said)), len(slow.all(m.Said))) == (1, 0)


async def test_a_latecomer_is_let_in_a_bot_finishes_for_someone_and_each_misses_a_game(club):
    anna, bram, *others = await entered(club, starts_at=6)
    late = await club.sit("Late")
    bram.cut()
    await anna.until(lambda: anna.may(m.BotFor) == [m.BotFor("Bram")])
    assert (late.tournament.entered, anna.tournament.waiting) == (False, ("Late",))
    await anna.request(m.AnswerClaim("Late", True))
    await anna.request(m.BotFor("Bram"))
    await play_game([anna, *others], 1)
    await anna.request(m.Start())
    await play_game([anna, late, *others], 2)
    rows = {row.name: row for row in anna.tournament.standings.rows}
    assert (rows["Late"].totals[0], rows["Bram"].totals[1], rows["Bram"].games) == (None, None, 1)
    assert rows["Late"].leads[0] == min(row.leads[0] for row in rows.values() if row.totals[0] is not None)
    bram.online.set()
    await bram.until(lambda: bram.tournament.stage == "over" and bram.all(m.GameRecord))


async def test_a_latecomer_who_still_waits_when_the_last_game_begins_is_told_that_it_is_too_late(club):
    anna, *others = await entered(club, starts_at=6)
    late = await club.sit("Late")
    await play_game([anna, *others], 1)
    assert anna.tournament.waiting == ("Late",)
    await anna.request(m.Start())
    await late.until(lambda: late.all(m.Refused) and not late.tournament.waiting)
    assert [refused.code for refused in late.all(m.Refused)] == ["tournament_closed"]
    await anna.until(lambda: not anna.may(m.AnswerClaim))


async def test_entrants_come_back_by_secret_by_name_and_after_quitting_and_can_change_their_name(club):
    anna, bram, cees, *others = await entered(club, 5, starts_at=6)
    page = await club.sit("Fien", secret="cookie")
    await page.request(m.Rename("Josefien"))
    await cees.request(m.QuickRegister("Cornelis"))
    await page.close()
    bram.cut()
    await club.crash()
    await all_back([anna, cees, *others])

    page, spare = await club.connect(secret="cookie"), await club.connect()
    assert await page.client.find_place()
    assert await refusal_of(spare.client.sit("Bram")) == "seat_may_be_yours"
    await spare.client.ask_for_seat("Bram", anna.tournament.id, 1)
    await anna.request(m.AnswerClaim("Bram", True))
    await others[0].request(m.Leave())
    others[0] = await club.sit("Daan", machine="Daan")
    players = [anna, spare, cees, page, *others]
    await catch_up(players)
    await play_game(players, 1)
    assert {row.name for row in anna.tournament.standings.rows} == {
        "Anna",
        "Bram",
        "Cornelis",
        "Daan",
        "Eva",
        "Josefien",
    }
    assert [row.name for row in (await cees.request(m.AskRanking())).rows] == ["Cornelis"]


async def test_a_removed_entrants_token_gets_no_seat_back_and_a_bot_finishes_the_game(club):
    anna, bram, *others = await entered(club, starts_at=6)
    table, token = bram.table.id, bram.client._seat.token
    await anna.request(m.Remove("Bram"))
    assert (await bram.next(m.Dismissed)).code == "removed"
    assert [await bram.refusal(m.Return(id, token)) for id in (table, anna.tournament.id)] == ["seat_gone"] * 2
    await play_game([anna, *others], 1)


async def test_a_released_app_is_told_to_upgrade(club):
    await club.open(tournament=2)
    old = await club.connect(released=True)
    assert await old.refusal(m.Sit("Old")) == await old.refusal(m.Watch("Old")) == "client_too_old"


async def test_a_tournament_that_all_have_left_makes_way_and_the_operator_can_close_it(club, monkeypatch):
    monkeypatch.setattr("zv.host.rooms.room.IDLE_SECONDS", 0.01)
    club.host.always_offer(TableOptions(SHORT, starts_at=6, bots=5, tournament=2))
    browser, anna = await club.connect(), await club.sit("Anna")
    anna.cut()
    await browser.until(lambda: [table.deserted for table in browser.client.tables] == [True, False])
    assert await command(club.options.folder, "tables", "--close", anna.tournament.id) == 0
    assert not [task for task in asyncio.all_tasks() if "Autoplay" in task.get_coro().__qualname__]
    await club.host.stop()
    assert resumable_tables(club.options.folder, private=False) == []
