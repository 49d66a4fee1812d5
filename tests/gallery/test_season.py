from datetime import date

from tests.gallery.season import MEMBERS, NEWCOMER, READER, SEASONS, furnish, signed_in
from tests.host.harness import Player, hosting
from zv.net import messages as m
from zv.store.club.pads import count_waiting
from zv.store.db.database import reading
from zv.store.games.history import History
from zv.store.hosting.past_evenings import past_evenings
from zv.store.profile.keyring import Keyring
from zv.store.profile.pad import PadFile
from zv.store.profile.training import Training
from zv.store.ranking.players import player_page
from zv.store.ranking.ranking import local_ranking


def test_the_season_has_something_for_every_screen(tmp_path):
    furnish(tmp_path)
    assert {row.name for row in local_ranking(tmp_path)} == set(MEMBERS)
    assert all(len(local_ranking(tmp_path, season=season)) > 5 for season in SEASONS)
    assert player_page(tmp_path, NEWCOMER).provisional and len(player_page(tmp_path, READER).ratings) > 30
    evenings = past_evenings(tmp_path)
    assert sum(one.tournament for one in evenings) == 1 and not any(one.under_way for one in evenings)
    with History(tmp_path) as history:
        assert sum(game.bid_accuracy is not None for game in history.games()) > 20
    training, today = Training(tmp_path), date.today()
    assert (len(training.due(today)), training.progress().streak(today)) == (3, 4)
    assert PadFile(tmp_path).load().next_cell == (3, 0, "points")
    with reading(tmp_path) as db:
        assert count_waiting(db) == 1


async def test_the_members_are_signed_in_at_its_host(tmp_path):
    folder = furnish(tmp_path / "host")
    async with hosting(tmp_path) as club:
        for name, keyring in ((READER, Keyring(folder)), ("Bram", signed_in(folder, "Bram"))):
            club.players.append(player := Player(club.dial, keyring))
            await player.client.connect()
            assert player.client.account == name and (await player.request(m.AskGames())).games
