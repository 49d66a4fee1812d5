"""Colours and glyphs. Drawing code names roles such as `felt` or `curse`; a look says what they are on a terminal."""

import unicodedata

from rich.cells import cell_len
from rich.color import Color, blend_rgb
from rich.style import Style

from zv.game.cards import Suit
from zv.words.cards import SIGNS, suit_name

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
    "plain":        ("",                         "",                         "",                         ""),
    "strong":       ("bold",                     "bold",                     "bold bright_white",        "bold"),
    "quiet":        ("#9fb0b8",                  "#525c63",                  "white",                    ""),
    "faint":        ("#5d7277",                  "#969c94",                  "bright_black",             "dim"),
    "news":         ("bold #f2c14e",             "bold #8a4b00",             "bold bright_yellow",       "bold"),
    "good":         ("#86e29b",                  "#0f6b2f",                  "bright_green",             ""),
    "advice":       ("#86e29b",                  "#0f6b2f",                  "bright_green",             ""),
    "warning":      ("#ff9d8a",                  "#b3261e",                  "bright_red",               "bold"),
    "chat":         ("#8fd0ff",                  "#0b5a9c",                  "bright_cyan",              ""),
    "blessing":     ("bold #f2c14e",             "bold #8a4b00",             "bright_yellow",            "bold"),
    "curse":        ("bold #d2aaff",             "bold #6a2fb3",             "bright_magenta",           "bold"),
    "red":          ("#ff8f8f",                  "#c4202b",                  "bright_red",               ""),
    "blue":         ("#86bbff",                  "#1b5fc4",                  "bright_cyan",              ""),
    "green":        ("#86e29b",                  "#0f6b2f",                  "bright_green",             ""),
    "black":        ("",                         "",                         "",                         ""),
    "face":         ("#1b1b1f on #faf7ee",       "#1b1b1f on #ffffff",       "black on bright_white",    ""),
    "face-off":     ("#8b969f on #2a333d",       "#5a5e60 on #c9c0bb",       "bright_black on black",    "dim"),
    "face-edge":    ("#a8a291",                  "#8d8878",                  "bright_black",             ""),
    "face-lit":     ("bold #b36b00",             "bold #b36b00",             "blue",                     "bold"),
    "face-red":     ("bold #c4202b",             "bold #c4202b",             "red",                      "bold"),
    "face-blue":    ("bold #1b5fc4",             "bold #1b5fc4",             "blue",                     "bold"),
    "face-green":   ("bold #0f6b2f",             "bold #0f6b2f",             "green",                    "bold"),
    "face-black":   ("bold #1b1b1f",             "bold #1b1b1f",             "black",                    "bold"),
    "face-joker":   ("bold #6a2fb3",             "bold #6a2fb3",             "magenta",                  "bold"),
    "blessed":      ("bold #3d2800 on #f2c14e",  "bold #3d2800 on #f2c14e",  "black on bright_yellow",   "bold"),
    "cursed":       ("bold #ffffff on #7440c0",  "bold #ffffff on #7440c0",  "bright_white on magenta",  "bold"),
    "silver":       ("bold #1b1b1f on #c3cad1",  "bold #1b1b1f on #9ea8b1",  "black on white",           "reverse"),
    "bronze":       ("bold #22170a on #cd9060",  "bold #22170a on #cd9060",  "black on yellow",          "reverse"),
    "held":         ("bold #1b1b1f on #faf7ee",  "bold #ffffff on #3a5fae",  "black on bright_white",    "reverse"),
    "field":        ("#dfe5ec on #37475c",       "#20262e on #ffffff",       "bright_white on black",    ""),
    "cyan":         ("#5fe0d8",                  "#00838a",                  "cyan",                     ""),
    "paper":        ("#000000 on #ffffff",       "#000000 on #ffffff",       "black on bright_white",    "reverse"),
    "back":         ("#9db8e8 on #2b4a8b",       "#dbe6fb on #3a5fae",       "bright_white on blue",     "dim"),
}
# fmt: on
_THEMES = ("dark", "light", "basic", "mono")
# Rounded to 256 colours, the dark grounds would all be one teal. So these roles have numbers of that palette.
_WITH_256 = {
    "dark": "page 254 233, panel 254 235, bar 254 238, felt 255 22, rim 255 94, nameplate 230 94, plate 255 234, "
    "face-off 248 237, cursor 233 221, blessed 233 221, alarm 231 124, news 221, blessing 221, quiet 250, faint 243, "
    "field 254 240",
    "light": "page 235 231, panel 235 254, bar 235 252, felt 234 151, rim 234 137, plate 234 194, face-off 241 252, "
    "cursor 231 22, blessed 233 221, alarm 231 124, news 88, blessing 88, quiet 239, faint 246, good 22, chat 25",
}
_PAINTS = {"gold": "#e8b030", "skin": "#f2c9a0", "hair": "#8a5a2b", "grey": "#b9b4a8", "dark": "#33302e"}
"""The colours for the faces of court cards."""

