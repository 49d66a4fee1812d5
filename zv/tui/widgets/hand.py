"""The player's cards, and the choice of one."""

from functools import partial
from time import monotonic

from rich.cells import cell_len
from textual.geometry import Region

from zv.game.cards import Card
from zv.tui.canvas import Action, Canvas, shorten
from zv.tui.keys import Key, TypedNumber
from zv.tui.scene import Scene
from zv.tui.widgets.cards import card_label, draw_card, draw_chip, in_order, largest_size, mark_of
from zv.tui.widgets.drawn import Drawn, Motion
from zv.words.language import _

_SECOND_DIGIT_SECONDS = 0.8


class Hand(Drawn):
    """A fan of cards. While a card is asked for, one is raised and the legal ones are numbered."""

    def __init__(self, scene: Scene, confirm: Action) -> None:
        super().__init__()
        self.scene = scene
        self.legal: tuple[int | str, ...] = ()
        self.chosen: Card | None = None
        self.chances: dict[int | str, float] = {}
        """A hint: for each card, the chance of making the bid."""
        self.dealing = Motion(self)
        self._confirm = confirm
        self._number, self._typed_at = TypedNumber(), 0.0

    @property
    def cards(self) -> list[Card]:
        return in_order(self.scene.view.hand, self.scene.view, self.app.settings.hand_order)

    def offer(self, legal: tuple[int | str, ...]) -> None:
        """Start a choice among these cards; with none, end it."""
        self.legal, self.chances, self._typed_at = legal, {}, 0.0
        self.chosen = next(iter(self._numbered()), None)

    def keys(self) -> list[Key]:
        count = len(self.legal)
        return [
            Key("left", partial(self._move, -1)),
            Key("right", partial(self._move, 1), f"←→ 1-{count}" if count > 1 else "←→", _("choose")),
            Key("enter", self._confirm, "Enter", _("play")),
        ]

    def typed(self, character: str) -> None:
        if monotonic() - self._typed_at > _SECOND_DIGIT_SECONDS:
            self._number = TypedNumber()
        self._typed_at = monotonic()
        numbered = self._numbered()
        number = self._number.press(character, range(1, len(numbered) + 1))
        if number and number <= len(numbered):
            self.chosen = numbered[number - 1]

    def draw(self, canvas: Canvas) -> None:
        if self.scene.hands:
            self._draw_open_hands(canvas)
            return
        cards, view, numbered = self.cards, self.scene.view, self._numbered()
        width, height = largest_size(canvas.height - 2)
        pitch = min(width + 1, (canvas.width - width) // max(len(cards) - 1, 1))
        left = (canvas.width - width - pitch * (len(cards) - 1)) // 2
        for index, card in enumerate(cards[: round(len(cards) * self.dealing.progress)]):
            chosen = card == self.chosen
            area = Region(left + index * pitch, 0 if chosen else 1, width, height)
            draw_card(
                canvas, area, card, mark_of(card, view), lit=chosen, off=bool(self.legal) and card not in numbered
            )
            canvas.spot(Region(area.x, 0, width, canvas.height), partial(self._click, card))
            if card in numbered:
                chance = self.chances.get(card)
                label = str(numbered.index(card) + 1) if chance is None else f"{min(chance, 0.99):.0%}"
                canvas.line(area.x, height + 1, min(width, pitch + 1), label, "accent" if chosen else "soft", "centre")
        if pitch < 4:
            self._redraw_tens(canvas, cards, left, pitch)

    def _redraw_tens(self, canvas: Canvas, cards: list[Card], left: int, pitch: int) -> None:
        """In the tightest fan, the suit of a ten is hidden unless it takes the place of the next card's edge."""
        for index, card in enumerate(cards):
            if card.rank == 10:
                ink = f"face-{card.suit}" if not self.legal or card in self.legal else ""
                canvas.put(left + index * pitch, 1 if card == self.chosen else 2, card_label(card), ink)

    def _draw_open_hands(self, canvas: Canvas) -> None:
        scene = self.scene
        names = min(max(map(cell_len, scene.names)), canvas.width - 7 - scene.view.cards * 3)
        padded = names + 4 + scene.view.cards * 6 <= canvas.width
        left = max(1, (canvas.width - names - 2 - scene.view.cards * (5 if padded else 3)) // 2 - 2)
        for seat, hand in enumerate(scene.hands):
            y = seat * (2 if canvas.height >= 2 * len(scene.hands) - 1 else 1)
            canvas.put(left, y, shorten(scene.names[seat], names), "accent" if seat in scene.view.turn else "")
            x = left + names + 1
            for card in in_order(hand, scene.view, self.app.settings.hand_order):
                x = draw_chip(canvas, x, y, card, " " * padded) + 1

    def _numbered(self) -> list[Card]:
        return [card for card in self.cards if card in self.legal] if self.legal else []

    def _move(self, step: int) -> None:
        cards = self.cards
        if self.chosen in cards:
            self.chosen = cards[(cards.index(self.chosen) + step) % len(cards)]

    def _click(self, card: Card) -> object:
        """One click raises a card and a second plays it, so that a slip costs nothing."""
        if card == self.chosen:
            return self._confirm()
        if self.legal:
            self.chosen = card
        return None
