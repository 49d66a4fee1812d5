"""The club's pages, off the plain path."""

import openpyxl

from tests.controller.club.test_season import browse_to, pick
from tests.controller.person import at_the_menu, serving
from tests.store.club.sheets import records, take_in
from tests.store.club.test_matching import ROUNDS, SHEET
from zv.controller.entry.joining import join_from_browser
from zv.net.client import Client
from zv.store.club.corrections import correcting, list_games
from zv.store.club.members import merge_accounts, rename_account
from zv.store.profile.keyring import Keyring
from zv.store.ranking.accounts import delete_account, find_account
from zv.store.ranking.seasons import remove_latest_season, start_season


async def test_a_game_is_found_removed_restored_and_corrected_round_by_round(tmp_path):
    take_in(tmp_path, SHEET)
    take_in(tmp_path, ROUNDS.replace("11-07", "12-05"), "rounds.csv", bonus=10)
    async with at_the_menu(tmp_path) as anna:
        for id in ("club", "games", "find"):
            await anna.do(id)
        await anna.type("ANNA 2025-12")
        assert len(anna.grid().rows) == 1
        await pick(anna, "remove", "Bram 27")
        assert [game.removed for game in list_games(tmp_path)] == [False, False, False, True]
        await pick(anna, "restore", "removed")
        await pick(anna, "game", "Bram 27")
        await anna.do("point", "0.1.bid")
        await anna.do("write", "")
        assert anna.display.notice.kind == "warning", "a game that counts has a number in every cell"
        for number, answer in (("4", "no"), ("1", "yes")):
            await anna.do("write", number)
            await anna.see(f"Bram bid {number}, not 0?")
            await anna.do(answer)
        await anna.do("date")
        await anna.type("morgen")
        await anna.see("not a date")
        await anna.type("4-12-2025")
        await anna.see("The game of 2025-12-04")
    take_in(clean := tmp_path / "clean", SHEET)
    take_in(clean, ROUNDS.replace("11-07", "12-04").replace("2,2,0,1", "2,2,1,1"), "rounds.csv", bonus=10)
    assert records(tmp_path) == records(clean)


async def test_an_import_asks_can_be_read_again_and_is_taken_back(tmp_path):
    take_in(tmp_path, SHEET)
    before = records(tmp_path)
    (other := tmp_path / "other.csv").write_text("date,Anna,Bram,Cees\n2025-11-07,21,18,9\n2025-11-08,21,achttien,9\n")
    async with at_the_menu(tmp_path, language="nl") as anna:
        await anna.do("club")
        await anna.do("import")
        await browse_to(anna, tmp_path / "nowhere")
        assert anna.display.notice.kind == "warning"
        await anna.type(f'"{other}" ')
        await anna.see("Er is geen potje te lezen.", "achttien")
        assert not anna.display.action("next")
        other.write_text("date,Ana,Bram,Cees\n2025-11-07,21,18,9\n")
        await anna.do("reread")
        await anna.choose("1 vraag", "vervang het eerdere", "Dezelfde persoon", "1 potje importeren")
        await anna.see("1 potje telt nu mee.")
        assert (list_games(tmp_path)[1].players, list_games(tmp_path)[1].totals) == (
            ("Anna", "Bram", "Cees"),
            (21, 18, 9),
        )
        await anna.do("undo")
        await anna.do("yes")
        await anna.see("Teruggedraaid: other.csv")
    assert records(tmp_path) == before


async def test_the_ranking_is_exported_without_overwriting_an_earlier_one(tmp_path):
    take_in(tmp_path, SHEET)
    async with at_the_menu(tmp_path) as anna:
        await anna.do("club")
        for _ in range(2):
            await anna.choose("Export", "The ranking")
            await browse_to(anna, tmp_path)
            await pick(anna, "choose", "Save it")
            await anna.see("Saved as")
    books = [openpyxl.load_workbook(path) for path in tmp_path.glob("zv-ranking-*.xlsx")]
    assert [[cell.value for cell in book["games won"][2]] for book in books] == [[1, "Bram", 2, 3, 0]] * 2


