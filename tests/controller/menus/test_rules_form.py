"""Every game and every value on offer is accepted, and a refusal costs no edits."""

import pytest
from msgspec.structs import replace

from tests.controller.person import joining
from zv.game.rules import Rules
from zv.net import messages as m


@pytest.mark.parametrize(("tournament", "games"), [(0, 9), (2, 8)])
async def test_each_game_on_offer_is_accepted_as_it_was_described(club, tournament, games):
    await club.open(tournament=tournament, bots=5)
    async with joining(club, "Anna") as anna:
        anna.user.remember(house_rules={"Kerst": Rules(cards=17)})
        await anna.do("game")
        offers = [action for action in anna.display.actions if action.id.startswith(("preset:", "house:"))]
        assert len(offers) == games
        for offer in offers:
            await anna.do(offer.id)
            assert (await anna.offered(offer.id)).marked and not anna.display.notice
            await anna.do("back")
            await anna.until(lambda offer=offer: anna.display.action("game").note == offer.note)
            await anna.do("game")


@pytest.mark.parametrize(("tournament", "most_cards"), [(0, 8), (2, 10)])
async def test_each_value_of_the_form_is_accepted_also_with_the_largest_hand(club, tournament, most_cards):
    await club.open(Rules(cards=4, rounds=2, joker="none"), tournament=tournament, bots=5)
    async with joining(club, "Anna") as anna:
        await anna.do("game")
        assert anna.display.action("rule:cards").options[-1].value == most_cards
        selectors = [action for action in anna.display.actions if action.id.startswith(("rule:", "length"))]
        for selector in reversed(selectors):  # the length comes last, since it takes a row away
            for option in {*selector.options[:3], selector.options[-1]}:
                await anna.do("rule:cards", anna.display.action("rule:cards").options[-1].value)
                await anna.do(selector.id, option.value)
                assert anna.display.action(selector.id).chosen == option.value or selector.id == "rule:cards"
                shown = anna.user.pages[-1].rules()
                await anna.do("next")
                await anna.until(lambda: anna.display.where == "lobby" or anna.display.notice)
                assert (anna.display.notice, anna.session.room.info.rules) == (None, shown)
                await anna.do("game")


async def test_a_newcomer_lowers_the_cards_in_an_open_form(club):
    await club.open(bots=2)
    async with joining(club, "Anna") as anna:
        await anna.do("game")
        await anna.do("rule:cards", 17)
        await club.sit("Bram")
        await anna.until(lambda: anna.display.action("rule:cards").chosen == 12)
        await anna.do("back")
        await anna.see("12 cards each")


async def test_a_refused_form_keeps_its_edits_and_has_a_way_out(club):
    await club.open(bots=1)
    async with joining(club, "Anna") as anna:
        await anna.do("game")
        before = anna.session.table.rules
        await anna.do("rule:exact_bonus", 9)
        await club.host.stop()
        await anna.do("back")
        await anna.until(lambda: anna.display.notice)
        assert anna.display.action("rule:exact_bonus").chosen == 9
        await anna.see("drop the changes")
        await club.start()
        await club.host.resume()
        await anna.until(lambda: not anna.session.link_trouble)
        await anna.do("back")
        await anna.until(lambda: anna.session.table.rules == replace(before, exact_bonus=9))

        await anna.do("game")
        await anna.do("rule:exact_bonus", 3)
        await anna.session.client.request(m.Stand())
        await anna.see("You can no longer change the rules")
        assert not anna.display.action("next")
        await anna.do("back")
        assert anna.display.where == "lobby"
