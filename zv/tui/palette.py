"""The command palette: any action, by its name."""

from collections.abc import Iterator
from functools import partial

from textual.binding import Binding
from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from zv.controller.display.display import Action, Value, do_nothing
from zv.tui.screens.base import DisplayScreen
from zv.words.language import _


class ActionProvider(Provider):
    """Offers the controller's actions.

    An action's name may hold a player's, so it is given as `Content`, which is never read as markup.
    """

    async def discover(self) -> Hits:
        for name, command in self._commands(""):
            yield DiscoveryHit(Content(name), command, name)

    async def search(self, query: str) -> Hits:
        commands = enumerate(self._commands(query), 1)
        hits = [Hit(1 / rank, Content(name), command, name) for rank, (name, command) in commands]
        for hit in hits or [Hit(0, Content(_("Nothing has that name.")), do_nothing, query)]:  # Textual's is in English
            yield hit

    def _commands(self, query: str) -> Iterator[tuple[str, partial[None]]]:
        assert isinstance(self.screen, DisplayScreen)
        controller = self.screen.controller
        page = controller.display.page

        def do(action: Action, option: Value | None) -> None:
            if controller.display.page == page:
                controller.do(action.id, option, moment=action.moment or None)
                if action.applied_by:
                    controller.do(action.applied_by)

        for name, action, option in controller.search(query):
            yield name, partial(do, action, option)


class Palette(CommandPalette):
    """Its style is here, since every rule of the app's style sheet costs time at each start.

    It lies below the rows in which a table calls.
    """

    BINDINGS = [Binding(key, f"answer_call('{key}')", priority=True) for key in ("ctrl+t", "ctrl+y", "ctrl+n")]
    SCOPED_CSS = False
    CSS = """
    Palette { background: $veil; align-horizontal: center; }
    Palette > Vertical { width: 64; max-width: 100%; margin-top: 4; background: $panel-ground; }
    Palette #--input, Palette #--input.--list-visible {
        border: round $quiet; border-bottom: none; padding: 0 1; background: $panel-ground;
    }
    Palette CommandInput, Palette CommandInput:focus { color: $panel-ink; background: $panel-ground; }
    Palette SearchIcon, Palette LoadingIndicator, Palette LoadingIndicator.--visible { display: none; }
    CommandList, CommandList:focus {
        border: round $quiet; border-top: none; padding: 0; background: $panel-ground; color: $panel-ink;
    }
    CommandList > .option-list--option-highlighted {
        background: $cursor-ground; color: $cursor-ink; text-style: $cursor-style;
    }
    """

    def __init__(self) -> None:
        super().__init__([ActionProvider], placeholder=_("Type what you want to do"))

    def action_answer_call(self, key: str) -> None:
        """The keys of the table's call work here too."""
        if isinstance(below := self.app.screen_stack[-2], DisplayScreen):
            below.action_press(key)
