"""Every field that travels or is stored, a line each. `fields.txt` holds those that are promised.

`python -m tests.compat.fields` adds today's new lines to that file. It never removes one.
"""

import hashlib
import pkgutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec import inspect

from zv.store.db.schema import MIGRATIONS
from zv.store.profile.keyring import Keyring

PROMISED = Path(__file__).with_suffix(".txt")
FORMATS = {
    "from client": "zv.net.messages:FromClient",
    "from host": "zv.net.messages:FromHost",
    "record": "zv.game.record:Record",
    "step": "zv.game.steps:Step",
    "step back": "zv.store.hosting.running_game:TakenBack",
    "table": "zv.store.hosting.tables:TableState",
    "tournament": "zv.store.hosting.tables:TournamentState",
    "evening": "zv.store.hosting.evenings:Evening",
    "hosted game": "zv.game.ranking:GameSummary",
    "order": "zv.store.hosting.orders:Order",
    "order's outcome": "zv.store.hosting.orders:OrderResult",
    "settings": "zv.store.profile.settings:Settings",
    "browser's settings": "zv.store.profile.settings:Settings",
    "keyring": "zv.store.profile.keyring:_KeyringEntry",
    "held seat": "zv.store.profile.keyring:HeldSeat",
    "history": "zv.store.games.history:_SummaryColumn",
    "paper game": "zv.store.games.paper:PaperGame",
    "outcome": "zv.store.games.outcome:Outcome",
    "rating move": "zv.store.ranking.ratings:RatingUpdate",
    "score pad": "zv.store.profile.pad:Pad",
    "backup": "zv.store.backup:_Manifest",
    "training": "zv.store.profile.training:_StoredTraining",
}
"""A name that stays, and where its type is today. A new format needs one line here."""


def todays_fields():
    types = {name: inspect.type_info(pkgutil.resolve_name(where)) for name, where in FORMATS.items()}
    return {line for name, kind in types.items() for line in _lines(name, kind)} | {*_keyring_versions(), *_database()}


def broken(promised, today):
    """What is gone, and what old data or an old peer would lack. A list of words may grow into any text."""
    gone = {line for line in promised - today if line.partition(" is the word ")[0] + " is text" not in today}
    gone -= {line for line in gone if line.endswith(" is required") and _is_optional(line, today)}
    maps = {line.removesuffix(" is a map") for line in promised}
    demanded = {line for line in today - promised if line.endswith(" is required") and line.rpartition(".")[0] in maps}
    return sorted(gone | demanded)


def _is_optional(line, today):
    return any(other.startswith(line.replace(" is required", " defaults to ")) for other in today)


def _lines(path, kind):
    match kind:
        case inspect.UnionType():
            for member in kind.types:
                yield from _lines(path, member)
        case inspect.StructType() | inspect.NamedTupleType():
            yield from _struct(path, kind)
        case inspect.LiteralType():
            yield from (f"{path} is the word {value}" for value in kind.values)
        case inspect.CollectionType():
            yield from _lines(f"{path}[]", kind.item_type)
        case inspect.TupleType():
            for index, item in enumerate(kind.item_types):
                yield from _lines(f"{path}[{index}]", item)
        case inspect.DictType():
            yield from _lines(f"{path}{{}}", kind.value_type)
        case inspect.StrType() | inspect.CustomType():
            yield f"{path} is text"
        case _:
            yield f"{path} is {type(kind).__name__.removesuffix('Type').lower()}"


def _struct(path, kind):
    if getattr(kind, "tag", None):
        path = f"{path}({kind.tag_field}={kind.tag})"
        if ".may[]" in path:  # a right is a message from a client, whose fields are listed there
            yield f"{path} is a request"
            return
    is_list = getattr(kind, "array_like", True)
    yield f"{path} is a {'list' if is_list else 'map'}"
    for index, field in enumerate(kind.fields):
        own = f"{path}[{index}]" if is_list else f"{path}.{field.encode_name}"
        if field.encode_name != "ref":
            yield f"{own} is required" if field.required else f"{own} defaults to {_default(field)}"
        yield from _lines(own, field.type)


def _default(field):
    value = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
    return "its own defaults" if isinstance(value, msgspec.Struct) else msgspec.json.encode(value).decode()


def _keyring_versions():
    """`VersionedFile` writes the version beside the fields of a type, so this reads it from real files."""
    with TemporaryDirectory() as folder:
        keyring = Keyring(Path(folder))
        keyring.trust("host")
        keyring.hold("host", "table", "Anna", "127.0.0.1", "laptop", "")
        for name, prefix in (("keyring", "host"), ("held seat", "held")):
            [file] = Path(folder).glob(f"keyring/{prefix}*.json")
            if type(msgspec.json.decode(file.read_bytes()).get("version")) is int:
                yield from (f"{name}.version is int", f"{name}.version is required")


def _database():
    with closing(sqlite3.connect(":memory:")) as db:
        for statement in (statement for migration in MIGRATIONS for statement in migration):
            db.execute(statement)
        query = "SELECT t.name, c.cid, c.name, c.type FROM sqlite_master t, pragma_table_info(t.name) c"
        for table, number, column, kind in db.execute(query):
            yield f"database {table}[{number}] is {column} {kind}"
    for number, released in enumerate(MIGRATIONS[:2], 1):
        yield f"database migration {number} is {hashlib.sha256(repr(released).encode()).hexdigest()[:16]}"


if __name__ == "__main__":
    lines = {*PROMISED.read_text(encoding="utf-8").splitlines(), *todays_fields()}
    PROMISED.write_text("".join(f"{line}\n" for line in sorted(lines)), encoding="utf-8")
