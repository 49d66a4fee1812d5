"""Printing running text for a person: in their language, at a readable width, in signs that their terminal has."""

import argparse
import shutil
import sys
from contextlib import AbstractContextManager

from zv.store.disk.files import settings_folder
from zv.store.profile.settings import SettingsFile
from zv.words.cards import BLESSING, CURSE, SIGNS
from zv.words.language import speaking, system_language

_NARROWEST = 20
_WIDEST = 100
"""Longer lines are hard to read."""
_SIGNS_IN_ASCII = {BLESSING: "*", CURSE: "!", "·": "-", "–": "-"} | {sign: suit.lower() for suit, sign in SIGNS.items()}


class Reader:
    """Whoever ran a command that has the option `--lang`."""

    def __init__(self, args: argparse.Namespace) -> None:
        self.settings = SettingsFile(settings_folder()).current
        self.width = max(_NARROWEST, min(shutil.get_terminal_size().columns - 1, _WIDEST))
        self._language: str = args.lang or self.settings.language or system_language()

    def language(self) -> AbstractContextManager[None]:
        return speaking(lambda: self._language)

    def print(self, text: str) -> None:
        if self.settings.ascii or not (sys.stdout.encoding or "utf").lower().startswith("utf"):
            text = text.translate(str.maketrans(_SIGNS_IN_ASCII))
        print(text)
