"""The table screen, as the live game, the tutorial and the replay share it."""

from collections import deque
from collections.abc import Sequence

from textual.geometry import Region

from zv.game import events
from zv.game.events import Event
from zv.tui import detours, narration
from zv.tui.canvas import Canvas, wrap
from zv.tui.keys import Key
from zv.tui.narration import Line
from zv.tui.scene import Scene
from zv.tui.screens.page import Page, Places
from zv.tui.widgets.cards import SIZES
from zv.tui.widgets.drawn import Drawn
from zv.tui.widgets.felt import Felt
from zv.tui.widgets.hand import Hand
from zv.tui.widgets.log import draw_log
from zv.tui.widgets.omens import draw_open_cards, draw_round_bar
from zv.tui.widgets.scoreboard import draw_scoreboard, scoreboard_width

LOG_LENGTH = 100
_RING_WIDTH, _RING_HEIGHT = 116, 23
"""The window's width and the felt's height from which players sit around the trick."""
_NARROWEST_LOG = 24


class Board(Page[None]):
    has_backdrop = False
    prompt_rows = 2

    def __init__(self, scene: Scene, story: deque[Line] | None = None) -> None:
        super().__init__()
        self.scene = scene
        self.story = deque[Line](maxlen=LOG_LENGTH) if story is None else story
        self.bar = Drawn(lambda canvas: draw_round_bar(canvas, self.scene, self.app.banner(self)), "bar")
        self.scoreboard = Drawn(lambda canvas: draw_scoreboard(canvas, self.scene))
        self.open_cards = Drawn(lambda canvas: draw_open_cards(canvas, self.scene), "panel")
        self.log_panel = Drawn(lambda canvas: draw_log(canvas, self.story), "panel")
        self.felt = Felt(scene)
        self.prompt_line = Drawn(self._draw_prompt)
        self.hand = Hand(scene, self.confirm)
        self.parts = [
            self.bar,
            self.scoreboard,
            self.open_cards,
            self.log_panel,
            self.felt,
            self.prompt_line,
            self.hand,
        ]

    def prompt(self) -> list[Line]:
        """What to tell the player now, most important first."""
        raise NotImplementedError

    def confirm(self) -> object:
        """Enter, or a second click, on what is chosen."""
        return None

    def show(self, scene: Scene, happened: Sequence[Event] = (), *, animate: bool = False) -> None:
        before, self.scene = self.scene, scene
        self.felt.scene = self.hand.scene = scene
        self.story.extend(narration.narrate(happened, scene))
        if happened:
            self.felt.taking.stop()
        if animate and self.app.settings.animations:
            if any(isinstance(event, events.Dealt) for event in happened):
                self.hand.dealing.start(0.4)
            elif any(isinstance(event, events.CardPlayed) for event in happened):
                self.felt.playing.start(0.15)
            elif before.taken and not scene.taken:
                self.felt.swept = before
                self.felt.taking.start(0.25)
        self.redraw()

    def looking_keys(self) -> list[Key]:
        return detours.looking_keys(self.app, self.scene)

    def places(self, width: int, height: int) -> Places:
        view = self.scene.view
        prompt = max(1, min(self.prompt_rows, height - 13 - view.players))
        hand = self._hand_rows(height)
        ring = width >= _RING_WIDTH and height - 2 - prompt - min(hand, 7) >= _RING_HEIGHT
        if ring:
            hand = min(hand, height - 2 - prompt - _RING_HEIGHT)
        self.felt.ring = ring
        table = Region(0, 1, width - max(28, width // 5) * ring, height - 2 - prompt - hand)
        places: Places = {
            self.bar: Region(0, 0, width, 1),
            self.prompt_line: Region(0, table.bottom, table.width, prompt),
            self.hand: Region(0, table.bottom + prompt, table.width, hand),
        }
        if ring:
            places[self.felt], side = table, Region(table.right, 1, width - table.width, height - 2)
            places[self.open_cards], places[self.log_panel] = side.split_horizontal(11 if table.height < 30 else 13)
            return places
        rows = max(view.players + 1, min(table.height - 9, 7), table.height - 13)
        top, places[self.felt] = table.split_horizontal(rows)
        needed = scoreboard_width(self.scene)
        if width - needed >= _NARROWEST_LOG:
            places[self.scoreboard], places[self.log_panel] = top.split_vertical(needed)
        else:
            places[self.scoreboard] = top
        return places

    def _hand_rows(self, height: int) -> int:
        """A card, with a row to raise it in and a row for its number."""
        if self.scene.view.seat is None and not self.scene.hands:
            return 0
        small = 2 + self.prompt_rows + self.scene.view.players + 1 + 7 + 7
        heights = (46, 33, small, 23)  # from which a window has room for each size of card
        card = next((size.height for size, least in zip(SIZES, heights, strict=False) if height >= least), 3)
        return max(card + 2, len(self.scene.hands))

    def _draw_prompt(self, canvas: Canvas) -> None:
        width, rows = min(canvas.width - 2, 110), 0
        lines: list[Line] = []
        for line in [Line(*self.notice), *self.prompt()]:
            needed = len(wrap(line.text, width)) if line.text else 0
            if needed and (not lines or rows + needed <= canvas.height):
                lines.append(line)
                rows += needed
        y = max(0, (canvas.height - rows) // 2)
        for text, ink in lines:
            y = canvas.paragraph(Region((canvas.width - width) // 2, y, width, canvas.height - y), text, ink, "centre")
