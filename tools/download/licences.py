"""The licences of what a download holds, found by asking who installed each of its files."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

_LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice|authors)(?!.*\.pyc?$)", re.IGNORECASE)


class Package(NamedTuple):
    name: str
    texts: tuple[Path, ...]
    declared: str = ""
    """The licence's name, for a package that comes without its text."""


def write_licences(folder: Path, files: Iterable[Path]) -> None:
    """One file for each package. A file of unknown origin stops the build."""
    owners = {Path(os.path.normpath(path)): package for path, package in (*_conda_files(), *_python_package_files())}
    packages = {package for package in owners.values() if re.match(r"pyinstaller-\d", package.name)}  # starts Python
    for file in files:
        package = owners.get(Path(os.path.normpath(file))) or _python_itself(file) or _debian_package(file)
        if not package or not (package.texts or package.declared):
            raise SystemExit(f"Found no licence for {file}. Build with a Python from python.org or conda-forge.")
        packages.add(package)
    folder.mkdir()
    for package in packages:
        text = b"\n\n".join(path.read_bytes() for path in package.texts) or f"Licence: {package.declared}\n".encode()
        (folder / f"{package.name}.txt").write_bytes(text)


def _python_package_files() -> Iterator[tuple[Path, Package]]:
    for distribution in metadata.distributions():
        files, about = distribution.files or (), distribution.metadata
        texts = [Path(file.locate()) for file in files if any(map(_LICENCE_FILE.match, file.parts))]
        name, declared = f"{about['Name']}-{about['Version']}", about.get("License-Expression") or about.get("License")
        package = Package(name.lower(), tuple(filter(Path.is_file, texts)), declared or "")
        yield from ((Path(file.locate()), package) for file in files)


def _conda_files() -> Iterator[tuple[Path, Package]]:
    for path in Path(sys.base_prefix).glob("conda-meta/*.json"):
        record = json.loads(path.read_bytes())
        texts = Path(record["extracted_package_dir"], "info", "licenses").rglob("*")
        name = f"{record['name']}-{record['version']}"
        package = Package(name, tuple(sorted(filter(Path.is_file, texts))), record.get("license", ""))
        yield from ((Path(sys.base_prefix, file), package) for file in record["files"])


def _python_itself(file: Path) -> Package | None:
    """Its licence also covers the libraries that its installers bring."""
    if not file.resolve().is_relative_to(Path(sys.base_prefix).resolve()) or sys.base_prefix == "/usr":
        return None
    folders = sysconfig.get_path("stdlib"), sys.base_prefix
    texts = tuple(path for folder in folders for path in Path(folder).glob("LICENSE*.txt"))
    return Package(f"python-{sys.version.split()[0]}", texts)


def _debian_package(file: Path) -> Package | None:
    """With the common licences that its copyright file only refers to."""
    if not shutil.which("dpkg-query"):
        return None
    pattern = "*" + str(file.resolve()).removeprefix("/usr")
    owner = subprocess.run(["dpkg-query", "--search", pattern], capture_output=True, text=True).stdout.partition(":")[0]
    terms = Path("/usr/share/doc", owner, "copyright")
    if not owner or not terms.exists():
        return None
    common = sorted(set(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", terms.read_text(errors="replace"))))
    return Package(owner, (terms, *filter(Path.is_file, map(Path, common))))
