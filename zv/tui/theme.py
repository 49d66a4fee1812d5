"""A look in Textual's terms: a theme for the style sheet, and a filter for ASCII."""

from collections.abc import Sequence

from rich.color import ANSI_COLOR_NAMES, ColorType
from rich.color import Color as RichColor
from rich.segment import Segment
from textual.app import App
from textual.color import Color
from textual.filter import LineFilter
from textual.scrollbar import ScrollBar, ScrollBarRender
from textual.theme import Theme

from zv.tui.look import Look

_GROUNDS = ("page", "panel", "field", "cursor")
_ANSI_NAMES = {number: name for name, number in ANSI_COLOR_NAMES.items() if number < 16}


class _WholeCells(ScrollBarRender):
    """A scroll bar of whole cells. The eighths with which Textual ends one are not in every terminal's font."""

    VERTICAL_BARS = HORIZONTAL_BARS = [" "]


ScrollBar.renderer = _WholeCells


class ThemedApp(App[None], inherit_bindings=False, inherit_css=False):
    """The part of the app that widgets know: its look."""

    look: Look

    def set_look(self, look: Look) -> None:
        self.look = look
        self._ascii_filter = _AsciiFilter(look)
        theme = _theme_of(look)
        self.register_theme(theme)
        if self.is_running:
            self.theme = theme.name
        else:  # the same, but without reading the style sheet a second time
            self.set_reactive(App.theme, theme.name)
            self.stylesheet.set_variables(self.get_css_variables())

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *([self._ascii_filter] if self.look.ascii_only else [])]


class _AsciiFilter(LineFilter):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(self._look.spell(text), style, control) for text, style, control in segments]


def _theme_of(look: Look) -> Theme:
    variables = {role: _css(look.ink(role).color) for role in ("quiet", "faint", "news")}
    for role in _GROUNDS:
        variables |= {f"{role}-ground": _css(look.ink(role).bgcolor), f"{role}-ink": _css(look.ink(role).color)}
    variables |= {
        "cursor-style": "reverse" if look.theme == "mono" else "bold",
        "field-style": "none" if look.coloured else "underline",
        "veil": variables["page-ground"] + " 70%" if look.coloured and not look.few_colours else "transparent",
        "ansi-background": "ansi_black",
        "ansi-foreground": "ansi_white",
    }
    return Theme(
        f"zv-{look.theme}-256" if look.few_colours else f"zv-{look.theme}",
        primary=variables["news"],
        foreground=variables["page-ink"],
        background=variables["page-ground"],
        surface=variables["panel-ground"],
        panel=variables["panel-ground"],
        dark=look.theme != "light",
        ansi=not look.coloured,
        variables=variables,
    )


def _css(colour: RichColor | None) -> str:
    if colour is None:
        return "ansi_default"
    if colour.type == ColorType.STANDARD and colour.number is not None:
        return f"ansi_{_ANSI_NAMES[colour.number]}"
    return colour.get_truecolor().hex
