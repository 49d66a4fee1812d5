"""The floor for opening a screen: Textual's own widgets, with as many rows as zv's, and nothing else."""

from textual.app import App
from textual.containers import Vertical
from textual.screen import ModalScreen, Screen
from textual.widgets import DataTable, Input, Label, OptionList, Static

GAMES = 50


class Dialog(ModalScreen):
    DEFAULT_CSS = "Dialog { align: center middle; Vertical { width: 66; height: auto; border: round white; } }"

    def __init__(self, *widgets):
        super().__init__()
        self.widgets = widgets

    def compose(self):
        yield Vertical(*self.widgets, Static("A note"))
        yield Static("Enter OK   Esc back")


class Page(Screen):
    def __init__(self, *widgets):
        super().__init__()
        self.widgets = widgets

    def compose(self):
        yield from (Static("A title"), *self.widgets, Static("A note"), Static("Enter OK   Esc back"))


def menu(rows):
    return OptionList(*(f"Row number {row}, with its value" for row in range(rows)), compact=True)


def field():
    one = Input(compact=True)
    one.cursor_blink = False
    return one


class Bare(App):
    def compose(self):
        yield Static("Ready")
        yield menu(12)

    def on_key(self, event):
        match event.key:
            case "d":
                self.push_screen(Dialog(menu(4)))
            case "f":
                self.push_screen(Dialog(Static("What this is for"), Label("One"), field(), Label("Two"), field()))
            case "m":
                self.push_screen(Page(Static("A picture"), menu(9)))
            case "t":
                self.push_screen(Page(Static("A chart"), table := DataTable(cursor_type="row")))
                table.add_columns("date", "result", "accuracy", "totals")
                table.add_rows([("2026-12-25 20:00", "2nd of 3", "", "Anna 12, Bram 11, Cees 10")] * GAMES)
            case "escape":
                self.pop_screen()


if __name__ == "__main__":
    Bare().run()
