"""Accounts and the ranking, through real clients."""

import asyncio
import json
import logging
import math
from random import Random

import pytest
from argon2 import PasswordHasher

from tests.host.harness import SHORT, Player, catch_up, finish, step
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.host.server.guesses import GuessBackoff
from zv.net import messages as m
from zv.net.address import Address
from zv.net.client import LinkBack
from zv.net.websocket import dial
from zv.store.db.database import opened
from zv.store.hosting.tables import abandon_saved
from zv.store.profile.keyring import Keyring
from zv.store.ranking import accounts
from zv.store.ranking.ranking import local_ranking
from zv.store.ranking.results import recount

NAMES = ("Anna", "Bram", "Cees")


async def member(club, name, machine=None):
    player = await club.connect(machine or name)
    await player.request(m.Register(name, f"{name}'s secret"))
    return player


async def seated_members(club, rules, names=NAMES, bots=0):
    table = await club.open(rules, starts_at=len(names) + bots, bots=bots)
    players = [await member(club, name) for name in names]
    for player in players:
        await player.client.sit(player.client.account, table)
    await catch_up(players)
    return players


async def rows(player, by, **filters):
    return {row.name: row for row in (await player.request(m.AskRanking(by, **filters))).rows}


def weng_lin(games):
    """The Bradley-Terry model with full pairing, after Weng and Lin (2011), with openskill's constants."""
    mu, variance = [25.0] * 3, [(25 / 3) ** 2] * 3
    for totals in games:
        variance = [before + (25 / 300) ** 2 for before in variance]
        gain, certainty = [0.0] * 3, [0.0] * 3
        for me, other in ((me, other) for me in range(3) for other in range(3) if me != other):
            spread = math.sqrt(variance[me] + variance[other] + 2 * (25 / 6) ** 2)
            expected = 1 / (1 + math.exp((mu[other] - mu[me]) / spread))
            outcome = 0.5 if totals[me] == totals[other] else totals[me] > totals[other]
            gain[me] += variance[me] / spread * (outcome - expected)
            certainty[me] += (math.sqrt(variance[me]) / spread) ** 3 * expected * (1 - expected)
        mu = [before + change for before, change in zip(mu, gain, strict=True)]
        variance = [before * (1 - change) for before, change in zip(variance, certainty, strict=True)]
    return [mean - 3 * math.sqrt(spread) for mean, spread in zip(mu, variance, strict=True)]


def worked_out(sheets):
    """Every figure from the bids and points on the score sheets that a player saw."""
    totals = [
        [sum(row.points[seat] + 5 * (row.points[seat] == row.bids[seat]) for row in sheet) for seat in range(3)]
        for sheet in sheets
    ]
    wins = [sum(game[seat] == max(game) for game in totals) for seat in range(3)]
    rounds = [row for sheet in sheets for row in sheet]
    return {
        "wins": wins,
        "win-rate": [won / len(sheets) for won in wins],
        "exact-rate": [sum(row.points[seat] == row.bids[seat] for row in rounds) / len(rounds) for seat in range(3)],
        "average": [sum(game[seat] for game in totals) / len(rounds) for seat in range(3)],
        "best": [max(game[seat] for game in totals) for seat in range(3)],
        "rating": weng_lin(totals),
    }


async def test_three_accounts_play_five_games_and_every_figure_is_right(club):
    club.host.services.chance = Random(5)
    anna, *_ = players = await seated_members(club, Rules(cards=4, rounds=2))
    for game in range(1, 6):
        await finish(players, game)
        if game == 2:
            assert {(row.rank, row.value, row.missing) for row in (await rows(anna, "win-rate")).values()} == {
                (None, None, 3)
            }
            assert {row.missing for row in (await rows(anna, "exact-rate")).values()} == {1}
        if game < 5:
            await anna.request(m.Rematch())
    sheets = {}
    for update in anna.all(m.Update):
        sheets.setdefault(update.game, []).extend(update.sheet)

    for by, figures in worked_out(list(sheets.values())).items():
        ranking = await rows(anna, by)
        assert [ranking[name].value for name in NAMES] == pytest.approx(figures), by
        assert [ranking[name].rank for name in NAMES] == [1 + sum(o > own for o in figures) for own in figures], by
        assert {(row.games, row.rounds) for row in ranking.values()} == {(5, 10)}
        before = local_ranking(club.options.folder, by)
        with opened(club.options.folder) as db:
            assert recount(db) == 5
        assert local_ranking(club.options.folder, by) == before


