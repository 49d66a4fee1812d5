"""A page's actions as a list: things to do, and values to turn."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len
from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.strip import Strip
from textual.widgets import OptionList

from zv.controller.display.display import Action
from zv.controller.text.lines import Line
from zv.tui.keys import with_priority
from zv.tui.theme import ThemedApp


class Menu(OptionList, inherit_bindings=False, inherit_css=False):
    """It calls `choose` with the action that is clicked, and with -1 or 1 if that was on one of its arrows, else 0."""

    BINDINGS = with_priority(OptionList.BINDINGS)
    COMPONENT_CLASSES = OptionList.COMPONENT_CLASSES
    FOCUS_ON_CLICK = False
    app: ThemedApp

    def __init__(self, choose: Callable[[Action, int], object], pointed: Callable[[], object]) -> None:
        super().__init__(classes="scrolls")
        self.actions: Sequence[Action] = ()
        self._choose = choose
        self._pointed = pointed
        self._prompts: list[Text] = []
        self._column = 0
        self.cursor_hidden = False
        """While Enter is for what was typed in a form, no row has the cursor."""
        self.pitch = 1
        """The lines that a row takes: 2 leaves an empty line after each."""

    @property
    def current(self) -> Action | None:
        at = self.highlighted
        return self.actions[at] if at is not None and at < len(self.actions) else None

    def show(self, actions: Sequence[Action]) -> None:
        """When rows come or go, a cursor that has left the top stays with its row."""
        before, at = self.current, self.highlighted or 0
        ids = [action.id for action in actions]
        self.actions = actions
        self._column = 4 + max((cell_len(one.label) for one in actions if one.value or one.options), default=0)
        prompts = list(map(self._prompt, actions))
        if prompts == self._prompts:
            return
        if len(prompts) == len(self._prompts):
            for index, prompt in enumerate(prompts):
                self.replace_option_prompt_at_index(index, prompt)
        else:
            self.set_options(prompts)
        self._prompts = prompts
        self.highlighted = ids.index(before.id) if at and before and before.id in ids else min(at, len(ids) - 1)

    def point_at(self, id: str) -> None:
        self.highlighted = next((at for at, action in enumerate(self.actions) if action.id == id), self.highlighted)

    def render_line(self, y: int) -> Strip:
        """The cursor has a sign as well as a colour, and shows also while a field has the focus."""
        if (y + self.scroll_offset.y) % self.pitch:
            return Strip.blank(self.size.width, self.rich_style)
        strip = super().render_line(y)
        if (
            y + self.scroll_offset.y != (self.highlighted or 0) * self.pitch
            or self.cursor_hidden
            or not strip.cell_length
        ):
            return strip
        return Strip([Segment("►" + strip.text[1:], self.app.look.style("cursor"))], strip.cell_length)

    def watch_highlighted(self, highlighted: int | None) -> None:
        super().watch_highlighted(highlighted)
        self._pointed()

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        if self.screen.is_active and (at := (event.y + self.scroll_offset.y) // self.pitch) < len(self.actions):
            action = self.actions[at]
            self.highlighted = at
            self._choose(action, 0 if event.x < self._column - 1 else -1 if event.x <= self._column + 1 else 1)

    def _prompt(self, action: Action) -> Text:
        parts = [Line(f"  {action.label}", action.kind)]
        gap = " " * (self._column - 2 - cell_len(action.label))
        if action.options:
            chosen = next((one.label for one in action.options if one.value == action.chosen), str(action.chosen))
            parts += [Line(f"{gap}◄ ", "quiet"), Line(chosen, "strong"), Line(" ►", "quiet")]
        elif action.value:
            parts.append(Line(gap + action.value, "quiet"))
        if self.pitch > 1 and action is not self.actions[-1]:
            parts.append(Line("\n "))
        return self.app.styled(parts, between="")
