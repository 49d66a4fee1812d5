"""Imports point one way, and each heavy library stays in its own corner."""

import ast
import doctest
import re
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import pytest

from tests.e2e.processes import processes
from tests.game.games import CASES

PACKAGE = Path(__file__).parents[1] / "zv"
LAYERS = [
    {"version"},
    {"game"},
    {"words"},
    {"net", "bots", "store"},
    {"controller"},
    {"tui", "host", "web", "arena"},
    {"cli"},
    {"__main__"},
]
HEIGHT = {name: height for height, names in enumerate(LAYERS) for name in names} | {"__init__": 5}
CORNERS = {
    "textual": {"tui"},
    "sqlite3": {"store"},
    "websockets": {"net"},
    "h11": {"net"},
    "msgpack": {"net"},
    "zeroconf": {"net", "host"},
    "numpy": {"bots"},
    "jinja2": {"web"},
    "chardet": {"store"},
}
FOLDERS = {
    "net": ["messages", "client"],
    "bots": ["heuristic", "search", "coach", "pool"],
    "store": ["disk", "db", "games", "ranking", "hosting", "spreadsheets", "profile", "club", "backup"],
    "host": ["core", "rooms", "table", "tournament", "server"],
    "controller": ["text", "display", "core", "board", "client", "learn", "records", "club", "menus", "table", "entry"],
    "tui": ["drawing", "blocks", "table", "page", "screens"],
}
"""Within a package, a subfolder imports only the subfolders before it."""
MOST_MODULES = 12
PURE = {"__future__", "collections", "contextlib", "enum", "json", "msgspec", "random", "typing", "zv"}


def imports_of(path):
    """The dotted path of each thing that a module imports, also lazily or for types alone."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def imports():
    """Each import in the package: the part that it stands in, and the path of what it imports."""
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        yield from ((part, names) for names in imports_of(path))


def test_imports_point_one_way():
    inner = {(part, names[1]) for part, names in imports() if names[0] == "zv" and names[1] != part}
    assert ("tui", "game") in inner
    assert {(part, other) for part, other in inner if HEIGHT[other] >= HEIGHT[part]} == set()


@pytest.mark.parametrize("package", FOLDERS)
def test_folders_import_one_way(package):
    order, crossings = FOLDERS[package], set()
    for path in (PACKAGE / package).rglob("*.py"):
        own = path.relative_to(PACKAGE / package).parts[0].removesuffix(".py")
        crossings |= {(own, names[2]) for names in imports_of(path) if names[:2] == ["zv", package]}
    between_folders = {(own, other) for own, other in crossings if own in order and other in order}
    assert any(own != other for own, other in between_folders)
    assert {(own, other) for own, other in between_folders if order.index(other) > order.index(own)} == set()


@pytest.mark.parametrize("package", FOLDERS)
def test_every_folder_has_its_place_in_the_order_and_stays_small(package):
    folders = {path.parent for path in (PACKAGE / package).glob("*/__init__.py")}
    assert [folder.name for folder in folders if folder.name not in FOLDERS[package]] == []
    assert [folder.name for folder in folders if len(list(folder.glob("[a-z]*.py"))) > MOST_MODULES] == []


def test_the_map_has_a_line_for_every_folder_and_no_other():
    page = (PACKAGE.parent / "docs" / "architecture.md").read_text("utf-8")
    folders = {path.parent.relative_to(PACKAGE).as_posix() for path in PACKAGE.glob("*/**/__init__.py")}
    assert set(re.findall(r"^\| `([a-z/]+)/` \|", page, re.MULTILINE)) == folders


@pytest.mark.parametrize("package", ["bots", "store", "host", "controller"])
def test_the_tests_mirror_the_tree(package):
    folders = {path.parent.name for path in (PACKAGE.parent / "tests" / package).glob("*/test_*.py")}
    assert folders and folders <= set(FOLDERS[package])


def test_no_type_name_is_defined_twice():
    names = Counter(
        ast.unparse(node.targets[0]).lstrip("_") if isinstance(node, ast.Assign) else node.name.lstrip("_")
        for path in PACKAGE.rglob("*.py")
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.ClassDef | ast.Assign)
    )
    types = {name: count for name, count in names.items() if re.fullmatch(r"[A-Z]+[a-z]\w*", name)}
    assert "Rules" in types and [name for name, count in types.items() if count > 1] == []


def test_the_host_and_the_arena_do_without_the_controller():
    assert {part for part, names in imports() if names[:2] == ["zv", "controller"]} <= {
        "controller",
        "tui",
        "web",
        "cli",
    }


def test_no_modules_import_each_other_in_a_circle():
    """Also not lazily, or for types alone."""
    paths = {".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path for path in PACKAGE.rglob("*.py")}
    paths = {name.removesuffix(".__init__"): path for name, path in paths.items()}

    def needs(path):
        for node in ast.walk(ast.parse(path.read_bytes())):
            for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
                module = getattr(node, "module", None)
                yield next((name for name in (f"{module}.{alias.name}", module or alias.name) if name in paths), None)

    graph = {name: set(needs(path)) - {None} for name, path in paths.items()}
    assert "zv.controller.display.display" in graph["zv.tui.app"]
    TopologicalSorter(graph).prepare()


def test_libraries_stay_in_their_corners():
    assert {(part, names[0]) for part, names in imports() if part not in CORNERS.get(names[0], {part})} == set()


def test_the_rules_import_nothing_that_does_input_or_output():
    assert {names[0] for part, names in imports() if part == "game"} <= PURE


@pytest.mark.parametrize(
    "arguments", [["--help"], ["score", str(CASES / "legal" / "default.json")], ["host", "--help"], ["rules"], ["help"]]
)
def test_plain_commands_load_nothing_heavy(arguments):
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "zv", *arguments], capture_output=True, text=True, check=True
    )
    loaded = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "zv.cli" in loaded
    assert loaded & {"textual", "numpy", "websockets", "cryptography", "zeroconf"} == set()


@pytest.mark.parametrize("module", ["cards", "places", "rules", "trick"])
def test_the_examples_in_the_docstrings_hold(module):
    result = doctest.testmod(import_module(f"zv.game.{module}"))
    assert result.attempted and not result.failed


async def test_a_headless_host_plays_a_game_without_textual_or_numpy(tmp_path):
    async with processes(tmp_path) as zv:
        options = ["--bind", "127.0.0.1", "--port", 0, "--players", 3, "--bots", 2, "--pace", 0, "--rule", "rounds=1"]
        host = await zv("host", "host", "--headless", "--web", *options, PYTHONPROFILEIMPORTTIME="1")
        await zv("bot", "bot", (await host.says(r"zv join (\S+)"))[1])
        await host.says("Won by")
    loaded = {line.rpartition("|")[2].strip() for line in host.output.splitlines()}
    assert "websockets" in loaded
    assert loaded & {"textual", "numpy"} == set()
