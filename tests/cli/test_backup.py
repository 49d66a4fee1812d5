from tests.host.harness import finish, hosting, step


async def test_a_backup_of_a_running_host_is_that_host_on_another_laptop(zv, tmp_path):
    assert "nothing to back up" in zv("backup", tmp_path / "laptop" / "host")[2]
    async with hosting(tmp_path) as club:
        players = await club.game()
        await step(players, 4)
        assert zv("backup", tmp_path / "laptop" / "host")[0] == 0
        assert "nothing is overwritten" in zv("backup", tmp_path / "host")[2]
        await club.host.stop()
        async with hosting(tmp_path / "laptop") as moved:
            await moved.host.resume()
            for player in players:
                player.dial = moved.dial
            await finish(players)
