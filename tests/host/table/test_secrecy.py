"""A seat is never sent what it may not know. The proof is on the bytes that real clients receive over TLS."""

import itertools
from random import Random

import pytest

from tests.host.harness import catch_up, hosting, on_turn, step
from tests.host.simulation import cards_in
from zv.game.cards import Card
from zv.game.rules import Rules
from zv.game.steps import BeginRound, Deal
from zv.game.trick import Omens
from zv.net import messages as m
from zv.net.client import LinkBack

RULES = Rules(cards=4, rounds=1, bidding="secret", joker="none")
OMENS = Omens(Card("7H"), Card("QS"))


def hand(codes):
    return tuple(sorted(map(Card, codes.split())))


async def evening(folder, monkeypatch, hands, bids):
    """The bytes that seat 0 and a watcher get, through the bidding, a lost link and a player who leaves."""
    deal = Deal(OMENS, tuple(map(hand, hands)))
    tokens = itertools.count()
    steps = {"between": BeginRound(2), "dealing": deal}
    monkeypatch.setattr("zv.host.table.gameplay.chance_step", lambda state, _: steps.get(state.phase))
    monkeypatch.setattr("zv.host.table.gameplay.now", lambda: "2026-01-01T20:00:00+01:00")
    monkeypatch.setattr("secrets.token_hex", lambda size: "ab" * size)
    monkeypatch.setattr("secrets.token_urlsafe", lambda size: f"{next(tokens):0{size}}")
    monkeypatch.setattr("secrets.choice", lambda letters: letters[0])
    async with hosting(folder) as club:
        anna, bram, cees = await club.game(RULES)
        dirk = await club.watch("Dirk")
        for player, bid in zip((bram, cees), bids, strict=True):
            await player.request(m.Move(player.update.game, player.update.ask.id, bid))
        await anna.catch_up()
        anna.cut()
        await dirk.until(lambda: dirk.table.seats[0].presence == "lost")
        anna.online.set()
        await anna.next(LinkBack)
        await anna.request(m.Abandon())
        await catch_up([anna, dirk])
        # The list of tables goes out by the clock, and only to those who are at none.
        return [[data for data in player.heard if b"\xa6tables" not in data] for player in (anna, dirk)]


async def test_changing_what_a_seat_may_not_know_changes_none_of_its_bytes(tmp_path, monkeypatch):
    own = "AH 2H KC 3D"
    first = await evening(tmp_path / "1", monkeypatch, [own, "KH 5C 6C 9D", "4H AC 2S 8S"], [0, 1])
    second = await evening(tmp_path / "2", monkeypatch, [own, "10S JD 2C 3C", "5D 6D 10H KS"], [8, 5])
    third = await evening(tmp_path / "3", monkeypatch, ["AH 2H KC 4D", "KH 5C 6C 9D", "4H AC 2S 8S"], [0, 1])
    assert first == second
    assert first[0] != third[0]
    assert first[1] == third[1]


@pytest.mark.parametrize("rules", [Rules(cards=5, rounds=1), Rules(cards=4, rounds=1, omens="cards", joker="deck")])
async def test_no_message_names_a_card_before_its_receiver_may_know_it(club, rules):
    club.host.services.chance = Random(1)
    players = await club.game(rules)
    watcher = await club.watch("Dirk")
    hands = {player: set(player.update.view.hand) for player in players} | {watcher: set()}
    omens = players[0].update.view.omens
    public = {omens.blessing, omens.curse}
    while True:
        await catch_up(hands)
        if players[0].table.stage == "over":
            break
        for player, own in hands.items():
            assert set().union(*map(cards_in, player.heard)) == public | own
        public.update(option for option in (await on_turn(players)).update.ask.options[:1] if isinstance(option, str))
        await step(players)