async def test_a_code_signs_a_phone_in_and_no_page_of_a_phone_leads_to_the_club(club):
    take_in(club.options.folder, SHEET)
    await club.open()
    client = Client(club.host.dial_for("127.0.0.1"), Keyring(None), secret="phone")
    async with (
        at_the_menu(club.options.folder) as anna,
        serving(lambda user: join_from_browser(user, client), club.options.folder, phone="phone", name="Bram") as bram,
    ):
        await anna.do("club")
        await anna.do("members")
        await pick(anna, "code", "Bram")
        await anna.see("A code for Bram")
        await bram.see("Bram (you")
        assert not bram.controller.search("club") and bram.controller.search("account")
        await bram.go("menu more")
        assert not bram.display.action("club")
        await bram.do("own_account")
        await bram.do("sign_in")
        await bram.type(anna.text.split("\n\n")[1])
        await bram.do("games")
        await bram.see("2025-11-14 won +")
        assert "00:00" not in bram.text


async def test_only_what_would_be_accepted_is_offered_as_a_merge_or_a_backup(tmp_path, tmp_path_factory, monkeypatch):
    take_in(tmp_path, "date,Anna,Ana,Bram,Cees\n2025-11-07,12,,18,9\n2025-11-14,,25,7,16\n")
    async with at_the_menu(tmp_path) as anna:
        for id in ("club", "members"):
            await anna.do(id)
        await pick(anna, "merge", "Anna")
        await anna.see("Anna and Bram played in one game on 2025-11-07")
        possible = {option.value for option in anna.display.action("into").options}
        assert [row.cells[0].text for row in anna.grid().rows if row.key in possible] == ["Ana"]
    monkeypatch.chdir(tmp_path_factory.mktemp("empty"))
    async with at_the_menu(tmp_path) as anna:
        for id in ("club", "restore"):
            await anna.do(id)
        await anna.offered("choose")
        assert "This folder is the backup" not in anna.text


async def test_a_merged_name_that_is_in_use_again_is_not_offered_for_splitting(tmp_path):
    take_in(tmp_path, "date,Anna,Ana,Bram,Cees\n2025-11-07,12,,18,9\n2025-11-14,,25,7,16\n")
    with correcting(tmp_path) as db:
        merge_accounts(db, "Ana", "Anna")
        rename_account(db, "Cees", "Ana")
    async with at_the_menu(tmp_path) as anna:
        for id in ("club", "members"):
            await anna.do(id)
        await pick(anna, "member", "Anna")
        await anna.see("Another account is called Ana now.")
        assert not anna.display.action("split:Ana")


def _delete(folder, name):
    with correcting(folder) as db:
        delete_account(db, find_account(db, name).id)


async def test_the_members_follow_accounts_that_change_while_their_page_is_open(tmp_path):
    take_in(tmp_path, "date,Anna,Ana,Bram,Cees,Daan\n2025-11-07,12,,18,9,\n2025-11-14,,25,7,16,\n2025-11-21,,,7,9,3\n")
    async with at_the_menu(tmp_path) as anna:
        for id in ("club", "members"):
            await anna.do(id)
        await anna.see("Bram")
        _delete(tmp_path, "Bram")
        await pick(anna, "code", "Bram")
        await anna.see("There is no account called Bram.")
        _delete(tmp_path, "Cees")
        await pick(anna, "merge", "Anna")
        await anna.see("Merge Anna")
        assert [row.cells[0].text for row in anna.grid().rows] == ["Ana", "Daan"]
        _delete(tmp_path, "Daan")
        await pick(anna, "into", "Daan")
        await anna.see("There is no account called Daan.")
        assert "zv accounts" not in anna.text
        assert [row.cells[0].text for row in anna.grid().rows] == ["Ana"]


async def test_a_ranking_whose_season_is_removed_says_so_and_shows_all_seasons(tmp_path):
    take_in(tmp_path, SHEET)
    with correcting(tmp_path) as db:
        start_season(db, "Winter")
    async with at_the_menu(tmp_path) as anna:
        await anna.do("ranking")
        assert (await anna.offered("season")).chosen == "Winter"
        with correcting(tmp_path) as db:
            remove_latest_season(db, "Winter")
        await anna.do("by", "best")
        await anna.see("There is no season called 'Winter'.", "Bram")
        await anna.do("by", "best")
        await anna.see("best game")
        assert anna.display.action("by").chosen == "best"
