"""What a running host does for the club: pads, locked accounts, and corrections beside its tables."""

import pytest
from msgspec.structs import replace

from tests.host.harness import SHORT, command, finish
from tests.store.club.sheets import take_in
from zv.net import messages as m
from zv.store.club import pads
from zv.store.club.corrections import correcting, list_games, remove_games
from zv.store.db.database import opened
from zv.store.ranking.players import player_page
from zv.store.ranking.ranking import local_ranking

PAD = m.HandIn("pad1", "Bram", "2025-11-07T20:00:00", ("Anna", "Bram", "Cees"), 5, ((2, 0, 1),), ((2, 1, 0),))
SHEET = "date,Anna,Bram,Cees\n2025-11-07,12,18,9\n"


async def phone(club, address):
    return await club.connect(dial=club.host.dial_for(address), secret=address)


async def test_a_pad_counts_once_it_is_accepted_and_handing_it_in_again_replaces_it(club):
    folder, bram = club.options.folder, await phone(club, "10.0.0.1")

    async def now():
        return (await bram.request(m.AskPad("pad1"))).state, [game.totals for game in list_games(folder)]

    assert await now() == ("unknown", [])
    await bram.request(replace(PAD, bonus=10))
    await bram.request(PAD)
    assert await now() == ("waiting", [])
    assert (await command(folder, "pads", "--reject", "pad1"), await now()) == (0, ("rejected", []))
    assert (await command(folder, "pads", "--accept", "pad1"), await now()) == (0, ("accepted", [(7, 1, 0)]))
    assert (await bram.request(PAD)).state == "accepted"

    await bram.request(replace(PAD, points=((0, 0, 3),)))
    assert await now() == ("waiting", [(7, 1, 0)])
    assert (await command(folder, "pads", "--accept", "pad1"), await now()) == (0, ("accepted", [(0, 5, 3)]))
    assert (await command(folder, "import", "--undo"), await now()) == (0, ("waiting", [(7, 1, 0)]))

    await command(folder, "pads", "--accept", "pad1")
    for option, state in (("--remove", "rejected"), ("--restore", "accepted")):
        await command(folder, "games", option, list_games(folder)[0].id)
        assert (await now())[0] == state


async def test_ten_pads_can_wait_from_one_address_and_fifty_in_all(club):
    phones = [await phone(club, f"10.0.0.{number}") for number in range(6)]
    for number in range(pads.MOST_WAITING):
        await phones[number // pads.MOST_WAITING_EACH].request(replace(PAD, id=f"pad{number}"))
        if number == pads.MOST_WAITING_EACH - 1:
            assert await phones[0].refusal(replace(PAD, id="more")) == "too_many_pads"
    assert (number, await phones[5].refusal(replace(PAD, id="more"))) == (49, "too_many_pads")
    await phones[0].request(replace(PAD, bonus=3))
    await command(club.options.folder, "pads", "--reject", "pad1")
    assert (await phones[5].request(replace(PAD, id="more"))).state == "waiting"


async def test_a_pad_is_checked_as_one_at_a_keyboard_is(club):
    bram = await club.connect()
    faults = {
        "bad_message": {"points": ((2, 1),)},
        "pad_empty": {"bids": (), "points": ()},
        "pad_bad_number": {"points": ((2, 1, 10**9),)},
        "name_twice": {"players": ("Anna", "ANNA", "Cees")},
        "future_date": {"date": "2962-01-01"},
        "bad_date": {"date": ""},
    }
    assert [await bram.refusal(replace(PAD, **fault)) for fault in faults.values()] == list(faults)


async def test_an_imported_name_keeps_nobody_from_playing_and_only_the_operator_hands_it_over(club):
    take_in(club.options.folder, SHEET)
    table = await club.open()
    operator, anna, stranger = (
        await club.connect(dial=club.host.dial),
        await club.sit("anna", table),
        await club.connect(),
    )
    assert await stranger.refusal(m.Register("Anna", "secret")) == "name_in_use"
    assert await operator.refusal(m.HandOver("Anna")) == "not_asking"
    assert await anna.refusal(m.Register("anna", "secret")) == "account_locked"
    await operator.until(lambda: operator.all(m.HostStatus)[-1].accounts == ("Anna",))
    for other in (anna, await phone(club, "10.0.0.1")):
        assert await other.refusal(m.HandOver("Anna")) == "not_operator"

    await operator.request(m.HandOver("Anna"))
    await anna.next(m.HandedOver)
    assert await anna.refusal(m.Register("Bram", "secret")) == "account_locked"
    assert await anna.refusal(m.Register("anna", "secret")) == "account_locked"  # she has asked for another since
    await operator.request(m.HandOver("Anna"))
    assert (await anna.request(m.Register("anna", "secret"))).name == "Anna"
    assert [game.totals for game in (await anna.request(m.AskGames())).games] == [(12, 18, 9)]
    assert (await operator.request(m.Register("Cees", "secret"))).name == "Cees"
    assert await stranger.refusal(m.Sit("Cees", table)) == "name_reserved"

    assert await stranger.refusal(m.Register("Bram", "secret")) == "account_locked"
    await operator.until(lambda: operator.all(m.HostStatus)[-1].accounts == ("Bram",))
    namesake = await club.sit("Bram", table)
    await operator.until(lambda: operator.all(m.HostStatus)[-1].accounts == ())
    await namesake.request(m.Leave())
    await operator.until(lambda: operator.all(m.HostStatus)[-1].accounts == ("Bram",))
    await stranger.request(m.Register("Bas", "secret"))
    await operator.catch_up()
    assert operator.all(m.HostStatus)[-1].accounts == ()


@pytest.mark.parametrize("change", ["a later game", "a merge"])
async def test_a_game_under_way_is_rated_rightly_after_a_correction_beside_it(club, change):
    folder = club.options.folder
    table = await club.open(SHORT, starts_at=3)
    players = [await club.connect() for _ in range(3)]
    for name, player in zip(("Ana", "Bram", "Cees"), players, strict=True):
        await player.request(m.Register(name, "secret"))
        await player.client.sit(name, table)
    take_in(
        folder,
        SHEET if change == "a merge" else SHEET.replace("Anna", "Ana").replace("date,", "").replace("2025-11-07,", ""),
    )
    assert await command(folder, "accounts", "--merge", "Ana", "Bram") == 1
    if change == "a merge":
        assert await command(folder, "accounts", "--merge", "Ana", "Anna") == 0
    else:
        with opened(folder) as db:
            db.execute("UPDATE games SET played = played + 60")
    await finish(players)

    told = next(one for one in (await players[0].next(m.RatingChanges)).changes if one.seat == players[0].table.you)
    [own] = [game for game in (await players[0].request(m.AskGames())).games if game.has_record]
    assert own.rating_change == pytest.approx(told.after - told.before)
    assert (told.before == 0) == (change == "a later game")
    assert {row.games for row in local_ranking(folder)} == {2}
    assert own in player_page(folder, "Anna" if change == "a merge" else "Ana").games
    with correcting(folder) as db:
        remove_games(db, [own.id])
    assert [game.has_record for game in (await players[0].request(m.AskGames())).games] == [False]
