"""Every certain fact is held against the true deal, by the rules themselves. It was found without seeing that deal."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from tests.bots.positions import at_turn, position, random_round
from zv import DECK, JOKER, Card, blesses, curses, trick_value, trick_winner
from zv.bots import memory
from zv.bots.coach.facts import against_bid, can_make_bid, card_arguments, for_ducking
from zv.bots.coach.reasons import FACTS, Reason, sentence
from zv.game.play import apply
from zv.game.steps import Play
from zv.words.language import speaking


def _ends_of_trick(state, number):
    """Some ways in which the others can finish this trick: each with its lowest, its highest and its last card."""
    for pick in (min, max, lambda cards: max(cards, key=lambda card: card.suit or "")):
        end = state
        while len(end.round.tricks) == number:
            end = apply(end, Play(end.turn[0], pick(at_turn(end).legal_cards)))[0]
        yield end.round.tricks[number]


class Truth:
    def __init__(self, state, answer):
        now, self.rules, self.seat = state.round, state.rules, state.turn[0]
        self.answer, self.now, self.omens, self.hand = answer, now, now.deal.omens, now.hands[self.seat]
        played = {*now.trick, *(card for trick in now.tricks for card in trick.cards)}
        turned_up = {self.omens.blessing, self.omens.curse} if self.rules.omens == "suits" else set()
        self.hidden = set(DECK) - played - turned_up - set(self.hand)
        self.clean = [card for card in self.hand if not self.curses(card)]
        if state.phase == "playing":
            self.needs = [bid - points for bid, points in zip(now.bids, now.points, strict=True)]
            self.need, self.trick = self.needs[self.seat], (*now.trick, answer)
            self.winner = (now.leader + trick_winner(self.trick, self.omens, self.rules)) % state.players
            self.value = trick_value(self.trick, self.omens, self.rules)
            self.after = after = apply(state, Play(self.seat, answer))[0].round
            self.taker = None if after.trick else after.tricks[-1].winner
            self.over = [points - bid for bid, points in zip(now.bids, after.points, strict=True)]
            self.later = [(self.seat + step) % state.players for step in range(1, state.players - len(now.trick))]
            self.loses = self.winner != self.seat
            self.ends = list(_ends_of_trick(apply(state, Play(self.seat, answer))[0], len(now.tricks)))
            self.takes = all(trick.winner == self.seat for trick in self.ends)
            self.worth = {trick.value for trick in self.ends}

    def curses(self, card):
        return curses(card, self.omens, self.rules)

    def above(self, card):
        return sum(other.suit == card.suit and other.rank > card.rank for other in self.hidden)

    def below(self, card):
        return sum(other.suit == card.suit and other.rank < card.rank for other in self.hidden)

    def is_void(self, seat, suit):
        return all(card.suit != suit for card in self.now.hands[seat])


HOLDS = {
    "makes_bid": lambda t, r: t.takes and t.worth == {t.need} != {0},
    "overshoots": lambda t, r: t.takes and min(t.worth) > t.need >= 0,
    "takes_needed": lambda t, r: t.takes and t.worth == {t.need - r.number} and r.number == -t.over[t.seat] > 0,
    "takes_points": lambda t, r: t.takes and t.worth == {r.number},
    "takes_nothing": lambda t, r: t.takes and t.worth == {0} and any(map(t.curses, t.trick)),
    "takes_penalty": lambda t, r: t.takes and t.worth == {-r.number} and r.number > 0,
    "gives_up": lambda t, r: t.loses and t.need > (len(t.hand) - 1) * t.rules.blessing_points,
    "sheds": lambda t, r: t.loses and t.need == 0 and r.move.rank > 10,
    "ducks": lambda t, r: t.loses and t.need == 0,
    "lets_go": lambda t, r: t.loses and t.need == r.number > 0,
    "risks_trick": lambda t, r: not t.loses and t.need == 0 and t.later,
    "spoils_with_curse": lambda t, r: t.winner == r.seat and t.needs[r.seat] > 0 and t.curses(r.move),
    "overfeeds": lambda t, r: t.taker == r.seat and t.over[r.seat] > 0,
    "feeds": lambda t, r: t.taker == r.seat and t.over[r.seat] == 0,
    "highest": lambda t, r: t.takes and not t.above(r.move),
    "lowest": lambda t, r: not t.loses and not t.below(r.move),
    "may_curse": lambda t, r: r.seat in t.later and t.is_void(r.seat, r.suit) and any(map(t.curses, t.hidden)),
    "beatable": lambda t, r: t.later and t.above(r.move) == r.number > 0,
    "keeps_top": lambda t, r: r.card in t.after.hands[t.seat] and not t.above(r.card),
    "keeps_joker": lambda t, r: JOKER in t.after.hands[t.seat],
    "empties_suit": lambda t, r: all(card.suit != r.suit for card in t.after.hands[t.seat]),
    "holds_top_blessing": lambda t, r: not t.above(r.card) and blesses(Card("2" + r.suit), t.omens, t.rules),
    "holds_top": lambda t, r: not t.above(r.card),
    "holds_low_cards": lambda t, r: {c.suit for c in t.hand if c.rank <= 5} == {c.suit for c in t.hand},
    "holds_nothing_high": lambda t, r: not any(card.rank > 10 for card in t.clean),
    "holds_joker": lambda t, r: JOKER in t.hand,
    "holds_curses": lambda t, r: sum(map(t.curses, t.hand)) == r.number > 1 and t.rules.curse_points == 0,
    "holds_penalties": lambda t, r: any(map(t.curses, t.hand)) and t.rules.curse_points == -r.number < 0,
    "holds_bare": lambda t, r: r.card == min(card for card in t.hand if card.suit == r.suit),
    "needs_blessings": lambda t, r: t.answer > len(t.hand) and not any(blesses(c, t.omens, t.rules) for c in t.hand),
}  # fmt: skip


def facts_about(view, move):
    if isinstance(move, Card):
        return {one.reason for aim in (True, False) for one in card_arguments(view, move, plays_for_bid=aim)}
    return {*against_bid(view, move, too_low=move <= 0), *(for_ducking(view) if move == 0 else ())}


def test_every_fact_holds_in_thousands_of_positions():
    told, positions = Counter(), 0
    for seed in range(110):
        chance = Random(seed)
        for state in random_round(seed)[:-1]:
            if state.phase == "playing":  # Random bids are seldom within reach.
                near = tuple(points + chance.choice([-1, 0, 0, 1, 2, 4]) for points in state.round.points)
                state = replace(state, round=replace(state.round, bids=near))
            view, positions = at_turn(state), positions + 1
            moves = view.legal_cards if state.phase == "playing" else (0, 1, view.legal_bids[-1])
            for move in chance.sample(moves, min(3, len(moves))):
                truth = Truth(state, move)
                for reason in facts_about(view, move):
                    assert reason.move == move and HOLDS[reason.kind](truth, reason), (seed, reason)
                    assert reason.card is None or reason.card in view.hand
                    told[reason.kind] += 1
            gone = {card for cards in memory.cards_gone(view).values() for card in cards}
            assert gone == set(DECK) - truth.hidden - {*view.hand}
    assert (FACTS.keys() - told.keys(), positions > 3000) == ({"forced", "same", "no_bonus"}, True), "no arguments"


def told(view, move):
    return {sentence(reason, ["Anna", "bram", "Cees"]) for reason in facts_about(view, move)}


def test_a_fact_is_told_in_the_players_words():
    view = at_turn(position(["AC KC 2D 3D", "5H 2S 6D 7D", "8C 3C 4D 5D"], (3, 0, 0), "AC 5H 3C"))
    assert "bram has no clubs left, and may curse the trick of K♣." in told(view, Card("KC"))
    with speaking(lambda: "nl"):
        assert sentence(Reason("ducks", JOKER), []) == "Je zit op je bod, en de joker kan deze slag niet halen."


def test_what_is_still_needed_is_counted_after_the_trick():
    view = at_turn(position(["5C 6C 2D 3D", "7C 2S 6D 7D", "KC 3C 4D 5D"], (0, 0, 2), "5C 7C"))
    assert "K♣ takes this trick, and then you still need 1." in told(view, Card("KC"))


def test_a_cursed_trick_costs_what_the_rules_say():
    hands = ["AS KS 2D 3D", "7C 2S 6D 7D", "KC 3C 4D 5D"]
    assert "Against bid 1: a trick with one of your curse cards costs 1." in told(
        at_turn(position(hands, curse_points=-1)), 1
    )
    view = at_turn(position(hands, (0, 0, 0), curse_points=-1))
    assert "A♠ takes this cursed trick, and that costs you 1." in told(view, Card("AS"))


def test_a_bid_that_was_passed_is_lost_unless_a_curse_can_take_points_away():
    views = [
        at_turn(position(["AC KC 2D 3D", "5C 2S 6D 7D", "8C 3C 4D 5D"], (0, 0, 0), "AC 5C 3C", curse_points=curse))
        for curse in (0, -1)
    ]
    assert list(map(can_make_bid, views)) == [False, True]
