"""The table screen: keys, the pointer, pauses and looks."""

import gc

import pytest
from textual import events
from textual.strip import Strip

from tests.controller.stage import Stage
from tests.tui.driver import running
from zv.bots.base import answer
from zv.bots.heuristic.rules_of_thumb import NormalBot
from zv.controller.display.scene import in_order
from zv.game.rules import Rules
from zv.game.view import view_of
from zv.net import messages as m
from zv.tui import guard
from zv.words.cards import card_label

NAMES = ("Anna", "Bram", "Cees")


def my_lead(state):
    return state.phase == "playing" and state.turn == (0,) and not state.round.trick


def my_bid(state):
    return state.phase == "bidding" and state.turn == (0,)


def must_follow(state):
    view = view_of(state, 0)
    return state.phase == "playing" and state.turn == (0,) and 1 < len(view.legal_cards) < len(view.hand)


def hand_at(stage, index):
    view = view_of(stage.moments[index][1], 0)
    return in_order(view.hand, view, "suit"), view


@pytest.mark.parametrize(
    ("keys", "bid"),
    [
        ([], 0),
        (["3"], 3),
        (["1", "2"], 12),
        (["9", "9"], 9),
        (["-", "4"], -4),
        (["1", "2", "backspace"], 1),
        (["&", "é"], 12),
        (["§"], 6),
        (["É"], 2),
        (["&", "À"], 10),
        (["-", "-"], 6),
        (["&", "-"], 16),
        ([")", "-"], -6),
        (["-", "È"], -7),
        (["right", "right", "left"], 1),
    ],
)
async def test_a_bid_is_typed(keys, bid, tmp_path):
    stage = Stage(Rules(curse_points=-1), NAMES)
    async with running(stage.flow, tmp_path) as app:
        stage.show(stage.find(my_bid))
        await app.see("Points, not tricks", "always count")
        await app.press(*keys, "enter")
        assert (await stage.next(m.Move)).answer == bid


async def test_a_played_card_stays_raised_until_the_host_has_taken_it(tmp_path):
    stage = Stage(Rules(), NAMES)
    async with running(stage.flow, tmp_path) as app:
        stage.show(stage.find(must_follow))
        await app.see("Your turn")
        *cards, numbers = app.screen.hand.canvas.cells
        await app.press("enter")
        await stage.next(m.Move)
        await app.until(lambda: "Your turn" not in app.text)
        assert "1" in numbers and app.screen.hand.canvas.cells == [*cards, [" "] * len(numbers)]


async def test_no_card_stays_raised_when_its_question_goes_without_an_answer(tmp_path):
    stage = Stage(Rules(), NAMES)
    async with running(stage.flow, tmp_path) as app:
        stage.show(stage.find(my_lead))
        await app.see("lead any card")
        assert "".join(app.screen.hand.canvas.cells[0]).strip()
        stage.show(stage.find(my_bid))
        await app.see("Points, not tricks")
        assert not "".join(app.screen.hand.canvas.cells[0]).strip()


async def test_a_key_is_painted_before_anything_else_gets_its_turn(tmp_path):
    stage = Stage(Rules(), NAMES)
    async with running(stage.flow, tmp_path) as app:
        stage.show(stage.find(my_lead))
        await app.see("lead any card")
        await app.settle()
        app.drawn.clear()
        with app._context():
            await app.on_event(events.Key("right", None))
        assert app.drawn.is_set()


async def test_enter_never_overtakes_the_digits_before_it(tmp_path):
    stage = Stage(Rules(), NAMES)
    async with running(stage.flow, tmp_path) as app:
        stage.show(stage.find(my_bid))
        await app.see("Points, not tricks")
        for key, character in (("1", "1"), ("2", "2"), ("enter", None)):
            app.post_message(events.Key(key, character))
        assert (await stage.next(m.Move)).answer == 12


async def test_numbers_choose_among_the_legal_cards_and_a_dimmed_card_says_why(tmp_path):
    stage = Stage(Rules(), NAMES)
    cards, view = hand_at(stage, index := stage.find(must_follow))
    legal = [card for card in cards if card in view.legal_cards]
    dimmed = next(card for card in cards if card not in legal)
    async with running(stage.flow, tmp_path) as app:
        stage.show(index)
        await app.see("Your turn. Follow")
        await app.press(*["right"] * ((cards.index(dimmed) - cards.index(legal[0])) % len(cards)), "enter")
        await app.see(f"Not {card_label(dimmed)}: you have")
        await app.press("é", "enter")
        assert (await stage.next(m.Move)).answer == legal[1]


async def test_two_digits_choose_a_card_of_a_large_hand(tmp_path, monkeypatch):
    monkeypatch.setattr("zv.tui.table.pending_answer.SECOND_DIGIT_SECONDS", 60)
    stage = Stage(Rules(cards=17), NAMES)
    cards, _view = hand_at(stage, index := stage.find(lambda state: my_lead(state) and not state.round.tricks))
    async with running(stage.flow, tmp_path) as app:
        stage.show(index)
        await app.see("1-17 choose")
        await app.press("1", "4", "enter")
        assert (await stage.next(m.Move)).answer == cards[13]