async def test_a_guest_is_refused_the_ranking_on_the_wire(club):
    anna, guest = await member(club, "Anna"), await club.connect()
    assert await guest.refusal(m.AskRanking()) == "sign_in_first"
    assert await guest.refusal(m.ShowLogin("x" * 32)) == "login_expired"
    assert await guest.refusal(m.AskRanking()) == "sign_in_first"
    assert await anna.refusal(m.AskRanking(game="poker")) == "unknown_preset"
    await anna.request(m.SignOut())
    assert await anna.refusal(m.AskRanking()) == "sign_in_first"


async def test_neither_the_traffic_nor_the_hosts_files_nor_a_log_holds_a_password_or_a_token(club, caplog, monkeypatch):
    monkeypatch.setattr("argon2.PasswordHasher", PasswordHasher)
    caplog.set_level(logging.DEBUG)
    capture, relays = bytearray(), []

    async def copy(reader, writer):
        while data := await reader.read(65536):
            capture.extend(data)
            writer.write(data)
        writer.close()

    async def relay(reader, writer):
        relays.append(asyncio.current_task())
        host_reader, host_writer = await asyncio.open_connection("127.0.0.1", club.host.port)
        await asyncio.gather(copy(reader, host_writer), copy(host_reader, writer), return_exceptions=True)

    await club.open()
    async with await asyncio.start_server(relay, "127.0.0.1", 0) as server:
        anna = Player(dial(Address("127.0.0.1", server.sockets[0].getsockname()[1])), Keyring(None))
        await anna.client.connect()
        login = await anna.request(m.Register("Anna", "correct horse"))
        seat = await anna.client.sit("Anna")
        anna.tap.link.close()
        await anna.next(LinkBack)
        await anna.close()
        await asyncio.gather(*relays)

    files = b"".join(path.read_bytes() for path in club.options.folder.glob("zv.sqlite*"))
    assert b"$argon2id$" in files
    assert len(capture) > sum(map(len, anna.said + anna.heard))
    for secret in (b"correct horse", login.token.encode(), seat.token.encode()):
        assert secret in b"".join(anna.said)
        assert secret not in capture and secret not in files and secret.decode() not in caplog.text


@pytest.mark.parametrize("name", ["Zoë", "ZOË", "zoe\u0308", "Ｚｏë", " Zo\u200dë "])
async def test_an_accounts_name_is_its_own_in_every_spelling(club, name):
    await club.open()
    await member(club, "Zoë")
    guest = await club.connect()
    assert await guest.refusal(m.Sit(name)) == await guest.refusal(m.Watch(name)) == "name_reserved"
    assert await guest.refusal(m.Register(name, "secret")) == "account_exists"
    assert (await guest.request(m.SignIn(name, "Zoe\u0308's secret"))).name == "Zoë"


async def test_an_account_needs_a_password_and_a_name_that_nobody_is_playing_under(club):
    await club.open()
    anna, other = await club.sit("Anna"), await club.connect()
    assert await other.refusal(m.Register("anna", "secret")) == "name_in_use"
    assert await anna.refusal(m.Register("Anna", "short")) == "password_length"
    twins = [await club.connect(), other]
    outcomes = await asyncio.gather(*(twin.refusal(m.Register("Twin", "secret")) for twin in twins))
    assert set(outcomes) == {None, "account_exists"}


async def test_a_login_is_remembered_and_gets_its_seat_back_from_any_machine(club):
    anna, *_ = await seated_members(club, Rules())
    again = await club.connect("Anna")
    assert (again.client.account, again.client.known) == ("Anna", True)
    spare = await club.connect("spare")
    assert not spare.client.known
    await spare.request(m.SignIn("anna", "Anna's secret"))
    assert (await spare.client.sit("whoever")).name == "Anna"
    assert (await anna.next(m.Dismissed)).code == "seat_moved"


