"""A table's switches: the short way to each, and that everyone hears of a change."""

import pytest

from tests.controller.person import joining, on_a_phone
from tests.host.harness import SHORT
from zv.game.rules import Rules

SWITCHES = {
    "h": "Hints are on for Anna and Bram.",
    "t": "Taking back is off.",
    "c": "The turn clock is 20 seconds.",
    "l": "The table is locked.",
}


def news(person):
    return [line.text for line in person.session.log.lines() if line.kind == "news"]


@pytest.mark.parametrize("stage", ["lobby", "game"])
async def test_each_switch_is_three_keys_away_and_its_change_is_announced_to_the_others(club, stage):
    await club.open(bots=1)
    async with joining(club, "Anna") as anna:
        await anna.see("Anna (you, owner)")
        async with on_a_phone(club, "Bram") as bram:
            if stage == "game":
                await anna.do("start")
            for person in (anna, bram):
                await person.until(lambda person=person: person.display.where == stage and "Bram" in person.text)
            for key, told in SWITCHES.items():
                await anna.press("escape", "g", key)
                await bram.until(lambda told=told: bram.display.notice and bram.display.notice.text == told)
                await anna.until(lambda told=told: told in news(anna))
                await anna.press("escape", "escape")
                assert anna.display.where == stage
            await bram.go("menu game")
            await bram.see("Hints for everyone on", "Taking back off", "Turn clock 20 seconds", "Lock the table on")
            assert not any(action.options for action in bram.display.actions)


async def test_changed_rules_are_announced_once_in_each_readers_language_and_a_newcomer_changes_nothing(club):
    await club.open(Rules())
    async with joining(club, "Anna") as anna:
        await anna.see("Anna (you, owner)")
        async with on_a_phone(club, "Bram", language="nl") as bram:
            await anna.see("Bram sits down.")
            await anna.go("bot:go game")
            await anna.do("rule:exact_bonus", 9)
            await anna.do("rule:joker", "none")
            assert anna.session.table.rules == Rules(), "single rules wait until they are all set"
            await anna.do("next")
            await bram.until(lambda: bram.display.notice)
            assert bram.display.notice.text == "De regels zijn nu: geen joker, precies goed geeft 9 extra."
            assert len(news(bram)) == 1
            await anna.go("game preset:long")
            await anna.until(lambda: len(news(anna)) == 2)
            assert news(anna)[1] == "The rules are now: 12 rounds."


async def test_a_tournaments_switches_are_announced_once_also_at_its_tables(club):
    await club.open(tournament=3, bots=4)
    async with joining(club, "Anna") as anna:
        await anna.see("Entrants: 5")
        async with joining(club, "Bram") as bram:
            await anna.see("Entrants: 6")
            await anna.press("g", "g", "f", "escape")
            await bram.until(
                lambda: news(bram) == ["The number of games is now 4.", "The last game seats the leaders together."]
            )
            await anna.do("start")
            for person in (anna, bram):
                await person.see("Round 1")
            await anna.press("escape", "g", "c")
            await bram.until(lambda: bram.session.table.clock == bram.session.tournament.clock == 20)
            assert news(bram).count("The turn clock is 20 seconds.") == 1


async def test_a_tournament_under_way_cannot_get_fewer_games_than_have_begun(club):
    await club.open(SHORT, tournament=3, starts_at=6, bots=5)
    async with joining(club, "Anna") as anna:
        await anna.see("Round 1")
        await anna.play_until(lambda: anna.session.tournament.game == 2)
        await anna.go("menu game")
        assert anna.display.action("game_count").options[0].value == 2
        await anna.do("game_count", 2)
        await anna.until(lambda: "The number of games is now 2." in news(anna))
        await anna.go("back back")
        await anna.play_until(lambda: anna.session.tournament.stage == "over")
        await anna.go("menu game")
        assert not anna.display.action("game_count")
