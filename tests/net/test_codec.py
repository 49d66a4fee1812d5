"""The decoders give a well-typed message or a refusal, whatever they are fed."""

import re

import msgpack
import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.compat.conversation import recorded
from zv.game.cards import Card
from zv.game.ranking import GameSummary, PlayerPage
from zv.game.refusal import Refusal
from zv.game.standings import TableResult, standings_of
from zv.game.view import Ask
from zv.net import messages as m
from zv.net.codec import decode_from_client, decode_from_host, encode
from zv.net.vetting import vet

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=300)
LINES = recorded()
BY_KIND = {(line["from"], line["message"]["type"], len(line["message"])): line for line in LINES}

values = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text() | st.binary()
    | st.builds(msgpack.Timestamp, st.integers(0, 9)) | st.sampled_from(["AH", "JOKER", "play", "over"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text() | st.binary(), inner, max_size=4),
    max_leaves=6,
)  # fmt: skip


@st.composite
def spoiled(draw, value):
    """A real message with one part, at any depth, replaced or left out."""
    if not isinstance(value, dict | list) or not value or draw(st.integers(0, 9)) == 9:
        return draw(values)
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    value = value.copy()
    if draw(st.integers(0, 5)) == 5:
        del value[key]
    else:
        value[key] = draw(spoiled(value[key]))
    return value


def decodes_or_refuses(data):
    for decode in (decode_from_client, decode_from_host):
        try:
            message = decode(data)
        except Refusal as refusal:
            assert refusal.code in ("bad_message", "unknown_message", "message_too_large")
            encode(m.Refused(refusal.code, refusal.details, ref=getattr(refusal, "ref", None)))
        else:
            assert message is None or isinstance(message, m.Message)


@SEEDED
@given(st.binary() | values.map(msgpack.packb))
def test_any_bytes(data):
    decodes_or_refuses(data)


@SEEDED
@given(st.sampled_from([line["message"] for line in BY_KIND.values()]).flatmap(spoiled))
def test_a_real_message_with_a_wrong_part(fields):
    decodes_or_refuses(msgpack.packb(fields))


@SEEDED
@given(
    st.sampled_from([msgpack.packb(line["message"]) for line in BY_KIND.values()]),
    st.integers(0),
    st.binary(max_size=3),
)
def test_a_real_message_with_wrong_bytes(data, place, junk):
    place %= len(data)
    decodes_or_refuses(data[:place] + junk + data[place + 1 :])


TABLE = decode_from_host(msgpack.packb(next(x["message"] for x in LINES if x["message"].get("stage") == "playing")))
UPDATES = [
    x["message"] for x in LINES if x["message"]["type"] == "update" and x["message"]["view"]["seat"] == TABLE.you
]


@SEEDED
@given(st.sampled_from(UPDATES).flatmap(spoiled))
def test_an_update_that_passes_the_vetting_is_safe_to_index_with(fields):
    try:
        update = vet(decode_from_host(msgpack.packb(fields)), TABLE)
    except Refusal:
        return
    if isinstance(update, m.Update):
        view = update.view
        for seat in (view.dealer, view.leader, *view.turn, *view.winners, *(trick.winner for trick in view.tricks)):
            assert seat >= 0 and TABLE.seats[seat] and view.totals[seat] is not None
        assert set(view.legal_cards) <= set(view.hand)
        assert all(type(card) is Card for card in view.hand)


def test_what_only_a_later_version_knows_is_skipped():
    fields = next(update for update in UPDATES if update.get("events"))
    later = fields | {
        "mood": 1,
        "view": fields["view"] | {"mood": 1},
        "events": [{"event": "cheer"}, *fields["events"]],
    }
    assert decode_from_host(msgpack.packb(later)) == decode_from_host(msgpack.packb(fields))
    assert decode_from_host(msgpack.packb({"type": "fireworks"})) is None


