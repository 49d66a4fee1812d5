"""The answer that the player has chosen and not yet given: a card in the hand, or a number."""

from time import monotonic

from zv.controller.display.display import Display, Option, Value
from zv.controller.text.lines import Line
from zv.tui.keys import TypedNumber
from zv.words.language import _

SECOND_DIGIT_SECONDS = 0.8


class PendingAnswer:
    def __init__(self) -> None:
        self.value: Value | None = None
        self._options: dict[Value, Option] = {}
        self._cards: dict[Value, str] = {}
        """The hand, each card with the reason why it cannot be played. Empty when a number is asked."""
        self._proposal: object = None
        self._proposed: Value | None = None
        self._is_advised = False
        self._number = TypedNumber()
        self._typed_at = 0.0

    def follow(self, display: Display) -> None:
        """Start at the proposed answer of a new question. The same question again leaves the player's choice alone."""
        answer, scene = display.with_role("answer"), display.scene
        self._options = {option.value: option for option in answer.options} if answer else {}
        self._cards = {face.card: face.why_not for face in scene.hand} if scene and not display.question else {}
        self._proposed = answer.chosen if answer else None
        self._is_advised = display.advised
        if (proposal := (display.moment, self._proposed, display.advised)) != self._proposal:
            self._proposal = proposal
            self.choose(self._proposed)

    @property
    def why_not(self) -> str:
        return "" if self.value is None else self._cards.get(self.value, "")

    @property
    def note(self) -> Line | None:
        if self.why_not:
            return Line(self.why_not, "quiet")
        option = None if self.value is None else self._options.get(self.value)
        return Line(option.note, "advice" if self._is_advised else "plain") if option and option.note else None

    def choose(self, value: Value | None) -> None:
        self.value = value
        self._number = TypedNumber()

    def step(self, step: int) -> None:
        """Choose a neighbour. Cards go round, and numbers stop at their ends."""
        values = list(self._cards or self._options)
        at = values.index(self.value) + step if self.value in values else 0
        self.choose(values[at % len(values) if self._cards else max(0, min(at, len(values) - 1))])

    def typed(self, character: str) -> str:
        """Choose by a typed character. If it is part of a number that is not allowed, return why not."""
        numbers = [value for value in self._options if isinstance(value, int)]
        if not numbers:
            self._type_place(character)
            return ""
        begun = self._number.text
        allowed = range(min(numbers), max(numbers) + 1)
        number = self._number.press(character, allowed)
        if number in numbers:
            self.value = number
        elif number is not None and (begun or not 0 < number * 10 <= allowed[-1]):  # else it is the 1 of 12
            return _("Choose a number from {least} to {most}.").format(least=allowed[0], most=allowed[-1])
        return ""

    def erase(self) -> None:
        number = self._number.erase()
        self.value = number if number is not None and number in self._options else self._proposed

    def _type_place(self, character: str) -> None:
        if monotonic() - self._typed_at > SECOND_DIGIT_SECONDS:
            self._number = TypedNumber()
        self._typed_at = monotonic()
        values = list(self._options)
        place = self._number.press(character, range(1, len(values) + 1))
        if place and place <= len(values):
            self.value = values[place - 1]
