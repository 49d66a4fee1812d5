"""What happened and what was said. Each line is kept as the means to word it, so old lines change language too."""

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
    def __init__(self, word: Callable[[], Iterable[Line | None]], about: object) -> None:
        self.word, self.about = word, about
        self._language, self._lines = "", list[Line]()

    def lines(self, language: str) -> list[Line]:
        if self._language != language:
            self._language, self._lines = language, list(filter(None, self.word()))
        return self._lines


class TableLog:
    def __init__(self) -> None:
        self._entries: deque[_LogEntry] = deque(maxlen=LENGTH)
        self._all: dict[str, tuple[Line, ...]] = {}
        """By language. Every display of a table asks for these."""

    def lines(self, about: object = None) -> tuple[Line, ...]:
        language = spoken()
        if about is not None:
            return tuple(line for entry in self._entries if entry.about == about for line in entry.lines(language))
        if language not in self._all:
            self._all[language] = tuple([line for entry in self._entries for line in entry.lines(language)])
        return self._all[language]

    def add(self, word: Callable[[], Iterable[Line | None]], about: object = None) -> None:
        if (entry := _LogEntry(word, about)).lines(spoken()):
            self._entries.append(entry)
            self._all.clear()

    def forget(self, about: object) -> None:
        self._entries = deque((entry for entry in self._entries if entry.about != about), maxlen=LENGTH)
        self._all.clear()

    def tell(self, happened: Sequence[Event], view: View, names: Sequence[str], game: str = "") -> None:
        self.add(partial(_narrate, happened, view, names), (game, view.round))

    def retell(self, view: View, names: Sequence[str], game: str = "") -> None:
        """The round so far, in place of what was said of it."""
        self.forget((game, view.round))
        self.tell(list(narration.round_so_far(view)), view, names, game)


def _narrate(happened: Sequence[Event], view: View, names: Sequence[str]) -> list[Line | None]:
    return [narration.narrate(event, view, names) for event in happened]
