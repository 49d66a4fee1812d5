"""A whole page that is one menu."""

from collections.abc import Sequence
from typing import TypeVar

from zv.tui.keys import Key
from zv.tui.screens.page import Page, Places, centred
from zv.tui.widgets.menu import Menu, Row

T = TypeVar("T")


class MenuPage(Page[T]):
    menu_width = 64

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu(self.rows)
        self.parts = [self.menu]

    def rows(self) -> Sequence[Row]:
        raise NotImplementedError

    def places(self, width: int, height: int) -> Places:
        return {self.menu: centred(width, height, self.menu_width, max(1, len(self.rows())))}

    def keys(self) -> list[Key]:
        return self.menu.keys()

    def note(self) -> str:
        return self.menu.current.note
