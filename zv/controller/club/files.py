"""Choosing a file or a folder on this machine, by keyboard."""

import asyncio
import os
import sys
from collections.abc import Callable
from pathlib import Path
from string import ascii_uppercase

from msgspec import Struct

from zv.controller.core.dialogs import Choice, Form
from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display import display as d
from zv.controller.text.lines import Line
from zv.game.refusal import Refusal
from zv.words.dates import short_date
from zv.words.language import _
from zv.words.paths import typed_path
from zv.words.plain import plain

_MOST_LISTED = 500
_HERE = "here"
_UP = "up"

PathTest = Callable[[Path], bool]


class _Entry(Struct, frozen=True):
    path: Path
    is_folder: bool
    changed: int | None = None


class FileChooser:
    """Opens a `FileBrowser` in the folder in which the last one was left."""

    def __init__(self, user: User) -> None:
        self._user = user
        self._folder = Path.cwd()

    async def choose(
        self, title: str, here: str, wanted: PathTest | None = None, fits: PathTest = Path.is_dir
    ) -> Path | None:
        """Ask for a folder that `fits`, or for a file that is `wanted`. `here` is the row that chooses a folder."""
        browser = FileBrowser(self._user, title, here, wanted, fits)
        try:
            await browser.enter(self._folder)
        except Refusal:
            await browser.enter(Path.home())
        chosen = await self._user.open(browser)
        self._folder = browser.folder
        return chosen


class FileBrowser(Page[Path]):
    has_fixed_words = True
    folder: Path
    _entries: list[_Entry]
    _is_fit: bool

    def __init__(self, user: User, title: str, here: str, wanted: PathTest | None, fits: PathTest) -> None:
        super().__init__(user)
        self._title = title
        self._here = here
        self._wanted = wanted
        self._fits = fits

    async def enter(self, folder: Path) -> None:
        self._entries, self._is_fit = await asyncio.to_thread(lambda: (self._list(folder), self._fits(folder)))
        self.folder = folder

    def show(self) -> d.Display:
        rows = [d.Row(d.cells(Line(self._here, "strong"), ""), f"{_HERE}:{self.folder}")] if self._is_fit else []
        if self.folder.parent != self.folder:
            rows.append(d.Row(d.cells(Line(f".. {_('up')}", "quiet"), ""), f"{_UP}:{self.folder}"))
        for entry in self._entries[:_MOST_LISTED]:
            name = plain(entry.path.name or str(entry.path)) + ("/" if entry.is_folder and entry.path.name else "")
            changed = Line(short_date(entry.changed) if entry.changed else "", "quiet")
            rows.append(d.Row(d.cells(Line(name, "plain" if entry.is_folder else "news"), changed), str(entry.path)))
        columns = (d.Column(_("name"), numeric=False), d.Column(_("changed"), numeric=False))
        actions = (
            *d.row_actions("choose", _("choose"), self._choose, [row.key for row in rows]),
            d.Action(
                "parent", _("up"), lambda: self.enter(self.folder.parent), "tool", keys="backspace left", listed=False
            ),
            d.Action("places", _("places"), self._go_to_place, "tool", keys="p"),
            d.Action("type", _("type a path"), self._type, "tool", keys="t"),
        )
        lines = [plain(str(self.folder))]
        if len(self._entries) > _MOST_LISTED:
            lines.append(_("Only the first {count} are listed. You can type a path.").format(count=_MOST_LISTED))
        files = [str(entry.path) for entry in self._entries if not entry.is_folder]
        grid = d.Grid(columns, tuple(rows), action="choose", long=True)
        proposed = files[0] if files else next((row.key for row in rows), "")
        head = (d.text(*lines, kind="quiet"),)
        return d.Display(where="page", title=self._title, head=head, body=(grid,), actions=actions, proposed=proposed)

    def _list(self, folder: Path) -> list[_Entry]:
        """List the files, newest first, and then the folders by name."""
        try:
            with os.scandir(folder) as found:
                paths = [(Path(one.path), one.is_dir()) for one in found if not one.name.startswith((".", "$"))]
            wanted = [path for path, is_folder in paths if not is_folder and self._wanted and self._wanted(path)]
            files = [_Entry(path, False, int(path.lstat().st_mtime)) for path in wanted]
        except (OSError, ValueError) as error:
            raise Refusal("cannot_read", path=str(folder), cause=getattr(error, "strerror", error.args[0])) from None
        folders = sorted((path for path, is_folder in paths if is_folder), key=lambda path: path.name.casefold())
        return sorted(files, key=lambda file: -(file.changed or 0)) + [_Entry(path, True) for path in folders]

    async def _choose(self, key: str) -> None:
        if key == f"{_HERE}:{self.folder}":
            self.close(self.folder)
        elif key == f"{_UP}:{self.folder}":
            await self.enter(self.folder.parent)
        elif next(entry.is_folder for entry in self._entries if str(entry.path) == key):
            await self.enter(Path(key))
        else:
            self.close(Path(key))

    async def _go_to_place(self) -> None:
        places = [(plain(str(path)), path) for path in await asyncio.to_thread(_places)]
        if place := await self.user.open(Choice(self.user, _("Go to"), "", places)):
            await self.enter(place)

    async def _type(self) -> None:
        async def submit(typed: str) -> None:
            path = self.folder / typed_path(typed.strip().strip("\"'"))
            is_file = await asyncio.to_thread(os.path.isfile, path)
            if is_file and self._wanted:
                self.close(path)
            else:
                await self.enter(path.parent if is_file else path)

        intro = _("You can also drag a file or a folder into this window.")
        await self.user.open(Form(self.user, self._title, intro, [d.Field(_("Path"), most=1000)], submit))


def _places() -> list[Path]:
    """List the user's usual folders, and where a USB stick appears."""
    import platformdirs

    own = (platformdirs.user_downloads_path(), platformdirs.user_documents_path(), platformdirs.user_desktop_path())
    drives = (
        [f"{letter}:\\" for letter in ascii_uppercase[2:]]
        if sys.platform == "win32"
        else ["/Volumes", "/media", "/run/media"]
    )
    return [path for path in dict.fromkeys((*own, Path.home(), Path.cwd(), *map(Path, drives))) if os.path.isdir(path)]  # noqa: PTH112
