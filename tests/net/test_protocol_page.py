"""`docs/protocol.md` must be complete and true."""

import asyncio
import json
import re
import sys
from pathlib import Path
from typing import get_args

import msgpack
import msgspec
import pytest

from tests.host.harness import hosting
from zv.game.cards import Card
from zv.game.events import Event
from zv.game.ranking import PlayerFigures
from zv.game.record_json import MOST_BYTES
from zv.game.state import SheetRow
from zv.game.view import Ask, View
from zv.net import limits
from zv.net import messages as m
from zv.net.codec import decode_from_client, decode_from_host
from zv.net.vetting import vet
from zv.store.ranking.passwords import PASSWORD_LENGTHS
from zv.words.plain import MOST_CHAT, MOST_NAME
from zv.words.refusals import SENTENCES

PAGE = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text(encoding="utf-8")
EXAMPLES = [
    json.loads(example)
    for block in re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)
    for example in re.split(r"\n(?=\{)", block)
]
FROM_CLIENT = {kind.__struct_config__.tag: kind for kind in get_args(m.FromClient)}


def test_every_example_decodes_with_all_its_keys():
    table, events = None, set()
    for example in EXAMPLES:
        if "event" in example:
            value = msgspec.convert(example, Event, dec_hook=lambda _, code: Card(code))
            events.add(type(value))
        elif example["type"] in FROM_CLIENT:
            value = decode_from_client(msgpack.packb(example))
        else:
            value = vet(decode_from_host(msgpack.packb(example)), table)
            table = value if isinstance(value, m.TableInfo) else table
        assert set(example) - {"type", "event"} <= set(value.__struct_fields__)
    assert events == set(get_args(Event))


@pytest.mark.parametrize("kind", get_args(m.FromClient | m.FromHost), ids=lambda kind: kind.__name__)
def test_every_message_is_there_with_its_fields_and_which_may_be_left_out(kind):
    fields = [f"`{field.name}{'' if field.required else '?'}`" for field in msgspec.structs.fields(kind)]
    fields.remove("`ref?`")
    if kind in (m.TableInfo, m.Update, m.TournamentInfo):
        assert {field for field in fields if field not in PAGE} <= {"`unknown_rules?`"}  # which is never sent
    else:
        assert f"| `{kind.__struct_config__.tag}` | {', '.join(fields)}".rstrip() + " |" in PAGE


def test_every_part_of_a_message_is_named():
    parts = (m.TableSummary, m.SeatInfo, m.WatcherInfo, m.RankingRow, PlayerFigures, View, Ask, SheetRow)
    assert [field for part in parts for field in part.__struct_fields__ if f"`{field}`" not in PAGE] == []


def test_the_refusals_and_the_limits_are_the_real_ones():
    refusals = PAGE.partition("| refusal |")[2].partition("\n\n")[0]
    table = PAGE.partition("## Limits")[2]
    codes = re.findall(r"`(\w+)`", "".join(row.split("|")[1] for row in refusals.splitlines()[1:]) + table)
    assert len(codes) > 20 and set(codes) <= set(SENTENCES)
    for phrase in (
        f"{limits.CLIENT_MESSAGE_BYTES:,} bytes",
        f"{limits.NESTING} levels deep, {limits.CLIENT_ITEMS} items",
        f"{limits.HOST_MESSAGE_BYTES:,} bytes, {limits.NESTING} levels, {limits.HOST_ITEMS:,} items",
        f"{limits.MESSAGES_PER_SECOND} a second, {limits.MESSAGE_BURST} in a burst",
        f"link | {limits.BACKLOG_BYTES:,} |",
        f"{limits.HELLO_SECONDS:g} s each",
        f"connections | {limits.CONNECTIONS},",
        f"address | {limits.CONNECTIONS_PER_ADDRESS};",
        f"table | {limits.WATCHERS} |",
        f"name | 1 to {MOST_NAME} characters",
        f"line | 1 to {MOST_CHAT} characters",
        f"{PASSWORD_LENGTHS[0]} to {PASSWORD_LENGTHS[-1]} characters",
        f"deserted tables | {limits.DESERTED_TABLES:,} |",
        f"{limits.CODE_GUESSES}, then one in {limits.CODE_GUESS_SECONDS} s",
        f"{limits.QUICK_ACCOUNTS}, then one in {limits.QUICK_ACCOUNT_SECONDS} s",
        f"once in {limits.TAKE_BACK_SECONDS} s",
        f"file | {MOST_BYTES:,} bytes",
    ):
        assert phrase in table


async def test_the_example_client_plays_a_game(tmp_path):
    [program] = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    async with hosting(tmp_path, save=tmp_path / "games") as club:
        await club.open(starts_at=3, bots=2)
        process = await asyncio.create_subprocess_exec(sys.executable, "-c", program, f"127.0.0.1:{club.host.port}")
        assert await asyncio.wait_for(process.wait(), 60) == 0
    assert "Tiny" in next((tmp_path / "games").iterdir()).read_text()