async def test_a_key_before_the_turn_or_by_reflex_plays_nothing(tmp_path, monkeypatch):
    now = [0.0]
    monkeypatch.setattr("zv.tui.guard.monotonic", lambda: now[0])
    stage = Stage(Rules(), NAMES, pace=0.01)
    cards, view = hand_at(stage, index := stage.find(must_follow))
    async with running(stage.flow, tmp_path) as app:
        stage.show(index - 1)
        await app.see("is to play")
        now[0] = 10
        await app.press("2", "enter")
        stage.show(index)
        await app.see("Your turn")
        now[0] += guard.REFLEX_SECONDS * 0.9
        await app.press("enter")
        assert app.shown.action("answer")
        now[0] += guard.REFLEX_SECONDS * 0.2  # the ignored key has not prolonged the moment
        await app.press("1", "enter", "enter")
        await stage.session.client.request(m.Nudge())
        moves = [message.answer for message in stage.said if isinstance(message, m.Move)]
        assert moves == [next(card for card in cards if card in view.legal_cards)]


async def test_a_held_enter_confirms_nothing(tmp_path, monkeypatch):
    now = [100.0]
    monkeypatch.setattr("zv.tui.guard.monotonic", lambda: now[0])
    monkeypatch.setattr(guard, "REPEAT_SECONDS", 0.3)
    stage = Stage(Rules(cards=4), NAMES, pace=0.01)
    async with running(stage.flow, tmp_path) as app:
        stage.show(stage.find(lambda state: state.finished))
        await app.see("Enter go on")
        stage.session.feed.skip_pause()
        await app.see("After round 1")
        stage.show(stage.find(lambda state: state.finished and my_bid(state)))
        now[0] += 5
        await app.press("enter")
        await app.see("Bid 0")
        now[0] += 0.66  # the longest of the usual waits before a key repeats
        for _repeat in range(30):
            app.post_message(events.Key("enter", None))
            await app.settle()
            now[0] += 0.033
        await stage.session.client.request(m.Nudge())
        assert not any(isinstance(message, m.Move) for message in stage.said)
        now[0] += 0.5
        await app.press("enter")
        assert (await stage.next(m.Move)).answer == 0


async def test_a_finished_trick_stays_and_says_why_until_the_player_goes_on(tmp_path, monkeypatch):
    monkeypatch.setattr("zv.controller.table.at_table.TRICK_SECONDS", 600)
    monkeypatch.setattr(guard, "REFLEX_SECONDS", 0)
    stage = Stage(Rules(), NAMES, pace=0.01)
    index = stage.find(lambda state: len(state.round.tricks) > 0 and state.round.leader == 1)
    async with running(stage.flow, tmp_path, animations=False) as app:
        stage.show(index + 1, before=1)
        await app.see("Bram takes it", "Bram takes ", "Enter go on")
        assert "is winning" not in app.text
        await app.press("enter")
        await app.see("Bram is winning")


async def test_the_pointer_alone_bids_and_plays(tmp_path):
    stage = Stage(Rules(), NAMES)
    cards, _view = hand_at(stage, lead := stage.find(my_lead))
    async with running(stage.flow, tmp_path) as app:
        stage.show(stage.find(my_bid))
        await app.click("11")
        await app.click("Bid 11")
        assert (await stage.next(m.Move)).answer == 11
        stage.show(lead)
        await app.see("lead any card")
        await app.click(card_label(cards[1]))
        assert app.shown.action("answer")
        await app.click(card_label(cards[1]))
        assert (await stage.next(m.Move)).answer == cards[1]
        await app.click("S scores")
        await app.see("Score sheet")


async def test_resizing_in_mid_trick_loses_nothing(tmp_path):
    stage = Stage(Rules(), NAMES)
    cards, view = hand_at(stage, index := stage.find(must_follow))
    async with running(stage.flow, tmp_path) as app:
        stage.show(index)
        await app.see("Your turn")
        await app.press("2")
        before = app.text
        await app.resize(40, 12)
        await app.see("This window is 40×12", "60×20")
        await app.press("enter")
        for size in ((60, 20), (100, 30), (116, 34), (200, 50), (80, 24)):
            await app.resize(*size)
            await app.see(*(card_label(card) for card in (*view.trick, *cards) if card.suit), "Your turn")
            assert app.cut == []
        assert app.text == before


async def test_an_only_card_plays_itself_as_a_setting(tmp_path):
    stage = Stage(Rules(), NAMES)
    index = stage.find(
        lambda state: state.phase == "playing" and state.turn == (0,) and len(view_of(state, 0).legal_cards) == 1
    )
    async with running(stage.flow, tmp_path, auto_play=True) as app:
        stage.show(stage.find(must_follow))
        await app.see("Your turn")
        stage.show(index)
        assert ((await stage.next(m.Move)).answer,) == hand_at(stage, index)[1].legal_cards


