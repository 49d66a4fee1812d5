"""What travels and what is stored may only grow."""

import ast
import pkgutil
from importlib import import_module
from pathlib import Path
from typing import Literal

import pytest
from msgspec import Struct, defstruct, inspect

import zv.store
from tests.compat.fields import FORMATS, PROMISED, _lines, broken, todays_fields

READERS = ("decode", "decode_or_none", "Decoder", "convert", "VersionedFile", "_HandEditedFile", "__init__", "_load")


def test_no_promised_field_is_renamed_retyped_or_dropped():
    assert broken(set(PROMISED.read_text(encoding="utf-8").splitlines()), todays_fields()) == []


def test_every_field_of_today_is_promised():
    missing = todays_fields() - set(PROMISED.read_text(encoding="utf-8").splitlines())
    assert missing == set(), "if these are meant, run: python -m tests.compat.fields"


@pytest.mark.parametrize(
    ("fields", "breaks"),
    [
        ([("level", Literal["easy", "hard"]), ("wins", int | None, 0), ("more", int, 0)], False),
        ([("level", str, ""), ("wins", int, 0)], False),
        ([("level", Literal["easy"]), ("victories", int, 0)], True),
        ([("level", Literal["simple"]), ("wins", int, 0)], True),
        ([("level", Literal["easy"]), ("wins", int, 1)], True),
        ([("level", Literal["easy"]), ("wins", str, 0)], True),
        ([("more", int), ("level", Literal["easy"]), ("wins", int, 0)], True),
    ],
)
def test_growing_passes_and_nothing_else_does(fields, breaks):
    def lines(fields):
        return set(_lines("seat", inspect.type_info(defstruct("Seat", fields))))

    assert bool(broken(lines([("level", Literal["easy"]), ("wins", int, 0)]), lines(fields))) == breaks


def test_every_struct_that_the_store_reads_is_a_listed_format():
    store = Path(zv.store.__file__).parent
    listed, read = [pkgutil.resolve_name(where) for where in FORMATS.values()], set()
    for path in store.rglob("[a-z]*.py"):
        names = vars(import_module(".".join(["zv.store", *path.relative_to(store).with_suffix("").parts])))
        calls = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))
        for call in (call for call in calls if ast.unparse(call.func).rpartition(".")[2] in READERS):
            read.update(
                names.get(node.id)
                for node in ast.walk(call)
                if isinstance(node, ast.Name) and isinstance(names.get(node.id), type)
            )
    structs = {kind for kind in read if issubclass(kind, Struct)}
    assert len(structs) > 10
    assert {
        kind for kind in structs if not any(isinstance(one, type) and issubclass(one, kind) for one in listed)
    } == set()