def test_values_that_only_a_later_version_knows_are_shown_or_skipped():
    def read(fields, table=None):
        return vet(decode_from_host(msgpack.packb(fields)), table)

    fields = msgpack.unpackb(encode(TABLE))
    rules = fields["rules"] | {"joker": "wild", "trumps": 2, "exact_bonus": 7}
    seats = [seat | {"level": "genius", "presence": "asleep"} for seat in fields["seats"]]
    table = read(fields | {"stage": "paused", "rules": rules, "seats": seats})
    assert (table.stage, table.seats[0].level, table.seats[0].presence) == ("playing", "genius", "lost")
    assert (table.unknown_rules, table.rules.exact_bonus) == (("joker=wild", "trumps=2"), 7)
    listed = {"id": "abc", "stage": "paused", "rules": rules, "players": []}
    assert read({"type": "tables", "tables": [listed]}).tables[0].rules == table.rules

    view = UPDATES[0]["view"] | {"phase": "passing", "rules": rules}
    ask = {"id": 1, "kind": "pass", "options": ["left", 2]}
    assert read(UPDATES[0] | {"view": view, "ask": ask}, TABLE).ask == Ask(1, "pass", ("left", 2))
    bidding = next(update for update in UPDATES if update.get("ask", {}).get("kind") == "bid")
    assert read(bidding | {"ask": bidding["ask"] | {"options": [1, 99]}}, TABLE).ask.options == (1, 99)
    may = [{"type": "dance"}, {"type": "start"}, {"type": "add_bot", "level": "genius"}]
    assert read({"type": "rights", "may": may}, TABLE).may == (m.Start(), m.AddBot())


STANDINGS = standings_of([TableResult(game=1, id="a", players=("A", "B", "C"), totals=(1, 2, 4))])
GAME = GameSummary(id="a", played=1, players=("A", "B", "C"), totals=(1, 2, 4), seat=1)
AT_TABLE = m.TournamentTable(id="a", players=GAME.players, totals=GAME.totals, round=1, done=False)
SINCE_THE_RELEASE = [
    TABLE,
    m.Rights((m.Claim(1), m.Remove("A"), m.SetRules({})), 3.5, (1,)),
    m.EveningInfo(STANDINGS),
    m.TournamentInfo(
        id="a",
        stage="playing",
        rules=TABLE.rules,
        games=2,
        name="A",
        entrants=TABLE.seats,
        tables=(AT_TABLE,),
        standings=STANDINGS,
    ),
    m.HostStatus((m.WaitingClaim(table="a", name="A", holder="B"),)),
    m.Profile(PlayerPage(name="A", rating=1.5, games=(GAME,))),
    m.Games((GAME,)),
    m.Identity(name="A", account="B", counts_for="C", conflicts=("too_late",)),
]


@SEEDED
@given(st.sampled_from([msgpack.unpackb(encode(message)) for message in SINCE_THE_RELEASE]).flatmap(spoiled))
def test_what_passes_the_vetting_holds_only_plain_text(fields):
    try:
        message = decode_from_host(msgpack.packb(fields))
        message = message and vet(message, TABLE)
    except Refusal:
        return
    if message and not isinstance(message, m.Rights):
        assert not re.search(r"\\u00[01]|\\[nrtbf]", msgspec.json.encode(message).decode().replace("\\\\", ""))


def test_only_the_start_of_a_hosts_long_name_is_cleaned():
    accents = "\u0301" * 120_000 + "\u0316" * 120_000
    assert vet(m.Nudged(f"a{accents}b"), TABLE).name == "\u00e1\u0301\u0301\u0301"


def test_a_refusal_of_a_wrong_field_does_not_repeat_a_password():
    with pytest.raises(Refusal) as refused:
        decode_from_client(msgpack.packb({"type": "sign_in", "name": "Anna", "password": ["hunter2"]}))
    assert "hunter2" not in str(refused.value)