async def test_a_second_player_on_one_machine_does_not_play_as_the_first(club):
    await club.open()
    first = await member(club, "Anna", "shared")
    await first.client.sit("An")
    second = await club.sit("Bram", machine="shared")
    assert (second.client.account, [seat.name for seat in second.table.seats]) == (None, ["Anna", "Bram"])
    await second.request(m.Register("Bram", "secret"))
    third = await club.sit("An", machine="shared")
    assert (third.client.account, third.table.you) == ("Anna", 0)


async def test_a_guest_who_signs_in_during_the_first_round_is_ranked_for_the_game(club):
    anna, bram, _ = players = await club.game(Rules(cards=4, rounds=2))
    await anna.request(m.Register("Annabel", "secret"))
    await step(players, 12)
    await bram.request(m.Register("Bram", "secret"))
    record = (await finish(players))[0].record
    assert (anna.table.name, anna.table.seats[0].account, record["players"][0]) == ("Annabel", True, "Annabel")
    assert [(row.name, row.games) for row in (await rows(anna, "wins")).values()] == [("Annabel", 1)]


async def test_changing_a_password_ends_the_other_logins(club):
    anna, spare = await member(club, "Anna"), await club.connect("spare")
    await spare.request(m.SignIn("Anna", "Anna's secret"))
    assert await anna.refusal(m.ChangePassword("wrong", "another")) == "wrong_login"
    await anna.request(m.ChangePassword("Anna's secret", "another"))
    assert await spare.refusal(m.AskRanking()) == "sign_in_first"
    assert [(await club.connect(machine)).client.account for machine in ("Anna", "spare")] == ["Anna", None]
    assert await spare.refusal(m.SignIn("Anna", "Anna's secret")) == "wrong_login"
    assert await spare.refusal(m.SignIn("Anna", "another")) is None


async def test_signing_out_ends_the_token_on_both_sides(club):
    anna = await club.connect("Anna")
    token = (await anna.request(m.Register("Anna", "secret"))).token
    await anna.request(m.SignOut())
    assert anna.client.account is None
    assert Keyring(club.folder / "Anna").logins(club.host.fingerprint) == []
    assert await anna.refusal(m.ShowLogin(token)) == "login_expired"


async def test_a_deleted_account_leaves_the_ranking_and_its_name_starts_afresh(club):
    anna, bram, _ = players = await seated_members(club, Rules(cards=4, rounds=1))
    await finish(players)
    before = await rows(bram, "rating")
    assert await anna.refusal(m.DeleteAccount("wrong")) == "wrong_login"
    await anna.request(m.DeleteAccount("Anna's secret"))
    await anna.request(m.Register("Anna", "afresh"))
    with opened(club.options.folder) as db:
        recount(db)
    after = await rows(bram, "rating")
    assert {name: row.value for name, row in after.items()} == {name: before[name].value for name in NAMES[1:]}


async def test_a_locked_account_says_so(club):
    with opened(club.options.folder) as db:
        accounts.add_account(db, "Anna", None)
    assert await (await club.connect()).refusal(m.SignIn("Anna", "")) == "account_locked"


async def test_wrong_guesses_are_slowed_also_over_many_connections_at_once(club):
    await member(club, "Anna")
    guessers = [await club.connect() for _ in range(6)]
    await asyncio.gather(*(guesser.request(m.SignIn("Anna", "Anna's secret")) for guesser in guessers))
    codes = await asyncio.gather(*(guesser.refusal(m.SignIn("Anna", "a guess")) for guesser in guessers))
    assert sorted(codes) == ["guess_later"] * 3 + ["wrong_login"] * 3


def test_the_wait_after_wrong_guesses_doubles_up_to_a_minute(monkeypatch):
    guesses, waits, clock = GuessBackoff(), [], [0]
    monkeypatch.setattr("time.monotonic", lambda: clock[0])
    while len(waits) < 7:
        try:
            guesses.attempt("address", "account")
        except Refusal as refusal:
            waits.append(refusal.details["seconds"])
            clock[0] += waits[-1]
    assert waits == [2, 4, 8, 16, 32, 60, 60]
    guesses.attempt("another address")
    guesses.forgive("address", "account")
    for _ in range(3):
        guesses.attempt("address", "account")


