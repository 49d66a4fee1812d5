"""The settings. Every change shows at once, and is remembered."""

from collections.abc import Mapping, Sequence

from textual.geometry import Region

from zv.game.cards import Card
from zv.tui.canvas import Canvas
from zv.tui.look import BLESSING, CURSE
from zv.tui.screens.form import Blank, Form
from zv.tui.screens.menu_page import MenuPage
from zv.tui.screens.page import centred
from zv.tui.widgets.cards import draw_card
from zv.tui.widgets.menu import Row, switch, turned
from zv.words.language import LANGUAGES, _, spoken
from zv.words.plain import clean_name

_SAMPLE = (("JC", ""), ("10D", ""), ("QS", CURSE), ("AH", BLESSING), ("JOKER", CURSE))


class SettingsScreen(MenuPage[None]):
    def heading(self) -> str:
        return _("Settings")

    def rows(self) -> Sequence[Row]:
        settings = self.app.settings
        themes = {"dark": _("dark"), "light": _("light"), "basic": _("16 colours")}
        orders = {
            "suit": _("by suit, low to high"),
            "suit-high": _("by suit, high to low"),
            "omens": _("blessing first, curse last"),
            "rank": _("by rank"),
        }
        overruled = _("This terminal decides the colours.") if self.app.look.theme != settings.theme else ""
        return [
            self._choice(_("Language"), "language", spoken(), LANGUAGES),
            Row(_("Name"), self._rename, settings.name or "", note=_("Your name at the next table.")),
            self._choice(_("Theme"), "theme", settings.theme, themes)._replace(note=overruled),
            self._switch(_("Four-colour deck"), "four_colours", _("Blue diamonds and green clubs.")),
            self._switch(_("ASCII only"), "ascii", _("For a terminal that cannot draw suits or lines.")),
            self._choice(_("Order of your cards"), "hand_order", settings.hand_order, orders),
            self._switch(_("Animations"), "animations"),
            self._switch(_("Bell"), "bell", _("Rings when it is your turn and you are not looking.")),
            self._switch(
                _("Play an only card"), "auto_play", _("When just one card is allowed, it plays itself after a pause.")
            ),
        ]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        top = centred(canvas.width, canvas.height, self.menu_width, len(self.rows())).bottom + 1
        if top + 5 <= canvas.height - 3:
            for index, (code, mark) in enumerate(_SAMPLE):
                draw_card(canvas, Region(canvas.width // 2 - 20 + 8 * index, top, 7, 5), Card(code), mark)

    def _choice(self, label: str, key: str, current: str, names: Mapping[str, str]) -> Row:
        return Row(
            label,
            value=names[current],
            turn=lambda step: self.app.remember(**{key: turned(list(names), current, step)}),
        )

    def _switch(self, label: str, key: str, note: str = "") -> Row:
        return switch(label, getattr(self.app.settings, key), lambda on: self.app.remember(**{key: on}), note)

    async def _rename(self) -> None:
        blanks = [Blank(_("Name"), self.app.settings.name or "")]
        await self.app.open(Form(_("Your name"), "", blanks, lambda name: self.app.remember(name=clean_name(name))))
