import asyncio

from tests.cli.helpers import saved
from tests.host.harness import hosting
from tests.store.finished_games import played
from zv.net import messages as m


async def test_the_operator_sets_a_password_beside_a_running_host(zv, tmp_path):
    zv("import", "--ranked", saved(tmp_path, "1.json", played()))
    async with hosting(tmp_path) as club:
        ranking = ("ranking", f"127.0.0.1:{club.host.port}", "--json")
        assert "needs an account" in (await asyncio.to_thread(zv, *ranking))[2]
        assert zv("accounts", "--set-password", "Nobody", typed="secret\n")[0] == 1
        assert zv("accounts", "--set-password", "anna")[0] == 1
        assert zv("accounts", "--set-password", "anna", typed="secret\r\n")[0] == 0
        anna = await club.connect("host")
        await anna.request(m.SignIn("Anna", "secret"))
        assert await asyncio.to_thread(zv, *ranking) == zv("ranking", "--json")
        zv("accounts", "--set-password", "Anna", typed="another\n")
        assert await anna.refusal(m.AskRanking()) == "sign_in_first"