async def test_games_against_bots_alone_stay_out_unless_asked_for(club):
    [anna] = await seated_members(club, Rules(), names=["Anna"], bots=2)
    await finish([anna])
    assert await rows(anna, "wins") == {}
    assert (await rows(anna, "rating", bots=True, game="standard", period="day"))["Anna"].games == 1
    assert await rows(anna, "wins", bots=True, game="long") == {}


@pytest.mark.parametrize("ending", ["abandoned", "left", "abandoned later"])
async def test_the_finished_rounds_of_an_unfinished_game_count_as_rounds(club, ending):
    anna, *_ = players = await seated_members(club, Rules(cards=4, rounds=3))
    await step(players, 13)
    if ending == "abandoned later":
        await club.host.stop()
        abandon_saved(club.options.folder, anna.table.id)
    else:
        await anna.request(m.Abandon() if ending == "abandoned" else m.Leave())
    ranking = local_ranking(club.options.folder, "average")
    assert {row.name: (row.value, row.games, row.rounds) for row in ranking} == {
        name: (total, 0, 1) for name, total in zip(NAMES, anna.update.view.totals, strict=True)
    }


async def test_a_game_counts_once_for_who_began_it_through_leaving_and_restarts(club):
    anna, bram, cees = players = await seated_members(club, Rules(cards=4, rounds=2))
    await step(players, 13)
    await cees.request(m.Stand())
    dirk = await member(club, "Dirk")
    await dirk.client.watch("Dirk")
    await dirk.request(m.Claim(2))
    await anna.request(m.AnswerClaim("Dirk", True))
    await club.restart()
    for player in (anna, bram, dirk):
        await player.next(LinkBack)
    await finish([anna, bram, dirk])
    await club.restart()
    assert {row.name: (row.games, row.rounds) for row in local_ranking(club.options.folder)} == dict.fromkeys(
        NAMES, (1, 2)
    )
    with opened(club.options.folder) as db:
        assert [json.loads(row[0]) for row in db.execute("SELECT accounts FROM games")] == [[1, 2, 3]]


async def test_an_account_has_no_way_into_a_seat_that_was_signed_in_to_it_under_another_name(club):
    await club.open(SHORT, bots=2)
    joost = await club.connect()
    await joost.request(m.Register("Joost", "secret"))
    nieuw = await club.sit("Nieuw")
    await joost.request(m.Watch("Joost"))
    for request in (m.SignIn("Joost", "secret"), m.SignOut(), m.Start()):
        await nieuw.request(request)
    await joost.request(m.Sit("Joost"))
    await catch_up([joost, nieuw])
    assert nieuw.table.watchers[0].booked
    assert not joost.update.view.hand and not nieuw.all(m.Dismissed)


async def test_the_standings_of_an_account_do_not_pass_to_the_next_one_in_its_seat(club):
    await club.open(SHORT, bots=2)
    await (await club.connect()).request(m.Register("Joost", "secret"))
    anna = await club.sit("Anna")
    for request in (m.Register("Anna", "secret"), m.Start()):
        await anna.request(request)
    await finish([anna])
    for request in (m.SignOut(), m.SignIn("Joost", "secret")):
        await anna.request(request)
    await anna.until(lambda: anna.table.name == "Joost")
    assert {"Anna", "Joost"} & {row.name for row in club.host.venue.find(None).standings.rows} == {"Anna"}


async def test_a_released_client_that_returns_by_its_token_alone_keeps_its_account_until_it_signs_out(club):
    table = await club.open(SHORT)
    first = await club.connect(released=True)
    await first.request(m.Register("Anna", "secret"))
    token = (await first.request(m.Sit("Anna"))).token
    again = await club.connect(released=True)
    await again.request(m.Return(table, token))
    await again.catch_up()
    assert again.table.seats[0].account
    await again.request(m.SignOut())
    await again.until(lambda: not again.table.seats[0].account)
