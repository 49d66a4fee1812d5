"""Colours and glyphs. Drawing code names roles such as `felt` or `curse`; a look says what they are on a terminal."""

import unicodedata

from rich.cells import cell_len
from rich.style import Style

from zv.game.cards import Suit
from zv.words.cards import SIGNS, suit_name

BLESSING, CURSE = "☼", "†"

# fmt: off
_ROLES = {
    # role           dark                        light                       16 colours                  no colour
    "page":         ("#dfe5ec on #11161d",       "#20262e on #f7f4ec",       "white on black",           ""),
    "panel":        ("#dfe5ec on #1b232e",       "#20262e on #ebe6d8",       "white on black",           ""),
    "bar":          ("#dfe5ec on #263241",       "#20262e on #ddd6c2",       "bright_white on black",    ""),
    "felt":         ("#eef6f0 on #0f4d35",       "#14281c on #bfe0c6",       "bright_white on black",    ""),
    "rim":          ("on #5a3b22",               "on #b98d5f",               "on green",                 ""),
    "nameplate":    ("#fff6e6 on #7a5230",       "#2b1a08 on #dcb98c",       "bright_white on blue",     "underline"),
    "plate":        ("#eef6f0 on #0a3021",       "#14281c on #e2f2e4",       "bright_white on black",    ""),
    "cursor":       ("bold #11161d on #f2c14e",  "bold #ffffff on #1f6f4a",  "black on bright_yellow",   "reverse"),
    "alarm":        ("bold #ffffff on #b3362b",  "bold #ffffff on #b3362b",  "bright_white on red",      "reverse"),
    "strong":       ("bold",                     "bold",                     "bold bright_white",        "bold"),
    "soft":         ("#9fb0b8",                  "#525c63",                  "white",                    ""),
    "faint":        ("#5d7277",                  "#969c94",                  "bright_black",             "dim"),
    "accent":       ("bold #f2c14e",             "bold #8a4b00",             "bold bright_yellow",       "bold"),
    "good":         ("#86e29b",                  "#0f6b2f",                  "bright_green",             ""),
    "bad":          ("#ff9d8a",                  "#b3261e",                  "bright_red",               "bold"),
    "chat":         ("#8fd0ff",                  "#0b5a9c",                  "bright_cyan",              ""),
    "blessing":     ("bold #f2c14e",             "bold #8a4b00",             "bright_yellow",            "bold"),
    "curse":        ("bold #d2aaff",             "bold #6a2fb3",             "bright_magenta",           "bold"),
    "red":          ("#ff8f8f",                  "#c4202b",                  "bright_red",               ""),
    "blue":         ("#86bbff",                  "#1b5fc4",                  "bright_cyan",              ""),
    "green":        ("#86e29b",                  "#0f6b2f",                  "bright_green",             ""),
    "black":        ("",                         "",                         "",                         ""),
    "face":         ("#1b1b1f on #faf7ee",       "#1b1b1f on #ffffff",       "black on bright_white",    ""),
    "face-off":     ("#8b969f on #2a333d",       "#7b7f80 on #d8d5cb",       "bright_black on black",    "dim"),
    "face-edge":    ("#a8a291",                  "#8d8878",                  "bright_black",             ""),
    "face-lit":     ("bold #b36b00",             "bold #b36b00",             "blue",                     "bold"),
    "face-red":     ("bold #c4202b",             "bold #c4202b",             "red",                      "bold"),
    "face-blue":    ("bold #1b5fc4",             "bold #1b5fc4",             "blue",                     "bold"),
    "face-green":   ("bold #0f6b2f",             "bold #0f6b2f",             "green",                    "bold"),
    "face-black":   ("bold #1b1b1f",             "bold #1b1b1f",             "black",                    "bold"),
    "face-joker":   ("bold #6a2fb3",             "bold #6a2fb3",             "magenta",                  "bold"),
    "blessed":      ("bold #3d2800 on #f2c14e",  "bold #3d2800 on #f2c14e",  "black on bright_yellow",   "bold"),
    "cursed":       ("bold #ffffff on #7440c0",  "bold #ffffff on #7440c0",  "bright_white on magenta",  "bold"),
}
# fmt: on
_THEMES = ("dark", "light", "basic", "mono")
SERIES = ("accent", "blue", "red", "green", "curse", "strong")
"""A role for each seat's line in a chart."""

GLYPHS = "╭╮╰╯─│┤┬└╔╗╚╝═║►◄▲▼←→↑↓☼†·•…█▄▀░√−–×"
"""With the suits, all that the app draws beyond ASCII: the stock macOS and Windows terminal fonts have them."""
_PLAIN_GLYPHS = '++++-|+++####=#><^v<>^v*!-*~#=".v--x'


class Look:
    def __init__(self, theme: str = "dark", *, four_colours: bool = False, ascii_only: bool = False) -> None:
        self.theme = theme
        self.ascii_only = ascii_only
        self._roles = {role: Style.parse(styles[_THEMES.index(theme)] or "none") for role, styles in _ROLES.items()}
        self._styles: dict[tuple[str, str], Style] = {}
        colours = ("green", "blue", "red", "black") if four_colours else ("black", "red", "red", "black")
        for suit, colour in zip(Suit, colours, strict=True):
            self._roles[suit] = self._roles[colour]
            self._roles[f"face-{suit}"] = self._roles[f"face-{colour}"]
        letters = {ord(sign): suit_name(suit)[0] for suit, sign in SIGNS.items()}
        self._to_ascii = str.maketrans(GLYPHS, _PLAIN_GLYPHS) | letters

    def style(self, ground: str, ink: str = "") -> Style:
        """The style of `ink` on `ground`. A suit is a role too."""
        style = self._styles.get((ground, ink))
        if style is None:
            style = self._styles[ground, ink] = self._roles[ground] + (self._roles[ink] if ink else None)
        return style

    def spell(self, text: str) -> str:
        """The text as this terminal can show it, in the same number of cells."""
        if not self.ascii_only or text.isascii():
            return text
        return "".join(map(_without_accent, text.translate(self._to_ascii)))


def _without_accent(character: str) -> str:
    base, width = unicodedata.normalize("NFKD", character)[0], cell_len(character)
    return base if base.isascii() and width == 1 else "?" * width