SERIES = ("blue", "red", "green", "curse", "cyan", "quiet")
"""A role for each seat in a chart. None is gold, which is for the leader's name."""

GLYPHS = "╭╮╰╯─│┤┬└╔╗╚╝═║►◄▲▼←→↑↓☼†·•…█▄▀░▒√−–×●○■\N{NO-BREAK SPACE}"
"""With the suits, all that the app draws beyond ASCII: the stock macOS and Windows terminal fonts have them."""
_PLAIN_GLYPHS = '++++-|+++####=#><^v<>^v*!-*~#=".%v--x@o# '


class Look:
    def __init__(
        self, theme: str = "dark", *, few_colours: bool = False, four_colours: bool = False, ascii_only: bool = False
    ) -> None:
        """`few_colours` is for a terminal that has 256."""
        self.theme = theme
        self.few_colours = few_colours
        self.ascii_only = ascii_only
        self.coloured = theme in _WITH_256
        self.shaded = self.coloured and not ascii_only
        self._roles = {role: Style.parse(styles[_THEMES.index(theme)] or "none") for role, styles in _ROLES.items()}
        if few_colours and self.coloured:
            for role, *numbers in map(str.split, _WITH_256[theme].split(",")):
                self._roles[role] += Style.from_color(*(Color.from_ansi(int(number)) for number in numbers))
        self._roles |= {name: Style(color=colour) for name, colour in _PAINTS.items()}
        self._styles: dict[tuple[str, str], Style] = {}
        colours = ("green", "blue", "red", "black") if four_colours else ("black", "red", "red", "black")
        for suit, colour in zip(Suit, colours, strict=True):
            self._roles[suit] = self._roles[colour]
            self._roles[f"face-{suit}"] = self._roles[f"face-{colour}"]
        letters = {ord(sign): suit_name(suit)[0] for suit, sign in SIGNS.items()}
        self._to_ascii = str.maketrans(GLYPHS, _PLAIN_GLYPHS) | letters

    def style(self, ground: str, ink: str = "") -> Style:
        """The style of `ink` on `ground`. A suit is a role too.

        A ground may be a mix: `felt~rim~3` is three eighths rim. The ink `=felt` has the colour of that ground.
        """
        style = self._styles.get((ground, ink))
        if style is None:
            own = self._roles.get(ground)
            style = own if own is not None and (own.bgcolor or not self.coloured) else Style(bgcolor=self._mix(ground))
            style += Style(color=self._mix(ink[1:])) if ink[:1] == "=" else self.ink(ink)
            self._styles[ground, ink] = style
        return style

    def ink(self, role: str) -> Style:
        return self._roles[role or "plain"]

    def spell(self, text: str) -> str:
        """The text as this terminal can show it, in the same number of cells."""
        if not self.ascii_only or text.isascii():
            return text
        return "".join(map(_without_accent, text.translate(self._to_ascii)))

    def _mix(self, ground: str) -> Color:
        if "~" not in ground:
            return self._roles[ground].bgcolor or self._roles[ground].color or Color.default()
        one, other, eighths = ground.split("~")
        if self.few_colours:
            return self._mix(other if int(eighths) > 3 else one)
        both = self._mix(one).get_truecolor(), self._mix(other).get_truecolor()
        return Color.from_triplet(blend_rgb(*both, int(eighths) / 8))


def _without_accent(character: str) -> str:
    base = unicodedata.normalize("NFKD", character)[0]
    width = cell_len(character)
    return base if base.isascii() and width == 1 else "?" * width
