"""All that the second release, commit 3217ba5, stored must open in every later one.

`v2/host` is the folder of a closed host, `v2/anna` that of one player, and `v2/guests` has the keyring that the other
players shared. `v2/given_out.json` has what that host gave to people and their phones, and the time at which it did.
"""

import asyncio
import json
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from tests.controller import person
from tests.host.harness import catch_up, command, finish, hosting, refusal_of
from tests.web.conftest import quick  # noqa: F401 (a fixture)
from tests.web.serving import serving
from tests.web.socket_page import SocketPage
from zv.controller.display.figures import ScoreSheet
from zv.controller.entry.start import StartMenu
from zv.game.record import final_state
from zv.game.record_json import record_from_dict, write_record
from zv.game.rules import Rules
from zv.net import messages as m
from zv.store.games.record_files import load_record
from zv.store.profile.keyring import Keyring
from zv.store.profile.training import DailyResult, Training
from zv.store.ranking.results import is_up_to_date

V2 = Path(__file__).parent / "v2"
GIVEN = json.loads((V2 / "given_out.json").read_bytes())
WORD, TABLE, TOURNAMENT, SOLO = "sesame", "9gepj", "5q9bq", "xtpmc"
FIENS_BROWSER = "a8c813bd8d52b134e73e4e12651ec702"
HOUSE_RULES = Rules(joker="each", cards=4, rounds=2)
MINUTE, HOUR, YEAR = 60, 3600, 365 * 86400

FIRST_GAME = "Fien 10, Vink 7, Anna 4, Bram -1, Cees -1"
SECOND_GAME = "Anna 10, Fien 10, Cees 4, Vink 0, Bram 0"
RANKINGS = {
    "wins": {"Anna": 3, "Fien": 2, "Oma": 1, "Bram": 0, "Zoë": 0},
    "best": {"Anna": 30, "Oma": 26, "Fien": 19, "Bram": 18, "Zoë": 5},
    "average": {"Anna": 6, "Fien": 35 / 6, "Zoë": 2.5, "Bram": -0.25, "Oma": None},
    "exact-rate": {"Anna": 5 / 6, "Fien": 5 / 6, "Bram": None, "Zoë": None, "Oma": None},
    "rating": {"Anna": 18.450077, "Fien": 17.787914, "Oma": 2.470123, "Zoë": -1.677503, "Bram": -6.183401},
    "rating --season Autumn": {"Fien": 13.933040, "Anna": 3.391482, "Bram": -4.514687},
    "rating --season Winter": {"Anna": 16.059040, "Fien": 11.649999, "Zoë": -2.115737, "Bram": -4.514687},
}


@pytest.fixture(autouse=True)
def samples(tmp_path):
    shutil.copytree(V2, tmp_path, dirs_exist_ok=True)


@pytest.fixture(autouse=True)
def later(monkeypatch):
    """Sets the clock to so many seconds after the samples were made. Unless a test says otherwise, it is ten years."""
    running = time.time

    def set_clock(seconds):
        ahead = GIVEN["time"] + seconds - running()
        monkeypatch.setattr("time.time", lambda: running() + ahead)

    set_clock(10 * YEAR)
    return set_clock


@pytest.fixture
def zv(tmp_path, capsys):
    """Runs a command on the machine of this name, and gives what it prints."""

    async def run(machine, *arguments):
        assert await command(tmp_path / machine, *arguments) == 0
        printed = capsys.readouterr().out
        return json.loads(printed) if "--json" in arguments else [" ".join(x.split()) for x in printed.splitlines()]

    return run


@pytest.fixture
async def club(tmp_path):
    async with serving(tmp_path, password=WORD) as club:
        assert await club.host.resume() == [TABLE, TOURNAMENT]
        yield club


@pytest.fixture
async def phone(club):
    """Opens the link that the host gave out then, in the browser of this player."""
    pages = []

    async def open_page(name):
        link = f"{club.link.partition('?')[0]}?{GIVEN['key']}"
        pages.append(page := await SocketPage(GIVEN["cookies"][name]).open(link))
        await page.until(lambda: page.state["where"] == "game")
        return page

    yield open_page
    for page in pages:
        await page.close()


@pytest.fixture
async def anna(tmp_path):
    """Anna's app, at its start menu."""
    home = tmp_path / "anna"
    async with person.serving(lambda user: user.open(StartMenu(user, person.starter(home), search=False)), home) as app:
        yield app


async def enter(club, machine=None):
    player = await club.connect(machine)
    await player.client.enter(WORD)
    return player


