"""What PyInstaller puts in the folder. It runs this file with its own names defined."""

import sys
from importlib import metadata
from pathlib import Path

PROJECT = Path(SPECPATH).parents[1]
sys.path.insert(0, str(PROJECT))

from tools.download.licences import write_licences

files = [path for path in (PROJECT / "zv").rglob("*") if path.is_file() and path.suffix not in (".pyc", ".po")]
own_modules = [".".join(path.relative_to(PROJECT).with_suffix("").parts) for path in files if path.suffix == ".py"]
# PyInstaller cannot see what is imported by name, as commands, bots and widgets are, or by compiled code.
hidden = [name.removesuffix(".__init__") for name in own_modules]
parts = {"textual": "textual/widgets/", "rich": "rich/_unicode_data/", "zeroconf": "", "chardet": ""}
for library, start in parts.items():
    paths = [file.as_posix() for file in metadata.files(library) if file.suffix in (".py", ".so", ".pyd")]
    names = [path.split(".")[0].removesuffix("/__init__") for path in paths if path.startswith(start)]
    hidden += [name.replace("/", ".") for name in names]
data = [(str(path), str(path.parent.relative_to(PROJECT))) for path in files if path.suffix != ".py"]
data += [(str(file.locate()), str(file.parent)) for file in metadata.files("chardet") if file.suffix == ".bin"]
# Libraries use these when they happen to be installed. zv does without, and readline would bring the GPL.
unused = """
    _pytest aiohttp attr attrs babel dbm hypothesis IPython ipywidgets lxml mypy numpy.f2py numpy.testing pandas PIL
    pkg_resources psutil pytest readline setuptools textual_dev tkinter tree_sitter uvloop yaml
"""

found = Analysis(
    [str(PROJECT / "zv" / "cli" / "frozen.py")],
    pathex=[str(PROJECT)],
    hiddenimports=hidden,
    excludes=unused.split(),
    datas=data,
)
# Windows 10 and later have their own C runtime.
binaries = [entry for entry in found.binaries if not entry[0].lower().startswith(("ucrtbase", "api-ms-win-"))]
program = EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name="zv", upx=False)
folder = Path(COLLECT(program, binaries, found.datas, name="zv", upx=False).name)

sources = {Path(source) for _name, source, kind in [*found.pure, *binaries] if kind != "SYMLINK" and source != "-"}
write_licences(folder / "licences", {source for source in sources if not source.is_relative_to(PROJECT / "zv")})
(folder / "licences" / "zv.txt").write_bytes((PROJECT / "LICENSE").read_bytes())
for page in ("beginnen.md", "spelen.md", "playing.md"):
    (folder / page).with_suffix(".txt").write_bytes((PROJECT / "docs" / page).read_bytes())
