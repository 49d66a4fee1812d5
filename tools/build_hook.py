"""Compile the gettext catalogues whenever the project is built or installed."""

from pathlib import Path
from runpy import run_path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, object]) -> None:
        catalogue = run_path(str(Path(self.root, "tools", "catalogue.py")))
        for language in catalogue["LANGUAGES"]:
            catalogue["compile_catalogue"](language)