async def come_back(club, name, machine="guests"):
    player = await enter(club, machine)
    await player.client.sit(name)
    await player.catch_up()
    return player


async def look_at(page, action, text):
    await page.go("menu", "more")
    await page.tap(action)
    await page.see(text)


def rows_of(app):
    return [[" ".join(cell.text.split()) for cell in row.cells] for row in app.grid().rows]


def figures_of(standings):
    return [(row.name, round(row.lead, 2), row.wins, row.totals) for row in standings.rows]


# What the commands find


async def test_the_accounts_are_of_every_kind_and_a_deleted_one_stays_gone(zv):
    assert (await zv("host", "accounts"))[1:] == [
        "Anna 2026-12-25",
        "Bram 2026-12-25",
        "Fien 2026-12-25 no password",
        "Oma 2026-12-25 locked",
        "Zoë 2026-12-25 locked",
    ]


@pytest.mark.parametrize("recount", [(), ("--recount",)], ids=["as stored", "recounted"])
async def test_the_rankings_hold_played_and_paper_games_and_each_season(zv, recount):
    for kind, values in RANKINGS.items():
        rows = (await zv("host", "ranking", "--json", *recount, "--type", *kind.split()))["rows"]
        assert [row["name"] for row in rows] == list(values), kind
        assert {row["name"]: row["value"] for row in rows} == pytest.approx(values, abs=1e-5), kind
    rows = (await zv("host", "ranking", "--json"))["rows"]
    assert [(row["games"], row["rounds"]) for row in rows] == [(5, 6), (4, 6), (2, 0), (3, 4), (1, 2)]


async def test_games_that_were_counted_out_of_order_are_rated_by_their_dates(zv, tmp_path):
    async def ratings(*options):
        rows = (await zv("host", "ranking", "--json", "--type", "rating", *options))["rows"]
        return {row["name"]: row["value"] for row in rows}

    with closing(sqlite3.connect(tmp_path / "host" / "zv.sqlite")) as db, db:
        db.execute("UPDATE games SET played = played + 40 * 86400 WHERE number = 2")
    before_upgrade = await ratings()
    assert before_upgrade != pytest.approx(RANKINGS["rating"], abs=1e-3)
    async with hosting(tmp_path) as club:
        caught_up = asyncio.Event()
        club.host.services.rater.catch_up(caught_up.set)
        await caught_up.wait()
        assert club.host.services.read(is_up_to_date)
    assert await ratings() == await ratings("--recount") == before_upgrade


async def test_the_stored_tables_and_the_latest_standings_are_listed(zv):
    assert (await zv("host", "tables"))[1:] == [
        f"{TOURNAMENT} 2026-12-25 16:07 game 2 of 3 stored Vink, Kauw, Hanna, Ivo, Joke, Gijs",
        f"{TABLE} 2026-12-25 16:07 round 2 stored Vink, Bram, Wim, Anna, Fien",
    ]
    assert (await zv("anna", "tables"))[1:] == [f"{SOLO} 2026-12-25 16:06 round 2 stored, zv play Vink, Kauw, Anna"]
    rows = (await zv("host", "standings", "--json"))["rows"]
    points = [("Gijs", 7), ("Vink", 7), ("Kauw", 6), ("Joke", 4), ("Hanna", 3), ("Ivo", 0)]
    assert [(row["name"], row["points"]) for row in rows] == points


async def test_the_record_opens_whole(zv):
    score = await zv("host", "score", V2 / "game.json", "--json")
    assert [done["scores"] for done in score["rounds"]] == [[0, 0, 2, 5, 5], [0, 0, 2, 5, 5]]
    assert (score["totals"], score["winners"]) == ([0, 0, 4, 10, 10], [3, 4])
    written = json.loads(write_record(load_record(V2 / "game.json")))
    assert written.items() >= json.loads((V2 / "game.json").read_bytes()).items()


async def test_the_record_and_the_pads_sheet_are_imported_where_they_are_new_and_known_where_they_are_not(zv):
    files = V2 / "game.json", *V2.glob("*.csv")
    assert await zv("anna", "import", *files) == ["History: 0 added, 2 there already."]
    assert (await zv("host", "import", "--ranked", *files))[1] == "Ranking: 0 counted, 2 there already."
    await zv("new", "import", "--ranked", *files)
    rows = (await zv("new", "ranking", "--type", "best", "--json"))["rows"]
    assert {row["name"]: row["value"] for row in rows} == {"Anna": 22, "Fien": 15, "Zoë": 5, "Cees": 4, "Bram": 0}


