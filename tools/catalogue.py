"""Bring the gettext catalogues in step with the source, and compile them: `python -m tools.catalogue`."""

import ast
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).parents[1] / "zv"
CATALOGUES = sorted((PACKAGE / "words" / "locales").glob("*.po"))


def source_messages() -> Catalog:
    """Read from the syntax tree: before Python 3.12, Babel's own extractor misses calls within f-strings."""
    template = Catalog()
    for path in sorted(PACKAGE.rglob("*.py")):
        calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            texts = [argument.value for argument in call.args if isinstance(argument, ast.Constant)]
            match getattr(call.func, "id", None), texts:
                case "_" | "N_", [message]:
                    template.add(message)
                case "ngettext", [one, many]:
                    template.add((one, many))
                case "pgettext", [context, message]:
                    template.add(message, context=context)
    return template


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file)


def compile_catalogue(path: Path) -> None:
    with path.with_suffix(".mo").open("wb") as file:
        write_mo(file, read(path))


def main() -> None:
    for path in CATALOGUES:
        catalogue = read(path)
        catalogue.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalogue, width=110, ignore_obsolete=True)
        compile_catalogue(path)
        missing = sum(not (all(one.string) if one.pluralizable else one.string) for one in catalogue if one.id)
        print(f"{path.name}: {len(catalogue)} messages, {missing} without a translation")


if __name__ == "__main__":
    main()