async def test_the_bell_and_the_title_call_a_player_who_looked_away(tmp_path):
    stage = Stage(Rules(), NAMES)
    async with running(stage.flow, tmp_path) as app:
        stage.show(stage.find(my_bid))
        await app.see("Bid 0")
        assert (app.rings, app.window_title) == (0, "► Your turn · Zegen & Vloek")
        await app.press("enter")
        await app.until(lambda: app.window_title == "Zegen & Vloek")
        app.app_focus = False
        stage.show(stage.find(my_lead))
        await app.until(lambda: app.rings == 1)
        stage.send(m.Nudged("Bram"))
        await app.see("Bram nudges you")
        assert app.rings == 2


async def test_the_bell_also_rings_in_a_window_with_the_focus_when_no_key_comes(tmp_path, monkeypatch):
    monkeypatch.setattr("zv.tui.app.PATIENCE", 0.01)
    stage = Stage(Rules(), NAMES)
    async with running(stage.flow, tmp_path) as app:
        stage.show(stage.find(my_bid))
        await app.until(lambda: app.rings == 1)
        assert app.app_focus


async def test_typing_in_the_chat_plays_no_card(tmp_path):
    stage = Stage(Rules(), NAMES)
    async with running(stage.flow, tmp_path) as app:
        stage.show(stage.find(my_lead))
        await app.see("Your turn")
        await app.press("c", *"2 x?", "left", "backspace", "q", "enter")
        assert (await stage.next(m.Say)).text == "2 q?"
        await app.see("Enter play")
        assert not any(isinstance(message, m.Move) for message in stage.said)


async def test_leaving_a_running_game_asks_first(tmp_path):
    stage = Stage(Rules(), NAMES)
    async with running(stage.flow, tmp_path) as app:
        stage.show(stage.find(my_lead))
        await app.see("Your turn")
        await app.press("q")
        await app.see("Your seat is kept")
        await app.press("enter")
        await app.see("Enter play")
        await app.press("ctrl+c", "ctrl+c")
        await stage.next(m.Leave)
        await app.finished


async def test_text_from_players_stays_text(tmp_path):
    stage = Stage(Rules(), ("Anna", "[@click=quit]x[/]", "\x1b[2JC\u202eees"))
    async with running(stage.flow, tmp_path, (120, 36)) as app:
        stage.show(stage.find(my_lead))
        stage.send(m.Said("Bram", "[/] \x1b]2;x\x07{name}"))
        await app.see("[@click=quit]x[/]", "Cees", "Bram: [/] {name}")


@pytest.mark.parametrize("theme", ["dark", "light", "basic", "no colour"])
async def test_every_look_tells_a_dimmed_card_from_a_legal_one(theme, tmp_path, monkeypatch):
    monkeypatch.setattr("textual.constants.COLOR_SYSTEM", "truecolor")  # Windows asks its console, not COLORTERM
    if theme == "no colour":
        monkeypatch.setenv("NO_COLOR", "1")
    stage = Stage(Rules(), NAMES)
    cards, view = hand_at(stage, index := stage.find(must_follow))
    async with running(stage.flow, tmp_path, theme="dark" if theme == "no colour" else theme) as app:
        stage.show(index)
        await app.see("Your turn")
        styles = {segment.text: segment.style for strip in app.strips[-8:] for segment in strip}
        looks = {
            legal: {styles.get(card_label(card)) for card in cards if (card in view.legal_cards) == legal}
            for legal in (True, False)
        }
        assert looks[True] - {None} and not (looks[True] & looks[False]) - {None}
        colours = {
            colour
            for strip in app.strips
            for segment in strip
            for colour in (segment.style.color, segment.style.bgcolor)
            if colour
        }
        kinds = {"basic": {"STANDARD"}, "no colour": set()}.get(theme, {"TRUECOLOR"})
        assert {colour.type.name for colour in colours} == kinds


async def test_a_hint_gives_a_move_and_its_chances_only_where_allowed(tmp_path):
    stage = Stage(Rules(cards=6), NAMES, choose=lambda view: answer(NormalBot(), view))
    async with running(stage.flow, tmp_path) as app:
        stage.show(stage.find(my_bid))
        await app.see("H hint")
        await app.press("h")
        await app.see("Hint: bid", "█")
        stage.show(stage.find(lambda state: my_lead(state) and not state.round.tricks))
        await app.see("lead any card")
        await app.press("h")
        await app.see("Hint: ")
        assert app.text.splitlines()[-2].count("%") == len(app.shown.action("answer").options)
        stage.change_seat(0, hints=False)
        await app.until(lambda: "H hint" not in app.text)


async def test_picking_a_card_leaves_no_line_of_the_screen_to_the_garbage_collector(tmp_path):
    stage = Stage(Rules(), NAMES)
    async with running(stage.flow, tmp_path) as app:
        stage.show(stage.find(my_lead))
        await app.see("Your turn")
        gc.collect()
        gc.set_debug(gc.DEBUG_SAVEALL)
        try:
            await app.press(*["right"] * 6)
            gc.collect()
            assert not [one for one in gc.garbage if isinstance(one, Strip)]
        finally:
            gc.set_debug(0)
            gc.garbage.clear()