async def test_the_folders_are_backups_that_can_be_restored(zv, tmp_path):
    await zv("new host", "restore", tmp_path / "host")
    await zv("new anna", "restore", tmp_path / "anna")
    rows = (await zv("new host", "ranking", "--json"))["rows"]
    assert {row["name"]: row["value"] for row in rows} == RANKINGS["wins"]
    assert (tmp_path / "new host" / "host.pem").read_bytes() == (V2 / "host" / "host.pem").read_bytes()
    assert Training(tmp_path / "new anna").solved() == 1


# What the host's players find


async def test_the_host_is_the_one_that_the_keyring_knows_and_a_login_and_a_password_still_work(club):
    anna, stranger = await enter(club, "anna"), await enter(club)
    assert (anna.client.fingerprint, anna.client.account) == (GIVEN["fingerprint"], "Anna")
    assert (await club.connect("guests")).client.known
    assert (await stranger.request(m.SignIn("Bram", "bram's secret"))).name == "Bram"
    assert (await stranger.request(m.AskRanking())).seasons == ("Autumn", "Winter")


async def test_a_profile_and_the_games_at_the_host_can_be_looked_back_at(club):
    anna = await enter(club, "anna")
    page = (await anna.request(m.AskProfile("Bram"))).page
    assert (page.form, page.versus.behind) == ((3, 4, 4), 3)
    assert [(game.totals, round(game.rating_change, 2), game.has_record) for game in page.games] == [
        ((0, 0, 4, 10, 10), -0.51, True),
        ((7, -1, -1, 4, 10), -2.04, True),
        ((21, 18, 26), -3.64, False),
    ]
    guest, token = await enter(club), Keyring(club.folder / "guests").seat(GIVEN["fingerprint"], TABLE, "Cees")
    games = (await guest.request(m.AskGames(token))).games
    assert [(game.seat, game.place) for game in games] == [(2, 3), (2, 4)]
    record = record_from_dict((await guest.request(m.AskRecord(games[1].id, token))).record)
    assert final_state(record).totals == (7, -1, -1, 4, 10)


async def test_the_game_goes_on_in_mid_trick_and_adds_to_its_evening_and_to_the_ranking(club, phone, zv):
    players = [await come_back(club, "Anna", "anna"), await come_back(club, "Bram"), await come_back(club, "Wim")]
    anna, fien = players[0], await phone("Fien")
    table, view = anna.table, anna.update.view
    assert [one.update.view.hand for one in players] == [("5D", "8C", "QD"), ("3H", "4H"), ("2H", "8S", "JH")]
    assert fien.hand == ["KS", "JOKER"]
    assert (view.trick, view.bids, view.totals) == (("9S", "KD", "QS"), (0, -4, -2, 0, 0), (-1, -1, -1, -1, 5))
    assert table.rules == Rules(cards=4, rounds=2, curse_points=-1)
    assert (table.games, table.locked, table.clock, table.take_back) == (2, True, 600, False)
    assert [(seat.name, seat.level, seat.account, seat.hints, seat.wins) for seat in table.seats] == [
        ("Vink", "easy", False, False, 0),
        ("Bram", None, True, True, 0),
        ("Wim", None, False, False, 0),
        ("Anna", None, True, False, 1),
        ("Fien", None, True, False, 2),
    ]
    assert figures_of(anna.all(m.EveningInfo)[-1].standings) == [
        ("Fien", 11.4, 2, (10, 10)),
        ("Anna", 5.4, 1, (4, 10)),
        ("Vink", -1.6, 0, (7, 0)),
        ("Cees", -5.6, 0, (-1, 4)),
        ("Bram", -9.6, 0, (-1, 0)),
    ]

    records, _ = await asyncio.gather(finish(players, 3), fien.play_until(lambda: fien.state["where"] == "final"))
    record = record_from_dict(records[0].record)
    assert final_state(record).winners and [spell.name for spell in record.occupancies if spell.seat == 2] == [
        "Cees",
        "Wim",
    ]
    assert anna.all(m.EveningInfo)[-1].standings.games == 3
    rows = (await zv("host", "ranking", "--json"))["rows"]
    assert {row["name"]: row["games"] for row in rows} == {"Anna": 6, "Fien": 5, "Bram": 4, "Oma": 2, "Zoë": 1}


async def test_the_table_remembers_whose_seat_was_given_away_and_that_he_saw_its_hand(club):
    await come_back(club, "Wim")
    cees = await enter(club, "guests")
    assert await refusal_of(cees.client.sit("Cees", TABLE)) == "seat_given"
    assert await refusal_of(cees.client.ask_for_seat("Cees", TABLE, 0)) == "seen_a_hand"


