"""The choice of a number: a bid, or how many cards to deal."""

import re
from functools import partial

from rich.cells import cell_len
from textual.geometry import Region

from zv.game.refusal import Refusal
from zv.game.view import Ask
from zv.tui.canvas import Action, Canvas, wrap
from zv.tui.keys import Key, TypedNumber
from zv.tui.widgets.chart import draw_bar
from zv.tui.widgets.drawn import Drawn
from zv.words.language import _, pgettext

PROPOSED = {"cards": 8, "bid": 0}
"""Plain defaults that every table allows, never a bot's advice."""


class Picker(Drawn):
    def __init__(self, confirm: Action) -> None:
        super().__init__(ground="felt")
        self.kind, self.allowed, self.value = "bid", range(1), 0
        self.chances: dict[int, float] = {}
        """A hint: the chance of each total of points."""
        self._confirm = confirm
        self._number = TypedNumber()

    def offer(self, ask: Ask) -> None:
        numbers = [option for option in ask.options if isinstance(option, int)] or [0]
        self.kind, self.allowed = ask.kind, range(min(numbers), max(numbers) + 1)
        self.chances = {}
        self.choose(PROPOSED[ask.kind])

    def choose(self, value: int) -> None:
        self.value = max(self.allowed[0], min(value, self.allowed[-1]))
        self._number = TypedNumber()

    def keys(self) -> list[Key]:
        return [
            Key("left down", lambda: self.choose(self.value - 1)),
            Key("right up", lambda: self.choose(self.value + 1), "←→ 0-9", _("choose")),
            Key("backspace", self._erase),
            Key("enter", self._confirm, "Enter", pgettext("verb", "bid") if self.kind == "bid" else _("deal")),
        ]

    def typed(self, character: str) -> None:
        least, most = self.allowed[0], self.allowed[-1]
        begun = self._number.text
        number = self._number.press(character, self.allowed)
        if number is None:
            return
        if number in self.allowed:
            self.value = number
        elif self.kind == "bid":
            raise Refusal("bid_out_of_range", bid=number, least=least, most=most)
        elif begun or number * 10 > most:  # else it is the 1 of 12
            raise Refusal("cards_out_of_range", cards=int(begun + str(number)), least=least, most=most)

    def draw(self, canvas: Canvas) -> None:
        if self.kind == "bid":
            question, button = _("How many points will you take? Points, not tricks."), _("Bid {value}")
        else:
            question, button = _("You deal. How many cards does everyone get?"), _("Deal {value} each")
        if cell_len(question) > canvas.width - 2:
            question = re.sub(r"([.?]) ", "\\1\n", question)
        asked = len(wrap(question, canvas.width))
        bars = max(0, min(5, canvas.height - asked - 3)) if self.chances else 0
        spaced = canvas.height >= asked + 6 and not self.chances
        used = asked + (bars + 3 if self.chances else 4 + 2 * spaced)
        y = max(0, (canvas.height - used) // 2)
        y = canvas.paragraph(Region(0, y, canvas.width, asked), question, "strong", "centre")
        row = y + (bars if self.chances else 1 + spaced)
        self._draw_numbers(canvas, row, bars)

        button = f"  {button.format(value=self.value)}  "
        area = Region((canvas.width - cell_len(button)) // 2, row + 2 + spaced, cell_len(button), 1)
        canvas.put(area.x, area.y, button, "cursor")
        canvas.spot(area, self._confirm)

    def _draw_numbers(self, canvas: Canvas, y: int, bars: int) -> None:
        allowed = self.allowed
        pitch = 5 if allowed[0] > -100 else 6
        count = min(len(allowed), (canvas.width - 6) // pitch)
        first = max(allowed[0], min(self.value - count // 2, allowed[-1] - count + 1))
        left = (canvas.width - count * pitch) // 2
        likeliest = max(self.chances.values(), default=1) or 1
        for index, number in enumerate(range(first, first + count)):
            x, chosen = left + index * pitch, number == self.value
            if chosen and not self.chances:
                canvas.fill(x, y - 1, pitch, 3, "face")
                canvas.frame(Region(x, y - 1, pitch, 3), "face-lit", "double")
            ink = "" if not chosen else "cursor" if self.chances else "face-black"
            canvas.put(x + 1, y, str(number).center(pitch - 2), ink)
            if (chance := self.chances.get(number, 0)) >= 0.005:
                draw_bar(canvas, Region(x + 1, y - bars, 3, bars), chance / likeliest, "accent" if chosen else "soft")
                canvas.line(x, y + 1, pitch, f"{min(chance, 0.99):.0%}", "soft", "centre")
            canvas.spot(Region(x, y - 1, pitch, 3), self._confirm if chosen else partial(self.choose, number))
        for more, x, arrow, target in (
            (first > allowed[0], left - 2, "◄", first - 1),
            (first + count <= allowed[-1], left + count * pitch + 1, "►", first + count),
        ):
            if more:
                canvas.put(x, y, arrow, "accent")
                canvas.spot(Region(x - 1, y - 1, 3, 3), partial(self.choose, target))

    def _erase(self) -> None:
        number = self._number.erase()
        self.value = number if number is not None and number in self.allowed else PROPOSED[self.kind]
