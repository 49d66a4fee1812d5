"""Properties of whole games."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from tests.game.games import play_out, random_game
from zv.game.cards import DECK, JOKER
from zv.game.deal import shuffle_and_deal
from zv.game.play import apply
from zv.game.record import final_state, record_of
from zv.game.record_json import read_record, write_record
from zv.game.refusal import Refusal
from zv.game.rules import Rules
from zv.game.steps import Bid, CallLastRound, ChooseCards, Play
from zv.game.view import ask_of, view_of

SEEDS = range(150)


def worth(trick, omens, rules):
    """The value of a trick, worked out on the card codes alone."""
    same = (lambda card, omen: card[-1] == omen[-1]) if rules.omens == "suits" else (lambda card, omen: card == omen)
    if any(card == "JOKER" or same(card, omens.curse) for card in trick):
        return rules.curse_points
    return rules.blessing_points if any(same(card, omens.blessing) for card in trick) else 1


def test_every_game_adds_up_and_survives_its_record():
    for seed in SEEDS:
        state = random_game(Random(seed))[-1][1]
        rules, totals = state.rules, [0] * state.players
        for number, done in enumerate(state.finished):
            assert done.row.dealer == (state.finished[0].row.dealer + number) % state.players
            assert Counter(c for t in done.tricks for c in t.cards) == Counter(c for h in done.deal.hands for c in h)
            assert [t.leader for t in done.tricks] == [(done.row.dealer + 1) % state.players] + [
                t.winner for t in done.tricks[:-1]
            ]
            assert not rules.target or max(totals) < rules.target
            for seat in range(state.players):
                points = sum(worth(t.cards, done.deal.omens, rules) for t in done.tricks if t.winner == seat)
                assert points in rules.bids(done.row.cards, state.players)
                totals[seat] += points + rules.exact_bonus * (points == done.row.bids[seat])
        assert list(state.totals) == totals
        assert state.winners == tuple(seat for seat, total in enumerate(totals) if total == max(totals))
        assert max(totals) >= rules.target if rules.target else len(state.finished) == rules.rounds
        assert final_state(read_record(write_record(record_of(state, "ABCDEF"[: state.players])))) == state


def test_exactly_the_asked_options_are_accepted():
    for seed in SEEDS[:25]:
        chance = Random(seed)
        for _step, state, _events in chance.sample(random_game(chance), 12):
            for seat in range(state.players):
                tries = [Play(seat, card) for card in (*DECK, JOKER)] + [Bid(seat, bid) for bid in range(-181, 182)]
                tries += [ChooseCards(seat, cards) for cards in range(20)]
                ask = ask_of(view_of(state, seat))
                accepted = {getattr(step, step.__struct_fields__[1]) for step in tries if is_accepted(state, step)}
                assert accepted == set(ask.options if ask else ())


def is_accepted(state, step):
    try:
        apply(state, step)
    except Refusal:
        return False
    return True


def test_a_view_does_not_depend_on_what_its_seat_may_not_know():
    for seed in SEEDS[:40]:
        for _step, state, _events in random_game(Random(seed)):
            now, secret = state.round, state.phase == "bidding" and state.rules.bidding == "secret"
            hands = (now.hands[0], *now.hands[2:], now.hands[1])
            bids = (now.bids[0], *(bid if bid is None else bid + secret for bid in now.bids[1:]))
            other = replace(
                state, round=replace(now, hands=hands, bids=bids, deal=now.deal and replace(now.deal, hands=()))
            )
            assert (view_of(other, 0), view_of(other, None)) == (view_of(state, 0), view_of(state, None))


def test_no_two_questions_share_an_id():
    for seed in SEEDS[:40]:
        asked = {}
        for _step, state, _events in random_game(Random(seed)):
            for seat in state.turn:
                question = (state.number, seat, state.phase, len(state.round.tricks))
                assert asked.setdefault(ask_of(view_of(state, seat)).id, question) == question


def test_a_called_last_round_ends_the_game_with_a_winner():
    game = list(play_out(Rules(cards=4, rounds=5), 3, Random(1)))
    start = next(index for index, (_step, state, _events) in enumerate(game) if state.number == 2)
    state, _events = apply(game[start][1], CallLastRound())
    with pytest.raises(Refusal, match="already_last_round"):
        apply(state, CallLastRound())
    for step, _state, _events in game[start + 1 : 2 * start]:
        state, _events = apply(state, step)
    assert (state.phase, len(state.finished), bool(state.winners)) == ("over", 2, True)


def test_a_game_to_a_target_stops_after_a_hundred_rounds():
    *_, (_step, state, _events) = play_out(Rules(cards=4, target=1000, exact_bonus=0), 3, Random(1))
    assert (len(state.finished), max(state.totals) < 1000) == (100, True)


@pytest.mark.parametrize(
    ("joker", "omens", "share"), [("dealt", "suits", 1), ("deck", "suits", 12 / 51), ("deck", "cards", 10 / 51)]
)
def test_the_joker_is_dealt_as_often_as_a_real_shuffle_would(joker, omens, share):
    chance, deals = Random(1), 4000
    hands = (shuffle_and_deal(Rules(joker=joker, omens=omens), 3, 4, chance).hands for _ in range(deals))
    holders = Counter(seat for dealt in hands for seat, hand in enumerate(dealt) if JOKER in hand)
    assert [holders[seat] / deals for seat in range(3)] == pytest.approx([share / 3] * 3, abs=0.02)