async def test_the_tournament_goes_on_in_its_second_game_and_ends_with_the_leaders_together(club, phone):
    hanna, *_ = players = [await come_back(club, name) for name in ("Hanna", "Ivo", "Joke")]
    gijs, info = await phone("Gijs"), hanna.tournament
    assert [one.update.view.hand for one in players] == [("8H", "KS"), ("2H", "QH"), ("3S", "7D", "8C", "JS")]
    assert gijs.hand == ["5D", "7S", "10H", "JOKER"]
    assert (info.id, info.game, info.games, info.leaders_last) == (TOURNAMENT, 2, 3, True)
    assert [(table.players, table.totals, table.round) for table in info.tables] == [
        (("Hanna", "Vink", "Ivo"), (0, 6, 2), 2),
        (("Gijs", "Joke", "Kauw"), (0, 0, 0), 1),
    ]
    assert figures_of(info.standings) == [
        ("Gijs", 3.33, 1, (7,)),
        ("Vink", 1.67, 1, (7,)),
        ("Kauw", 0.67, 0, (6,)),
        ("Joke", 0.33, 0, (4,)),
        ("Hanna", -2.33, 0, (3,)),
        ("Ivo", -3.67, 0, (0,)),
    ]

    async def organise():
        await hanna.until(lambda: hanna.may(m.Start))
        await hanna.catch_up()
        leaders = {row.name for row in hanna.tournament.standings.rows[:3]}
        await hanna.request(m.Start())
        await hanna.until(lambda: hanna.tournament.stage == "over")
        assert set(hanna.tournament.tables[0].players) == leaders

    for player in players:
        player.play_on()
    await asyncio.gather(
        organise(), gijs.play_until(lambda: "podium" in gijs.parts["page"] and gijs.state["where"] == "page")
    )
    first_totals = {row.name: row.totals[0] for row in hanna.tournament.standings.rows if row.games == 3}
    assert first_totals == {"Gijs": 7, "Vink": 7, "Kauw": 6, "Joke": 4, "Hanna": 3, "Ivo": 0}


@pytest.mark.parametrize(("pause", "earlier"), [(HOUR, [(5,), (5,), (3,)]), (YEAR, [(), (), ()])])
async def test_an_evening_that_was_broken_off_goes_on_only_after_a_short_break(club, later, pause, earlier):
    later(pause)
    table, names = await club.open(starts_at=3), ("Dirk", "Eva", "Kees")
    players = [await enter(club) for _ in names]
    for player, name in zip(players, names, strict=True):
        await player.client.sit(name, table)
    await catch_up(players)
    await finish(players)
    totals = {row.name: row.totals for row in players[0].all(m.EveningInfo)[-1].standings.rows}
    assert [totals[name][:-1] for name in names] == earlier


async def test_a_code_for_a_phone_works_within_its_five_minutes_only(club, later):
    player = await enter(club)
    assert await player.refusal(m.UseCode(GIVEN["code"])) == "wrong_code"
    later(MINUTE)
    assert (await player.request(m.UseCode(GIVEN["code"]))).name == "Bram"


# What a phone finds by its cookie


async def test_each_phone_has_its_own_settings(phone):
    fien, gijs = await phone("Fien"), await phone("Gijs")
    looks = [[page.state[key] for key in ("lang", "theme", "deck")] for page in (fien, gijs)]
    assert looks == [["nl", "light", "four"], ["en", "basic", "two"]]
    assert "Fien" in fien.parts["top"] and "Gijs" in gijs.parts["top"]


@pytest.mark.parametrize(
    ("action", "texts"),
    [
        ("own_account", ["Je bent ingelogd als Fien."]),
        ("games", [SECOND_GAME, FIRST_GAME]),
        (
            "pad",
            [
                "Ronde 3: wat heeft Anna gehaald?",
                "2 2 score 12 totaal 12 deler 0 1 score 1 totaal 1 3 2 score 2 totaal 2",
                "0 0 score 10 totaal 22 4 4 score 14 totaal 15 deler 1 3 score 3 totaal 5",
                "3 score totaal 0 score totaal 0 score totaal",
                "Anna 22 Fien 15 Zoë 5",
            ],
        ),
    ],
    ids=["account", "games", "pad"],
)
async def test_a_phone_has_its_account_its_games_and_its_score_pad(phone, action, texts):
    fien = await phone("Fien")
    await look_at(fien, action, texts[0])
    assert all(text in fien.text for text in texts)


