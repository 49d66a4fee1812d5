"""What the host gives a web page: a stranger's link, a seat that follows from one secret, and phone logins."""

import pytest

from tests.host.harness import catch_up, command, finish, hosting, refusal_of, step
from zv.net import limits
from zv.net import messages as m
from zv.store.db.database import opened
from zv.store.hosting.tables import load_to_resume
from zv.store.ranking import accounts


async def phone(club, cookie, address="192.168.1.30", key=None):
    return await club.connect(dial=club.host.dial_for(address, key), secret=cookie)


async def member(club, name="Anna"):
    player = await club.connect()
    await player.request(m.Register(name, "secret"))
    return player


async def test_a_page_has_a_strangers_rights_and_takes_no_password(club):
    table = await club.open()
    for page in (await phone(club, "a"), await phone(club, "b", "memory")):
        assert await page.refusal(m.AnswerClaim("Anna", True, table)) == "not_operator"
        assert await page.refusal(m.Register("Anna", "secret")) == "no_password_here"
        assert not page.all(m.HostStatus) and not page.client.known


async def test_pages_count_towards_the_limits_on_connections(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_PER_ADDRESS", 1)
    async with hosting(tmp_path, max_connections=3) as club:
        await club.connect(), await club.connect(dial=club.host.dial), await phone(club, "a")
        assert await refusal_of(phone(club, "b")) == "address_full"
        await phone(club, "b", "192.168.1.31")
        assert await refusal_of(phone(club, "c", "192.168.1.32")) == "host_full"


async def test_a_closed_host_lets_pages_in_by_a_key_that_it_keeps_and_can_renew(tmp_path):
    async with hosting(tmp_path, password="sesame") as club:
        key = club.host.page_key
        assert [await refusal_of(phone(club, "a", key=tried)) for tried in (None, "sesame", "é")] == ["wrong_key"] * 3
        await club.restart()
        assert not (await phone(club, "a", key=key)).client.welcome.closed
        await club.host.renew_page_key()
        await club.restart()
        assert (club.host.admits(key), club.host.admits(club.host.page_key)) == (False, True)


async def test_a_fresh_page_with_the_same_secret_finds_its_seat_and_its_account_after_a_crash(club):
    await club.open(starts_at=3)
    pages = [await phone(club, cookie) for cookie in "abc"]
    assert not await pages[0].client.find_place()
    await pages[0].request(m.QuickRegister("Anna"))
    for page, name in zip(pages, ("Anna", "Bram", "Cees"), strict=True):
        await page.client.sit(name)
    await step(pages, 4)
    await pages[1].request(m.Rename("Bas"))
    await club.host.stop()
    await club.start()
    assert await refusal_of((await phone(club, "a")).client.find_place()) == "table_asleep"
    await club.host.resume()

    fresh = [await phone(club, cookie) for cookie in "abc"]
    assert [await page.client.find_place() for page in fresh[:2]] == [True, True]
    assert (await fresh[2].client.sit("Any name")).name == "Cees"
    await catch_up(fresh)
    assert [page.update.view for page in fresh] == [page.update.view for page in pages]
    assert [page.client.account for page in fresh] == ["Anna", None, None]
    await finish(fresh)
    await fresh[0].request(m.Leave())
    assert not await fresh[0].client.find_place()


async def test_one_tap_takes_no_name_that_exists_and_its_account_moves_by_a_code(club):
    with opened(club.options.folder) as db:
        accounts.add_account(db, "Oma", None)
    first, second = await phone(club, "a"), await phone(club, "b")
    assert await first.refusal(m.QuickRegister("oma")) == "account_locked"
    reply = await first.request(m.QuickRegister("Piet"))
    assert await second.refusal(m.QuickRegister("piet")) == "account_needs_code"
    assert (reply.phone, reply.passwordless) == (True, True)
    assert await (await club.connect()).refusal(m.SignIn("Piet", "")) == "account_on_phone"

    code = (await first.request(m.AskCode())).code
    assert (await second.request(m.UseCode(f" {code.replace(' ', '-')}\n"))).name == "Piet"
    assert await (await phone(club, "c")).refusal(m.UseCode(code)) == "wrong_code"
    await second.request(m.EndPhoneLogins())
    assert await first.refusal(m.AskRanking()) == "sign_in_first"
    await second.request(m.DeleteAccount(""))
    assert (await phone(club, "b")).client.account is None


@pytest.mark.parametrize("over_tls", [False, True])
async def test_a_phones_login_can_do_nothing_to_an_account_with_a_password(club, over_tls):
    anna, page = await member(club), await (club.connect() if over_tls else phone(club, "a"))
    await page.request(m.UseCode((await anna.request(m.AskCode())).code))
    await page.request(m.AskRanking())
    for request in (m.AskCode(), m.DeleteAccount("secret"), m.EndPhoneLogins()):
        assert await page.refusal(request) == "phone_may_not"
    assert await page.refusal(m.ChangePassword("secret", "another")) in ("phone_may_not", "no_password_here")
    await anna.request(m.EndPhoneLogins())
    assert (await page.refusal(m.AskRanking()), await anna.refusal(m.AskRanking())) == ("sign_in_first", None)


async def test_the_operator_gives_a_code_that_lasts_five_minutes_and_ends_phone_logins(club, capsys, monkeypatch):
    async def code():
        assert await command(club.options.folder, "accounts", "--code", "anna") == 0
        return capsys.readouterr().out

    await member(club)
    page = await phone(club, "a")
    await page.request(m.UseCode(await code()))
    assert await command(club.options.folder, "accounts", "--end-phone-logins", "Anna") == 0
    assert await page.refusal(m.AskRanking()) == "sign_in_first"
    capsys.readouterr()
    late, now = await code(), accounts.time.time()
    monkeypatch.setattr("time.time", lambda: now + 301)
    assert await page.refusal(m.UseCode(late)) == "wrong_code"


async def test_guessing_codes_is_slowed_for_an_address_and_for_the_whole_host(club):
    one = await phone(club, "a")
    assert [await one.refusal(m.UseCode("1")) for _ in range(4)] == ["wrong_code"] * 3 + ["guess_later"]
    others = [await phone(club, "a", f"192.168.2.{number}") for number in range(9)]
    assert [await other.refusal(m.UseCode("1")) for other in others] == ["wrong_code"] * 7 + ["guess_later"] * 2


async def test_a_seat_that_was_left_is_returned_to_only_by_naming_its_table(club):
    """So a page that is opened again does not pull its owner back into a game that they walked away from."""
    anna, *_others = await club.game()
    table, token = anna.table.id, anna.client._seat.token
    await anna.request(m.Leave())
    assert await anna.refusal(m.Return("", token)) == "seat_gone"
    assert (await anna.request(m.Return(table, token))).name == "Anna"


async def test_a_page_waits_for_a_table_that_is_loaded_and_not_yet_open(club):
    table = await club.open(starts_at=3, bots=2)
    await (await phone(club, "a")).client.sit("Anna")
    await club.host.stop()
    await club.start()
    services = club.host.services
    await services.journal.call(load_to_resume, club.options.folder, table, services.runner, False)
    assert await refusal_of((await phone(club, "a")).client.find_place()) == "table_asleep"
