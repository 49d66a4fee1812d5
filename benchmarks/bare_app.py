"""The floor for the screen: a Textual app of one widget, whose text changes with each key."""

from textual.app import App
from textual.widgets import Static


class Bare(App):
    presses = 0

    def compose(self):
        yield Static("Ready")

    def on_key(self) -> None:
        self.presses += 1
        self.query_one(Static).update(f"Key {self.presses}", layout=False)


if __name__ == "__main__":
    Bare().run()