async def test_a_phone_has_its_puzzles_and_its_deal_of_the_day(phone, tmp_path):
    fien = await phone("Fien")
    await look_at(fien, "train", "4 wachten op je")
    await fien.tap("mistakes")
    await fien.see("Wat is de beste kaart?")
    assert set(fien.hand) == {"2H", "6C", "9C", "10C", "10S", "JC", "AC"}
    training = Training(tmp_path / "host" / "browsers" / FIENS_BROWSER, FIENS_BROWSER)
    assert (training.solved(), training.progress().results[date(2026, 12, 25)]) == (1, DailyResult(0, 2, 2, 7))


# What a player's own app finds


async def test_the_app_has_its_settings_and_house_rules(anna):
    await anna.do("play")
    await anna.see("Spel Oma")
    settings = anna.user.settings
    assert (settings.name, settings.language, settings.theme, settings.hand_order) == ("Anna", "nl", "light", "omens")
    assert settings.four_colours and settings.ascii and settings.auto_play
    assert not (settings.animations or settings.bell)
    assert (settings.bots, settings.level) == (2, "easy")
    assert (settings.rules, settings.house_rules) == (HOUSE_RULES, {"Oma": HOUSE_RULES})


async def test_the_app_has_its_history_with_a_review_and_a_paper_game_and_replays_it(anna):
    await anna.do("games")
    await anna.offered("replay")
    assert [row[1:] for row in rows_of(anna)] == [
        ["gewonnen", "100%", "65%", SECOND_GAME],
        ["3e van 5", "", "", FIRST_GAME],
        ["op papier", "", "", "Anna 22, Fien 15, Zoë 5"],
    ]
    await anna.do("replay", anna.grid().rows[1].key)
    await anna.do("last")
    assert [seat.total for seat in anna.display.scene.seats] == [7, -1, -1, 4, 10]


async def test_the_app_has_its_score_pad_and_saves_the_same_sheet(anna, tmp_path):
    await anna.do("pad")
    sheet = await anna.until(lambda: anna.block(ScoreSheet))
    assert sheet.names == ("Anna", "Fien", "Zoë")
    assert [[(one.bid, one.took, one.score) for one in line.entries] for line in sheet.rounds] == [
        [(2, 2, 12), (0, 1, 1), (3, 2, 2)],
        [(0, 0, 10), (4, 4, 14), (1, 3, 3)],
        [(1, None, None), (1, None, None), (2, None, None)],
    ]
    await anna.do("export")
    await anna.type(str(tmp_path / "out"))
    [sheet] = (tmp_path / "out").iterdir()
    assert sheet.read_bytes() == (V2 / sheet.name).read_bytes()


async def test_the_app_has_its_puzzles_and_its_deal_of_the_day(anna, tmp_path):
    await anna.do("train")
    await anna.see("15 wachten op je")
    await anna.do("mistakes")
    await anna.offered("answer")
    assert {face.card for face in anna.display.scene.hand} == {"2S", "4S", "6D", "9D", "QD", "KS", "AD"}
    training, day = Training(tmp_path / "anna"), date(2026, 12, 25)
    progress = training.progress()
    assert (training.solved(), progress.results[day], progress.streak(day)) == (1, DailyResult(0, 2, 2, 7), 1)
    assert (len(training.due(day)), len(puzzles := training.due(date(2026, 12, 26)))) == (0, 15)
    assert not any(training.add(puzzle.position) for puzzle in puzzles), "each is still known by its id"


async def test_the_game_against_bots_goes_on_from_a_move_that_was_taken_back(anna):
    await anna.do(f"saved:{SOLO}")
    await anna.do("answer:0")
    await anna.offered("answer")
    scene, table = anna.display.scene, anna.session.table
    assert [face.card for face in scene.hand] == ["8D", "8C", "9H", "JOKER"]
    assert [(seat.name, seat.total) for seat in scene.seats] == [("Vink", 0), ("Kauw", 0), ("Anna", 2)]
    assert (scene.phase, table.rules, table.practice) == ("bidding", HOUSE_RULES, True)
    await anna.play_until(lambda: anna.display.where == "final")
    await anna.until(lambda: anna.session.table.games == 1)


def test_the_keyring_has_the_latest_address_and_for_a_month_the_seat_that_waits(tmp_path, later):
    keyring = Keyring(tmp_path / "anna")
    assert (keyring.recent(), keyring.held_seats()) == (["127.0.0.1:43379"], [])
    later(HOUR)
    assert [(seat.host, seat.table, seat.name, seat.address, seat.owner) for seat in keyring.held_seats()] == [
        (GIVEN["fingerprint"], TABLE, "Anna", "127.0.0.1:43379", "Bram")
    ]
