from zv.bots.coach.coach import judge
from zv.bots.coach.puzzles import puzzle


def test_a_generated_puzzle_has_right_answers_with_a_reason_and_clearly_wrong_ones():
    view = puzzle(1).view
    verdicts = [judge(view, card) for card in view.legal_cards]
    assert {(verdict.right, verdict.is_mistake) for verdict in verdicts} == {(True, False), (False, True)}
    assert verdicts[0].better.reasons
