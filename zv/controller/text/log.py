"""The log of a table. It keeps each entry as a function that words it, so old lines change language too."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from zv.controller.text import narration
from zv.controller.text.lines import Line
from zv.game.events import Event
from zv.game.view import View
from zv.words.language import spoken

LENGTH = 100


class _LogEntry:
    def __init__(self, word: Callable[[], Iterable[Line | None]], topic: object) -> None:
        self.word = word
        self.topic = topic
        self._language = ""
        self._lines: list[Line] = []

    def lines(self, language: str) -> list[Line]:
        if self._language != language:
            self._lines = list(filter(None, self.word()))
            self._language = language
        return self._lines


class TableLog:
    """What happened and what was said. An entry's topic is `"chat"`, or the game and round that it is about."""

    def __init__(self) -> None:
        self._entries: deque[_LogEntry] = deque(maxlen=LENGTH)
        self._all: dict[str, tuple[Line, ...]] = {}
        """All lines, cached by language, since every display of a table asks for them."""

    def lines(self, topic: object = None) -> tuple[Line, ...]:
        language = spoken()
        if topic is not None:
            return tuple(line for entry in self._entries if entry.topic == topic for line in entry.lines(language))
        if language not in self._all:
            self._all[language] = tuple([line for entry in self._entries for line in entry.lines(language)])
        return self._all[language]

    def add(self, word: Callable[[], Iterable[Line | None]], topic: object = None) -> None:
        if (entry := _LogEntry(word, topic)).lines(spoken()):
            self._entries.append(entry)
            self._all.clear()

    def forget(self, topic: object) -> None:
        self._entries = deque((entry for entry in self._entries if entry.topic != topic), maxlen=LENGTH)
        self._all.clear()

    def tell(self, happened: Sequence[Event], view: View, names: Sequence[str], game: str = "") -> None:
        self.add(partial(_narrate, happened, view, names), (game, view.round))

    def retell(self, view: View, names: Sequence[str], game: str = "") -> None:
        """Replace the entries of this round by what the view shows of it."""
        self.forget((game, view.round))
        self.tell(list(narration.round_so_far(view)), view, names, game)


def _narrate(happened: Sequence[Event], view: View, names: Sequence[str]) -> list[Line | None]:
    return [narration.narrate(event, view, names) for event in happened]
