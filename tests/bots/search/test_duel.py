import numpy as np

from benchmarks.duel import Network, gains
from zv import Rules
from zv.bots.search.policy import tuned_policy


def test_a_duel_finds_nothing_between_twins_and_a_clear_loss_for_a_network_that_plays_its_worst_cards():
    policy = tuned_policy()
    assert np.abs(gains(Network(policy), Network(policy), Rules(), 3, 5, 384, seed=1)).mean() < 0.05
    worst = policy._replace(last=-policy.last)
    assert gains(Network(worst), Network(policy), Rules(), 3, 5, 384, seed=1).mean() < -1
