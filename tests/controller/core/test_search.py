"""The palette finds every setting and page, by its name or by the usual word, in either language."""

import pytest

from tests.controller.person import asked_for_a_card, at_the_menu, joining
from zv.game.rules import Rules
from zv.store.profile.settings import Settings

USUAL_WORDS = {
    "theme": ("theme", "thema", "dark", "donker"),
    "language": ("language", "taal", "Nederlands"),
    "take_back": ("undo", "terugnemen", "ongedaan"),
    "help": ("rules", "regels"),
    "game": ("rules", "regels"),
}


def found(person, query):
    return [one.action.id for one in person.controller.search(query)]


async def run(person, query):
    first = person.controller.search(query)[0]
    person.controller.do(first.action.id, first.option)


@pytest.mark.parametrize("language", ["en", "nl"])
async def test_the_usual_words_find_their_actions_at_a_table_in_both_languages(club, language):
    await club.open(Rules(cards=5, rounds=1), starts_at=3, bots=2)
    async with joining(club, "Eva") as eva:
        eva.user.remember(language=language)
        await eva.play_until(asked_for_a_card(eva))
        await eva.offered("take_back")
        missed = [(id, word) for id, words in USUAL_WORDS.items() for word in words if id not in found(eva, word)[:3]]
        assert missed == []
        assert set(found(eva, "theme")) == {"theme"} and found(eva, "THÈME ") == found(eva, "theme")
        assert found(eva, "xyzzy") == found(eva, "theme language") == []
        names = [one.name for one in eva.controller.search("theme")]
        assert names[0] == {"en": "Theme: dark", "nl": "Thema: donker"}[language]


async def test_every_setting_is_found_by_its_label_on_any_page_and_changes_at_once(tmp_path):
    async with at_the_menu(tmp_path, name="Eva") as eva:
        await eva.do("settings")
        rows = [action for action in eva.display.actions if action.id in Settings.__struct_fields__ and action.options]
        assert len(rows) >= 9
        await eva.go("back ranking")
        assert [row.id for row in rows if row.id not in found(eva, row.label)] == []
        await run(eva, "theme light")
        await run(eva, "nederlands")
        await eva.see("Ranglijst")
        assert (eva.user.settings.theme, eva.user.settings.language) == ("light", "nl")


async def test_a_page_of_the_start_is_reached_from_another_but_never_over_what_is_being_typed(tmp_path):
    async with at_the_menu(tmp_path, name="Eva") as eva:
        await eva.do("ranking")
        await run(eva, "history")
        await eva.see("No games yet")
        assert len(eva.controller.page_ids) == 2
        await eva.go("back pad")
        await eva.offered("submit")
        assert "games" not in found(eva, "history")


async def test_what_cannot_be_undone_is_still_asked_about(club):
    await club.open(starts_at=3, bots=2)
    async with joining(club, "Eva") as eva:
        await eva.offered("answer")
        await eva.do("sheet")
        await run(eva, "abandon")
        await eva.see("Abandon the game?")
        await eva.do("no")
        assert eva.session.is_playing and len(eva.controller.page_ids) == 1


async def test_the_language_is_not_offered_over_a_page_that_would_stay_in_the_old_one(club):
    await club.open()
    async with joining(club, "Eva") as eva:
        await eva.go("menu more pad")
        await eva.offered("submit")
        assert found(eva, "theme") and not found(eva, "language")
        await eva.do("back")
        await run(eva, "nederlands")
        assert eva.display.title == "Meer"
