from random import Random

import pytest
from msgspec.structs import replace

from tests.bots.positions import at_turn, position
from tests.game.games import play_out
from zv import Rules
from zv.bots import coach
from zv.bots.coach import advise, review
from zv.game.record import Spell, record_of, replay
from zv.game.refusal import Refusal
from zv.game.steps import Bid, Play
from zv.game.view import view_of

HANDS = ["9H 9C JC 8D", "5H 5C 6C 7D", "8H KH 2D 3C"]
NAMES = ["Anna", "Bram", "Cees"]
BLUNDER = record_of(position(HANDS, (2, 0, 0), "9H 5H KH 2D 8D 7D JC 6C 3C 9C 5C 8H"), NAMES)
"""Cees bids 0, and then takes a blessed trick that he could duck."""


def test_a_hint_for_a_card_has_figures_for_every_legal_card():
    view = at_turn(position(HANDS, (2, 0, 0), "9H 5H"))
    advice = advise(view)
    ducking, taking = advice.options
    assert (advice.best, ducking.answer, taking.answer, advice.chances) == ("8H", "8H", "KH", {})
    assert (taking.exact, ducking.exact > 0.7) == (0, True)
    assert 2 <= taking.score < ducking.score
    assert advise(view) == advice


def test_a_hint_for_a_bid_has_the_chance_of_each_total():
    advice = advise(at_turn(position(["AH KH QH JH", "5H 5C 6C 7D", "8H 2C 2D 3C"], joker="none")))
    best = next(option for option in advice.options if option.answer == advice.best)
    assert advice.best in (2, 4, 6, 8)
    assert set(advice.chances) <= {0, 2, 4, 6, 8}
    assert sum(advice.chances.values()) == pytest.approx(1)
    assert advice.chances[advice.best] == pytest.approx(best.exact)
    assert best.score == pytest.approx(sum(total * p for total, p in advice.chances.items()) + 5 * best.exact)


@pytest.mark.parametrize("seat", [1, None])
def test_there_is_no_hint_out_of_turn(seat):
    with pytest.raises(Refusal, match="not_now"):
        advise(view_of(position(HANDS), seat))


def test_a_review_finds_the_blunder_and_points_at_its_step():
    lesson = review(BLUNDER, 2)[0]
    assert (lesson.round, lesson.trick, lesson.made, lesson.better) == (1, 1, "KH", "8H")
    assert list(replay(BLUNDER))[lesson.step].step == Play(2, "KH")


def test_a_review_judges_on_what_the_seat_knew():
    luckier = position(["9H 9D JD 8D", "5H 5S 6S 7S", HANDS[2]], (2, 0, 0), "9H 5H KH 2D 8D 7S JD 6S 3C 9D 5S 8H")
    assert review(record_of(luckier, NAMES), 2)[0] == review(BLUNDER, 2)[0]


def test_a_review_skips_what_a_bot_played():
    def spell(trick, by):
        return Spell(seat=2, round=1, trick=trick, name="Cees", by=by)

    spells = (spell(0, "person"), spell(1, "bot"), spell(2, "person"))
    assert all(lesson.trick != 1 for lesson in review(replace(BLUNDER, spells=spells), 2))


def test_a_long_game_gets_three_lessons_for_a_bounded_effort(monkeypatch):
    glances, glance = [], coach._glance
    monkeypatch.setattr(coach, "_glance", lambda decision: glances.append(decision) or glance(decision))
    monkeypatch.setattr(coach, "GLANCED_AT", 6)
    *_, (_, state, _) = play_out(Rules(cards=4, rounds=20), 3, Random(1))
    record = record_of(state, NAMES)
    lessons, moments = review(record, 0), list(replay(record))
    assert (len(glances), len(lessons)) == (6, 3)
    assert lessons[0].cost >= lessons[1].cost >= lessons[2].cost > 0
    for lesson in lessons:
        assert moments[lesson.step].step == (Play if lesson.trick else Bid)(0, lesson.made)
