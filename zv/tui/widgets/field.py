"""A line to type in."""

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.binding import Binding
from textual.geometry import Region
from textual.strip import Strip
from textual.widgets import Input

from zv.tui.look import Look
from zv.words.plain import plain


class Field(Input):
    """Textual's input, in the colours of the look, with a cursor that does not keep the processor awake."""

    DEFAULT_CSS = """
    Field, Field:ansi {
        & > .input--cursor, & > .input--selection { text-style: reverse; }
    }
    """

    def __init__(self, look: Look, value: str = "", *, secret: bool = False, most: int = 200) -> None:
        super().__init__(value, password=secret, max_length=most, compact=True)
        self.cursor_blink = False
        self._look = look

    def render_lines(self, crop: Region) -> list[Strip]:
        look, blank = self._look, "_" if self._look.theme in ("basic", "mono") else " "
        segments = []
        for text, style, _control in self.render_line(0):
            marks = Style(reverse=style.reverse) if style else None
            shown = look.spell(text) if text.strip() or len(text) == 1 else blank * len(text)
            segments.append(Segment(shown, look.style("bar") + marks))
        return [Strip(segments).crop_extend(crop.x, crop.right, look.style("bar"))] * crop.height

    async def on_key(self, event: events.Key) -> None:
        """Editing keys act here and now. Left to bubble up to the app, they would be overtaken by the next letters."""
        for binding in Binding.make_bindings(Input.BINDINGS):
            if binding.key == event.key:
                event.stop()
                await self.run_action(binding.action)
                return

    def _on_paste(self, event: events.Paste) -> None:
        if not self.password:
            event.text = plain(event.text)[: self.max_length]
