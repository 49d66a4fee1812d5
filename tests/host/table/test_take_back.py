"""Taking back: alone at once, among people by agreement, and never across what has been shown."""

import pytest

from tests.host.harness import all_back, catch_up, finish, on_turn, step
from zv.game.record import final_state
from zv.game.record_json import record_from_dict
from zv.game.rules import Rules
from zv.net import limits
from zv.net import messages as m
from zv.store.ranking.ranking import local_ranking


async def move_alone(anna):
    """One move, and the bots' answers to it."""
    before = await anna.until(lambda: anna.update and anna.update.ask and anna.update)
    anna.answer()
    await anna.until(lambda: anna.update.ask and anna.update is not before)
    return before


async def asking(club, **options):
    """The first bidder of three asks to take back, after the second has bid too."""
    players = await club.game(**options)
    asker = await on_turn(players)
    before = asker.update
    await step(players, 2)
    await asker.request(m.TakeBack())
    await catch_up(players)
    return asker, [player for player in players if player is not asker], before


async def test_alone_it_happens_at_once_and_only_the_rounds_before_it_count(club):
    await club.open(Rules(cards=4, rounds=3), starts_at=3, bots=2)
    anna = await club.connect()
    await anna.request(m.Register("Anna", "secret"))
    await anna.client.sit("Anna")
    for _ in range(4):
        await move_alone(anna)
    assert await anna.refusal(m.TakeBack()) == "nothing_to_take_back"
    earlier = [await move_alone(anna) for _ in range(2)]
    assert anna.table.seats[2].counts
    for before in reversed(earlier):
        await anna.request(m.TakeBack())
        assert (anna.update.view, anna.update.taken_back) == (before.view, 2)
        assert await anna.refusal(m.Move(before.game, before.ask.id, before.ask.options[0])) == "stale_move"
    assert anna.table.practice and not anna.table.seats[2].counts

    back = anna.update
    await club.crash()
    await all_back([anna])
    assert (anna.update.view, anna.update.ask, anna.update.step) == (back.view, back.ask, back.step)
    record = record_from_dict((await finish([anna]))[0].record)
    assert record.practice == 2 and final_state(record).totals == anna.update.view.totals
    assert [(row.games, row.rounds) for row in local_ranking(club.options.folder, bots=True)] == [(0, 1)]
    updates = anna.all(m.Update)
    for rising in ([update.step for update in updates], [update.ask.id for update in updates if update.ask]):
        assert rising == sorted(rising)


async def test_among_people_all_must_agree_and_the_game_still_counts(club):
    asker, others, before = await asking(club, rules=Rules(cards=4, rounds=2))
    assert await asker.refusal(m.AnswerTakeBack(True)) == "not_now"
    assert await others[0].refusal(m.TakeBack()) == "vote_is_open"
    await others[0].request(m.AnswerTakeBack(True))
    assert others[0].table.vote == m.Vote(seat=asker.table.you, waiting=(others[1].table.you,), move=0)
    await next(player for player in (asker, *others) if player.may(m.LastRound)).request(m.LastRound())
    await others[1].request(m.AnswerTakeBack(True))
    await asker.catch_up()
    assert (asker.update.view.bids, asker.update.view.final_round, asker.table.vote) == (before.view.bids, 1, None)
    record = record_from_dict((await finish([asker, *others]))[0].record)
    assert record.practice is None and final_state(record).winners


@pytest.mark.parametrize("no", ["said", "silence", "moved", "gone", "turned off"])
async def test_anything_but_a_yes_is_a_no_and_asking_again_must_wait(club, monkeypatch, no):
    monkeypatch.setattr(limits, "VOTE_SECONDS", 0.05 if no == "silence" else 20)
    asker, others, _ = await asking(club)
    if no == "said":
        await others[0].request(m.AnswerTakeBack(False))
    elif no == "moved":
        await step([asker, *others])
    elif no == "gone":
        others[0].cut()
    elif no == "turned off":
        await club.players[0].request(m.AllowTakeBack(False))
    assert (await asker.next(m.Refused)).code == "take_back_denied"
    expected = {"gone": "cannot_agree", "turned off": "take_back_off"}.get(no, "asked_already")
    assert await asker.refusal(m.TakeBack()) == expected
    assert asker.update.view.bids[asker.table.you] is not None and asker.table.vote is None


async def test_bots_agree_and_a_released_app_cannot(club):
    await club.open(Rules(cards=4, rounds=1, bidding="secret"), starts_at=4)
    anna, bram, _ = await club.sit("Anna"), await club.sit("Bram"), await club.sit("Robo", bot=True)
    old = await club.sit("Old", released=True)
    await step([anna])
    assert await anna.refusal(m.TakeBack()) == "cannot_agree"
    await old.request(m.Stand())
    await anna.request(m.TakeBack())
    await bram.request(m.AnswerTakeBack(True))
    await anna.until(lambda: anna.update.ask)


@pytest.mark.parametrize(
    ("rules", "steps"), [(Rules(cards=4, bidding="secret"), 3), (Rules(), 1), (Rules(cards=4), 12)]
)
async def test_it_crosses_no_shown_secret_bids_no_deal_and_no_scored_round(club, rules, steps):
    players = await club.game(rules)
    await step(players, steps)
    assert [await player.refusal(m.TakeBack()) for player in players] == ["nothing_to_take_back"] * 3
