"""Whatever page is in front, it shows what the table needs, and one action leads there."""

import re
from contextlib import asynccontextmanager
from random import Random

import pytest

from tests.controller.person import asked_for_a_card, joining
from zv.game.cards import Card
from zv.game.rules import Rules
from zv.net import messages as m
from zv.words.cards import card_name

TWO_ROUNDS = Rules(cards=4, rounds=2)


@asynccontextmanager
async def lobby(club, rules=TWO_ROUNDS):
    """Anna owns the table, and Bram has a controller."""
    club.host.services.chance = Random(1)
    await club.open(rules, bots=1)
    anna = await club.sit("Anna")
    async with joining(club, "Bram") as bram:
        await bram.see("Anna starts the game.")
        yield anna, bram


def call_of(person):
    return " ".join(line.text for line in person.display.call.lines) if person.display.call else ""


def seat_of(player, name):
    return next(seat for seat in player.table.seats if seat.name == name)


async def test_the_turn_clock_counts_down_by_itself_until_the_move_is_made(club):
    async with lobby(club) as (anna, bram):
        await anna.request(m.SetClock(300))
        anna.play_on()
        await anna.request(m.Start())
        await bram.see("a bot plays for you")
        anna.choose = None
        await anna.catch_up()
        await bram.see_count_down(lambda: int(re.search(r"In (\d+) s", bram.text)[1]))
        await bram.do("answer")
        await bram.until(lambda: bram.session._countdown_timer is None)


async def test_a_countdown_ends_with_its_session(club):
    async with lobby(club) as (anna, bram):
        await anna.request(m.SetClock(300))
        anna.play_on()
        await anna.request(m.Start())
        await bram.see("a bot plays for you")
        session = bram.session
    assert session._countdown_timer.cancelled()


async def test_someone_in_a_lesson_hears_of_the_start_a_nudge_the_chat_and_the_clock(club):
    async with lobby(club) as (anna, bram):
        await bram.do("learn")
        await anna.until(lambda: seat_of(anna, "Bram").in_lesson)
        assert bram.display.call is None
        await anna.request(m.SetClock(300))
        anna.play_on()
        await anna.request(m.Start())
        await bram.until(lambda: "The game has begun. Your turn: the table waits for your bid. In " in call_of(bram))
        assert bram.display.call.waits_for and "Welcome!" in bram.text and "a bot plays for you." in call_of(bram)
        await anna.request(m.Nudge())
        await bram.until(lambda: "Anna nudges you" in call_of(bram))
        await anna.request(m.Say(text="Bram?"))
        await bram.until(lambda: "Anna: Bram?" in call_of(bram))
        await bram.do("to_table")
        await bram.see("Bid 0")
        assert (bram.display.where, bram.display.call) == ("game", None)
        await anna.until(lambda: not seat_of(anna, "Bram").in_lesson)


async def test_someone_in_a_lesson_is_told_that_a_bot_has_taken_over(club):
    async with lobby(club) as (anna, bram):
        await bram.do("learn")
        await anna.request(m.SetClock(300))
        anna.play_on()
        await anna.request(m.Start())
        await bram.see("the table waits for your bid")
        anna.choose = None
        with (table := club.host.venue.find(None)).changing():
            table._autoplay.clock = table._autoplay.clock._replace(deadline=0)
        await bram.until(lambda: "Your time ran out" in call_of(bram))


async def test_the_others_see_who_is_in_a_lesson_and_an_owner_there_is_told_that_they_wait(club):
    await club.open(TWO_ROUNDS, bots=1)
    async with joining(club, "Anna") as anna:
        await anna.do("learn")
        assert anna.display.call is None
        async with joining(club, "Bram") as bram:
            await bram.see("Anna (in a lesson, owner)")
            await anna.until(lambda: call_of(anna) == "The others wait for you to start the game.")


async def test_the_way_back_closes_every_page_and_stops_what_they_were_doing(club):
    """A pad opens after its form, and writes an odd number after a question."""
    async with lobby(club) as (anna, bram):
        await bram.go("menu more pad")
        await bram.type("A, B, C", "5")
        await bram.write("99")
        await bram.see("Is it right?")
        anna.play_on()
        await anna.request(m.Start())
        await bram.see("the table waits for your bid")
        await bram.do("to_table")
        await bram.do("answer")
        await bram.until(asked_for_a_card(bram))
        assert len(bram.controller.page_ids) == 1


@pytest.mark.parametrize("page", ["chat", "sheet", "help", "menu"])
async def test_a_take_back_is_asked_and_answered_on_any_page_and_names_the_move(club, page):
    async with lobby(club) as (anna, bram):
        played = []
        anna.play_on(lambda update: played.append(update.ask.options[0]) or played[-1])
        await anna.request(m.Start())
        await bram.play_until(lambda: asked_for_a_card(bram)() and isinstance(played[-1], str))
        anna.choose = None
        await bram.do(page)
        front = bram.display.page
        await anna.request(m.TakeBack())
        await bram.until(lambda: f"Anna asks to take back {card_name(Card(played[-1]))}." in call_of(bram))
        assert bram.display.call.waits_for and bram.display.action("agree").guarded
        await bram.do("agree")
        await anna.until(lambda: anna.update.taken_back == anna.table.you)
        assert bram.display.page == front


