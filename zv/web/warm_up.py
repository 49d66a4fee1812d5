"""Reading beforehand all that a page would read at its first use, when every table would wait for it."""

import pkgutil
from functools import cache, partial
from importlib import import_module

from zv.controller import learn, menus, records, table
from zv.web import files, render
from zv.words.language import LANGUAGES, _, speaking

_ALSO_IMPORTED_LATE = ("encodings.utf_8_sig", "zv.bots.heuristic.rules_of_thumb", "segno")


@cache
def warm_up() -> None:
    """Load the static files, the templates, the catalogues, and the modules that are imported late."""
    files.served()
    render.load_templates()
    for language in LANGUAGES:
        with speaking(partial(str, language)):
            _("OK")
    for package in (learn, menus, records, table):
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    for name in _ALSO_IMPORTED_LATE:
        import_module(name)
