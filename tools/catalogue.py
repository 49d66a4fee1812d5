"""Bring the gettext catalogues in step with the source, and compile them: `python -m tools.catalogue`.

A language is a folder with a `.po` file for each part of zv. A message that several parts use stands in the lowest.
"""

import ast
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).parents[1] / "zv"
LANGUAGES = sorted(path for path in (PACKAGE / "words" / "locales").iterdir() if path.is_dir())
PARTS = ("game", "words", "store", "bots", "controller", "tui", "web", "cli")


def source_messages() -> dict[str, Catalog]:
    """Read from the syntax tree: before Python 3.12, Babel's own extractor misses calls within f-strings."""
    templates, homes = {part: Catalog() for part in PARTS}, {}
    for part in PARTS:
        for path in sorted((PACKAGE / part).rglob("*.py")):
            for message, context in _messages(path):
                templates[homes.setdefault((message, context), part)].add(message, context=context)
    return templates


def _messages(path: Path):
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        texts = [argument.value for argument in call.args if isinstance(argument, ast.Constant)]
        match getattr(call.func, "id", None), texts:
            case "_" | "N_", [message]:
                yield message, None
            case "ngettext" | "Nn_", [one, many]:
                yield (one, many), None
            case "pgettext", [context, message]:
                yield message, context


def read(language: Path) -> Catalog:
    """All parts of one language."""
    whole = Catalog(locale=language.name, fuzzy=False)
    for path in sorted(language.glob("*.po")):
        with path.open("rb") as file:
            for message in read_po(file):
                if message.id:
                    whole[message.id] = message
    return whole


def compile_catalogue(language: Path) -> None:
    with language.with_suffix(".mo").open("wb") as file:
        write_mo(file, read(language))


def main() -> None:
    for language in LANGUAGES:
        known = read(language)
        for part, template in source_messages().items():
            catalogue = Catalog(locale=language.name)
            for message in filter(lambda message: message.id, template):
                found = known.get(message.id, message.context)
                catalogue.add(message.id, found.string if found else None, context=message.context)
                if not (found and (all(found.string) if found.pluralizable else found.string)):
                    print(f"{language.name}/{part}.po lacks: {message.id!r}")
            if len(catalogue):
                with (language / f"{part}.po").open("wb") as file:
                    file.write(b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n')
                    write_po(file, catalogue, width=110, omit_header=True)
        compile_catalogue(language)


if __name__ == "__main__":
    main()
