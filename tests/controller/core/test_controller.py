"""What every page gets from the controller: its reader's language, and notices that go by themselves."""

from tests.controller.person import at_the_menu, joining


async def test_two_readers_in_one_process_have_their_own_language_also_for_old_lines(club):
    await club.open()
    async with joining(club, "Anna") as anna:
        await anna.see("Anna (you")
        async with joining(club, "Bram") as bram:
            await anna.see("Bram sits down")
            await anna.do("menu")
            await anna.do("settings")
            await anna.do("language", "nl")
            await anna.do("back")
            await anna.do("back")
            await anna.see("Bram schuift aan")
            assert "Bram sits down" not in anna.text and "Waiting for the start" in bram.text


async def test_a_refusal_goes_by_itself(club, monkeypatch):
    monkeypatch.setattr("zv.controller.core.page.NOTICE_SECONDS", 0.05)
    await club.open()
    async with joining(club, "Anna") as anna:
        await anna.do("game")
        await club.host.stop()
        await anna.do("preset:long")
        await anna.until(lambda: anna.display.notice)
        await anna.until(lambda: not anna.display.notice)


async def test_a_page_beneath_the_table_follows_a_change_of_language(club, tmp_path):
    await club.open()
    async with at_the_menu(tmp_path / "anna", name="Anna") as anna:
        await anna.do("join")
        await anna.type(f"127.0.0.1:{club.host.port}")
        await anna.see("Anna (you")
        for step in (["menu"], ["settings"], ["language", "nl"], ["back"]):
            await anna.do(*step)
        club.host.venue.find(None).close()
        await anna.see("De tafel is gesloten.")
        assert anna.display.title == "Aanschuiven"
