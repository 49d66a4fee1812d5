"""A season is run with no shell, and its ranking equals that of a clean import of the right games."""

import asyncio

from tests.controller.person import at_the_menu, serving, shown_address
from tests.store.club.sheets import records
from zv.controller.entry.joining import join
from zv.game.record_json import write_record
from zv.net import messages as m
from zv.store.club.corrections import correcting, list_games
from zv.store.club.imports import Importer
from zv.store.ranking.players import game_record
from zv.store.ranking.seasons import start_season

WRONG = """\
date,Anna,Ana,Bram,Cees,Tot.
2025-11-07,12,,18,9,39
2025-11-14,,25,7,16,48
2025-11-21,31,,14,22,67
2025-11-28,8,,27,19,54
"""
RIGHT = "date,Anna,Bram,Cees\n2025-11-07,21,18,9\n2025-11-14,25,7,16\n2025-11-21,31,14,22\n2025-11-28,8,27,19\n"


async def pick(person, action, text):
    """Do an action with the grid's row that has this text."""
    await person.offered(action)
    await person.do(action, next(row.key for row in person.grid().rows if any(text in cell.text for cell in row.cells)))


async def browse_to(person, path):
    await person.do("type")
    await person.type(str(path))


async def make_account(person, name):
    await person.go("menu more own_account register")
    await person.type(name, "a secret")


async def test_a_tournament_a_pad_a_mended_sheet_and_a_move_to_another_machine(tmp_path):
    stick = tmp_path / "stick"
    stick.mkdir()
    (stick / "club.csv").write_text(WRONG)

    async with at_the_menu(tmp_path / "old", name="Anna", phones=False) as anna:
        for id in ("club", "seasons", "next"):
            await anna.do(id)
        await anna.type("Winter", "1 november 2025")
        await anna.do("back")
        await anna.do("import")
        await browse_to(anna, stick)
        await pick(anna, "choose", "club.csv")
        await anna.see(
            "Games read: 4 × new", "Ana (like Anna)", "Passed over: row 1, column F (Tot.): This column is the sum"
        )
        await anna.do("next")
        await anna.choose("Someone else", "import 4 games")
        await anna.see("4 games now count.")

        await anna.do("members")
        await pick(anna, "merge", "Ana")
        assert (await anna.offered("into")).options[0].value == anna.grid().rows[0].key
        assert anna.grid().rows[0].cells[0].text == "Anna"
        await pick(anna, "into", "Anna")
        await anna.see("Ana is merged into Anna.")
        await anna.do("back")
        await anna.do("games")
        await pick(anna, "game", "2025-11-07")
        await anna.do("next")
        await anna.type("21", "18", "9")
        await anna.see("Corrected.")
        for id in ("back", "back", "back", "tournament"):
            await anna.do(id)

        await anna.see("zv join ")
        address = shown_address(anna.text)
        await anna.session.client.request(m.SetRules({"cards": 4, "rounds": 1}))
        await anna.session.client.request(m.SetTournament(2))
        await make_account(anna, "Anna")
        await anna.go("back back")
        async with serving(lambda user: join(user, [address], name="Bram"), tmp_path / "bram") as bram:
            await make_account(bram, "Bram")
            await bram.see("The host's operator is asked")
            await anna.see("A guest asks for the account Bram.")
            await anna.go("menu players hand_over:Bram")
            await bram.until(lambda: bram.session.client.account == "Bram" and bram.display.title == "More")

            await bram.do("pad")
            await bram.type("Anna, Bram, Cees", "20")  # totals that no dealt game of tonight can resemble
            await bram.write("3 1 2 3 1 2")
            await bram.do("hand_in")
            await bram.do("export")
            await bram.type(str(tmp_path / "right"))
            await bram.go("back back back")
            await anna.see("A score pad waits")
            for id in ("menu", "more", "club", "pads"):
                await anna.do(id)
            await pick(anna, "pad", "Bram")
            await anna.choose("accept")
            await anna.see("1 game now counts.")
            for id in (*["back"] * 4, *["bot:go"] * 4, "start"):
                await anna.do(id)
            await asyncio.gather(
                *(one.play_until(lambda one=one: one.session.tournament.stage == "over") for one in (anna, bram))
            )

        for id in ("menu", "more", "club", "evenings"):
            await anna.do(id)
        await anna.see("Tournament")
        await anna.do("back")
        await anna.do("backup")
        await browse_to(anna, stick)
        await pick(anna, "choose", "Save it in this folder")
        await anna.see("Saved as")

    async with at_the_menu(tmp_path / "new") as anna:
        await anna.do("club")
        await anna.do("restore")
        await browse_to(anna, stick)
        await pick(anna, "choose", "zv-backup-")
        await pick(anna, "choose", "This folder is the backup")
        await anna.do("yes")
        await anna.see("The backup is restored.", "Seasons Winter", "Ranking · Winter")
        assert [cell.text for cell in anna.grid().rows[0].cells[:2]] == ["1", "Anna"]
        assert anna.user.settings.name == "Anna"

    played = [game.id for game in list_games(tmp_path / "new") if not game.paper]
    assert len(played) >= 2
    for number, id in enumerate(played):
        (tmp_path / "right" / f"{number}.json").write_bytes(write_record(game_record(tmp_path / "old", id)))
    (tmp_path / "right" / "right.csv").write_text(RIGHT)
    with correcting(tmp_path / "clean") as db:
        start_season(db, "Winter", "2025-11-01")
    report = Importer(tmp_path / "clean", sorted((tmp_path / "right").iterdir()), ranked=True).carry_out()
    assert not report.questions and not any(file.refusal for file in report.files)
    assert records(tmp_path / "new") == records(tmp_path / "clean")