async def test_a_secret_bid_that_is_taken_back_stays_secret(club):
    async with lobby(club, Rules(cards=4, rounds=1, bidding="secret")) as (anna, bram):
        await anna.request(m.Start())
        ask = await anna.until(lambda: anna.update and anna.update.ask)
        await anna.request(m.Move(anna.update.game, ask.id, 3))
        await anna.request(m.TakeBack())
        await bram.until(lambda: call_of(bram) == "Anna asks to take back their last move.")
        assert bram.session.table.vote.move is None


async def test_an_answer_that_was_meant_for_one_question_is_not_given_to_another(club):
    async with lobby(club) as (anna, bram):
        anna.play_on()
        await anna.request(m.Start())
        await bram.play_until(asked_for_a_card(bram))
        anna.choose = None
        await anna.request(m.TakeBack())
        await bram.offered("agree")
        bram.controller.do("agree", moment=bram.display.moment)
        bram.controller.do("disagree", moment=bram.display.action("disagree").moment)
        assert (await anna.next(m.Refused)).code == "take_back_denied"


async def test_a_round_s_result_says_when_the_table_waits_for_the_next_bid(club):
    async with lobby(club) as (anna, bram):
        anna.play_on()
        await anna.request(m.Start())
        await bram.play_until("After round 1")
        await bram.see("After round 1", "Your turn: the table waits for your bid.")
        assert bram.text.count("After round 1") == 1
        await bram.do("sheet")
        assert call_of(bram) == "Your turn: the table waits for your bid."
        await bram.do("to_table")
        await bram.see("Bid 0")


async def test_the_menu_of_a_game_leads_to_the_tutorial(club):
    async with lobby(club) as (anna, bram):
        await anna.request(m.Start())
        await bram.see("Round 1")
        await bram.go("menu more learn")
        await bram.see("Welcome!")


async def test_a_chat_line_stays_on_its_page_while_the_host_is_down(club):
    async with lobby(club) as (_anna, bram):
        await bram.do("chat")
        await club.host.stop()
        await bram.until(lambda: bram.session.link_trouble)
        await bram.type("Hallo?")
        assert (bram.display.title, bram.display.notice.kind) == ("Chat", "warning")


async def test_someone_who_agreed_hears_that_another_did_not(club):
    async with lobby(club) as (anna, bram):
        cees = await club.sit("Cees")
        anna.play_on()
        cees.play_on()
        await anna.request(m.Start())
        await bram.play_until(asked_for_a_card(bram))
        anna.choose = cees.choose = None
        await anna.request(m.TakeBack())
        await bram.do("sheet")
        await bram.do("agree")
        await bram.see("You agree. Still to answer: Cees.")
        assert "Your turn" not in call_of(bram) and not bram.display.call.waits_for
        await bram.do("back")
        await bram.see("If you play now, the move stands.")
        await cees.request(next(answer for answer in cees.may(m.AnswerTakeBack) if not answer.allow))
        await bram.see("Not everyone agreed, so the move stands.")


async def test_an_owner_who_reviews_the_game_is_not_called_and_an_old_chat_line_is_no_news(club, monkeypatch):
    monkeypatch.setattr("zv.controller.core.page.NOTICE_SECONDS", 0.2)
    await club.open(Rules(cards=4, rounds=1), bots=1)
    async with joining(club, "Anna") as anna:
        await anna.see("Anna (you, owner)")
        (bram := await club.sit("Bram")).play_on()
        await anna.do("start")
        await anna.do("sheet")
        await bram.request(m.Say(text="hihi"))
        call = await anna.until(lambda: "hihi" in call_of(anna) and anna.user.game.asked and anna.display.call)
        await anna.until(lambda: "hihi" not in call_of(anna))
        assert anna.display.call.about == call.about
        await anna.do("to_table")
        await anna.play_until("The final score")
        await anna.do("review")
        await anna.until(lambda: len(anna.controller.page_ids) > 1)
        assert anna.display.call is None


async def test_an_agreement_is_confirmed_on_another_page_although_the_next_question_waits(club):
    club.host.services.chance = Random(1)
    await club.open(TWO_ROUNDS, bots=1)
    async with joining(club, "Anna") as anna:
        await anna.see("Anna (you, owner)")
        (bram := await club.sit("Bram")).play_on()
        await anna.do("start")
        await anna.play_until(asked_for_a_card(anna))
        bram.choose = None
        await anna.do("sheet")
        await (await club.watch("Eva")).request(m.Claim(0))
        await bram.request(m.TakeBack())
        await anna.until(lambda: "Bram asks to take back" in call_of(anna))
        await anna.do("agree")
        await anna.until(lambda: "Eva asks for the seat" in call_of(anna) and "Everyone agrees" in call_of(anna))
