"""The card tracker, beside what is really so."""

from random import Random
from types import SimpleNamespace

import pytest

from tests.controller.person import asked_for_a_card, joining
from tests.game.games import random_game
from zv.controller.board.tracker import tracker_of
from zv.game.cards import DECK, JOKER
from zv.game.rules import Rules
from zv.game.steps import Deal, Play
from zv.game.trick import asked_suit
from zv.game.view import view_of
from zv.net import messages as m
from zv.words.cards import BLESSING, CURSE, rank_name

NAMES = ("Anna", "Bram", "Cees", "Daan", "Eva", "Fien")
TRACKING = SimpleNamespace(game=SimpleNamespace(tracking=True))


@pytest.mark.parametrize("seed", range(25))
def test_the_tracker_says_all_that_the_reader_has_seen_and_nothing_else(seed):
    before = None
    for step, state, _events in random_game(Random(seed)):
        rules, seat = state.rules, seed % len(state.totals)
        if isinstance(step, Deal):
            omens, hands, shown_out = step.omens, [list(hand) for hand in step.hands], set()
            gone = [omens.blessing, omens.curse] if rules.omens == "suits" else []
        elif isinstance(step, Play):
            hands[step.seat].remove(step.card)
            gone.append(step.card)
            asked = asked_suit(before.round.trick, omens, rules) if before.round.trick else None
            if asked and step.card.suit not in (asked, None) and step.seat != seat:
                shown_out.add((asked, NAMES[step.seat]))
        before, tracker = state, tracker_of(TRACKING, view_of(state, seat), NAMES)
        if state.phase != "playing":
            assert tracker is None
            continue
        for row in tracker.suits:
            cards = sorted((card for card in DECK if card.suit == row.suit), key=lambda card: -card.rank)
            states = ["mine" if card in hands[seat] else "gone" if card in gone else "unseen" for card in cards]
            assert [(one.rank, one.state) for one in row.cards] == list(zip(map(rank_name, cards), states, strict=True))
            out = [name for name in NAMES if name in row.out]
            assert {(row.suit, name) for name in out} == {one for one in shown_out if one[0] == row.suit}
            assert not any(card.suit == row.suit for name in out for card in hands[NAMES.index(name)])
            marks = {omens.blessing.suit: BLESSING} | {omens.curse.suit: CURSE} if rules.omens == "suits" else {}
            assert row.mark == marks.get(row.suit, "")
        jokers = {"none": 0, "each": len(hands)}.get(rules.joker, 1) - (gone + hands[seat]).count(JOKER)
        assert tracker.jokers.partition(" ")[0] == ("" if rules.joker == "none" else str(jokers or "no"))


async def test_it_stands_beside_the_hand_stays_open_for_the_next_round_and_goes_with_the_hints(club):
    await club.open(Rules(cards=4, rounds=2), bots=1)
    anna = await club.sit("Anna")
    anna.play_on()
    async with joining(club, "Bram") as bram:
        await bram.see("Bram (you)")
        await anna.request(m.Start())
        await bram.play_until(asked_for_a_card(bram))
        assert not bram.display.action("gone")
        await anna.request(m.AllowHints(True))
        await bram.offered("gone")
        await bram.press("g")
        shown = bram.display
        assert shown.tracker and shown.scene.hand and shown.action("answer") and shown.action("gone").marked
        await bram.play_until(lambda: asked_for_a_card(bram)() and bram.session.feed.latest.update.view.round == 2)
        assert bram.display.tracker
        await anna.request(m.AllowHints(False))
        await bram.until(lambda: not bram.display.tracker and not bram.display.action("gone"))
