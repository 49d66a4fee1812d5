"""Loading a bot by its name."""

import sys
from importlib import import_module
from pathlib import Path
from random import Random

from zv.bots.base import Bot, describe_error
from zv.game.refusal import Refusal
from zv.words.paths import typed_path

BUILT_IN = {
    "random": "zv.bots.heuristic.simple:RandomBot",
    "zero": "zv.bots.heuristic.simple:ZeroBot",
    "easy": "zv.bots.heuristic.rules_of_thumb:EasyBot",
    "normal": "zv.bots.heuristic.rules_of_thumb:NormalBot",
    "expert": "zv.bots.search.expert:ExpertBot",
}


def load_bot(spec: str, seed: int | None = None) -> Bot:
    """Make a built-in bot, or a `module:Class`. That runs code: take `spec` from the command line, never a peer."""
    kind = _find_class(spec.strip())
    try:
        bot = kind()
    except (Exception, SystemExit) as error:
        raise Refusal("bot_raised", bot=kind.__name__, method="__init__", error=describe_error(error)) from error
    bot.random = Random(seed)
    return bot


def _find_class(spec: str) -> type[Bot]:
    module_name, _, class_name = BUILT_IN.get(spec.lower(), spec).rpartition(":")
    if not module_name or not class_name:
        raise Refusal("unknown_bot", bot=spec[:60], known=", ".join(BUILT_IN))
    if spec.lower() not in BUILT_IN:
        module_name = _make_importable(module_name)
    try:
        module = import_module(module_name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(f"{error.name}."):
            raise Refusal("bot_module_missing", module=module_name) from None
        raise Refusal("bot_module_broken", module=module_name, error=describe_error(error)) from error
    kind = getattr(module, class_name, None)
    if kind is None:
        raise Refusal("bot_class_missing", module=module_name, name=class_name)
    if not (isinstance(kind, type) and issubclass(kind, Bot)):
        raise Refusal("not_a_bot", name=class_name)
    if kind.__abstractmethods__:
        raise Refusal("bot_incomplete", bot=class_name, method=min(kind.__abstractmethods__))
    return kind


def _make_importable(module: str) -> str:
    """Put the folder of a module, or of a path as a shell completes it, on `sys.path`. Return the name to import."""
    file = typed_path(module)
    folder, name = (file.parent, file.stem) if file.suffix == ".py" or file.name != module else (Path(), module)
    if str(folder.resolve()) not in sys.path:
        sys.path.insert(0, str(folder.resolve()))
    return name
