"""All uses of Textual's private names, each with its reason. `tests/tui/test_private.py` tries them all."""

import codecs
import sys
import time
import traceback
from functools import partial

from rich.text import Text
from textual.worker import WorkerFailed

from zv.tui.theme import ThemedApp

_WRITING_SECONDS = 0.0002
"""How long to sleep after a frame, so that Textual's writer thread can send it before the host's work begins."""


class PatchedApp(ThemedApp):
    def __init__(self) -> None:
        super().__init__(ansi_color=True)
        # Otherwise every screen mounts two widgets that we never use, which slows its opening.
        self._disable_tooltips = self._disable_notifications = True
        _take_any_byte()

    def write_codes(self, codes: str) -> None:
        """Write escape codes. Textual has no call for the title, and only its driver writes in step with the frames."""
        if self._driver and not self.is_headless:
            self._driver.write(codes)

    def paint_now(self) -> None:
        """Paint what has changed. Textual takes three messages and a timer for that, and all other work goes first."""
        screen = self.screen
        widgets = [screen, *screen.children]
        if not any(widget._layout_required for widget in widgets):
            for widget in screen.children:
                if widget._repaint_required and widget.display:
                    widget._repaint_required = False
                    screen._dirty_widgets.add(widget)
            screen._on_timer_update()
            time.sleep(_WRITING_SECONDS)

    def _fatal_error(self) -> None:
        """Report a crash without local variables, which Textual would print, passwords and all."""
        error = self._exception.error if isinstance(self._exception, WorkerFailed) else self._exception
        self._exit_renderables.append(Text("".join(traceback.format_exception(error))))
        self._close_messages_no_wait()


def _take_any_byte() -> None:
    """On Unix, Textual ends the app at a byte that is not UTF-8. Such a byte is Latin-1, from an older terminal."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        codecs.register_error("zv-latin-1", _as_latin_1)
        own = getattr(sys.__stdin__, "encoding", "")
        decoder = codecs.getincrementaldecoder("latin-1" if own.lower().startswith(("iso8859", "latin")) else "utf-8")
        vars(linux_driver)["getincrementaldecoder"] = lambda _name: partial(decoder, "zv-latin-1")


def _as_latin_1(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return chr(error.object[error.start]), error.start + 1
