"""An organiser's evening at the host: numbered tables, breaks, and tournaments that guests open."""

from tests.host.harness import SHORT, all_back, catch_up, command
from tests.host.tournament.test_tournament import entered, play_game
from zv.cli.headless import describe
from zv.game.table_options import TableOptions
from zv.net import limits
from zv.net import messages as m


async def at_a_headless_host(club, people, games=3):
    """The first game of six has begun, and at pace 0 each next one follows at once."""
    club.host.venue.draws_without_organiser = True
    return await entered(club, people, games, starts_at=6, bots=6 - people, level="easy")


async def test_every_table_knows_its_place_also_after_a_crash_and_the_log_has_the_draw(club):
    log = []
    club.host.on_news(lambda news: log.append(describe(news)))
    anna, *_ = players = await entered(club, starts_at=6)
    tables = anna.tournament.tables
    for number, table in enumerate(tables, 1):
        assert f"Game 1 of 2, table {number}: {', '.join(table.players)}." in log
        places = {player.table.place for player in players if player.table.name in table.players}
        assert places == {m.TournamentPlace(game=1, games=2, table=number)}
    await anna.request(m.SetTournament(5))
    await club.crash()
    await all_back(players)
    watcher = await club.watch("Wim", tables[1].id)
    assert watcher.table.place == m.TournamentPlace(game=1, games=5, table=2)
    await play_game(players, 1)
    [evening] = (await anna.request(m.AskEvenings())).evenings
    results = (await anna.request(m.AskEvening(evening.id))).report.results
    assert [(one.table, one.players) for one in results] == [(1, tables[0].players), (2, tables[1].players)]


async def test_a_break_holds_the_next_game_through_a_restart_and_passes_to_the_next_organiser(club, capsys):
    anna, bram = players = await at_a_headless_host(club, 2)
    assert await bram.refusal(m.HoldBreak()) == "not_organiser"
    await anna.request(*anna.may(m.HoldBreak))
    await play_game(players, 1)
    await club.restart()
    club.host.venue.draws_without_organiser = True
    await all_back(players)
    assert (bram.tournament.is_on_break, bram.tournament.next_in, bram.tournament.organiser) == (True, None, "Anna")
    assert [(one.game, one.on_break) for one in club.host.summaries()] == [(1, True)]
    assert await command(club.options.folder, "tables") == 0
    assert "game 1 of 3, then a break" in capsys.readouterr().out

    await anna.request(m.Leave())
    await bram.until(lambda: bram.may(m.HoldBreak))
    assert (bram.tournament.is_on_break, bram.tournament.organiser) == (True, "Bram")
    await bram.request(m.HoldBreak(False))
    await bram.until(lambda: bram.tournament.game == 2)


async def test_starting_ends_a_break_and_none_follows_the_last_game(club):
    [anna] = players = await at_a_headless_host(club, 1)
    await anna.request(m.HoldBreak())
    await play_game(players, 1)
    await anna.request(m.Start())
    assert (anna.tournament.game, anna.tournament.holds_break) == (2, False)
    await anna.request(m.HoldBreak())
    await anna.request(m.SetTournament(2))
    assert (anna.tournament.holds_break, await anna.refusal(m.HoldBreak())) == (False, "not_now")
    await play_game(players, 2)
    assert anna.tournament.stage == "over"


async def test_a_break_waits_longer_for_a_lost_link_than_for_someone_who_left_and_then_lapses(club, monkeypatch):
    await club.open(tournament=2, starts_at=6, bots=4, level="easy")
    anna, bot = await club.sit("Anna"), await club.sit("Robot", bot=True)
    await anna.request(m.HoldBreak())
    await play_game([anna, bot], 1)
    room = club.host.venue.find(anna.tournament.id)
    anna.cut()
    await bot.until(lambda: any(one.presence == "lost" for one in bot.tournament.entrants))
    assert bot.tournament.is_on_break and room._idle_timer.when() - club.host.services.loop.time() > 3000
    anna.online.set()
    await all_back([anna])
    monkeypatch.setattr("zv.host.rooms.room.IDLE_SECONDS", 0.01)
    await anna.request(m.Leave())
    await bot.until(lambda: bot.tournament.game == 2)


async def test_guests_open_tournaments_up_to_a_limit_which_the_hosts_own_user_does_not_have(club):
    request, organisers = m.OpenTable({}, tournament=3), []
    for number in range(limits.TOURNAMENTS):
        phone = await club.connect(dial=club.host.dial_for("127.0.0.1"))
        await phone.request(request)  # one that stays empty takes no place
        await phone.client.sit(f"Guest {number}", (await phone.request(request)).table)
        organisers.append(phone)
    await catch_up(organisers)
    assert all(one.tournament.organiser == one.tournament.name and one.may(m.SetRules) for one in organisers)
    late = await club.connect()
    assert await late.refusal(request) == "too_many_tournaments"
    assert await late.refusal(m.OpenTable({})) is None
    await organisers[0].request(m.Leave())
    assert [await late.refusal(m.OpenTable({}, tournament=games)) for games in (-1, 21)] == ["tournament_games"] * 2
    assert await late.refusal(request) is None
    assert await (await club.connect(dial=club.host.dial)).refusal(request) is None


async def test_deserted_tournaments_take_no_place_and_the_oldest_is_closed(club, monkeypatch):
    monkeypatch.setattr("zv.net.limits.TOURNAMENTS", 1)
    monkeypatch.setattr("zv.net.limits.DESERTED_TOURNAMENTS", 1)
    ids = []
    for _ in range(2):
        ids.append(await club.host.open_table(TableOptions(SHORT, 6, 5, "easy", tournament=2)))
        await (await club.sit("Anna", ids[-1])).request(m.Leave())
    opened = await (await club.connect()).request(m.OpenTable({}, tournament=2))
    assert [one.id for one in club.host.summaries()] == [ids[1], opened.table]
