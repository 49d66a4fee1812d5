"""A controller's display as HTML, in the parts that `templates/shell.html` has a slot for."""

import secrets
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from zv.controller.controller import Controller
from zv.controller.display import Display
from zv.controller.scene import Face, Scene
from zv.game.rules import PLAYERS
from zv.web import drawing, files
from zv.web.controls import ICONS, controls_of, offers
from zv.web.words import say
from zv.words.language import speaking, spoken

TABLE_SLOTS = ("omens", "facts", *(f"seat{seat}" for seat in range(PLAYERS[-1])), "corners", "prompt", "choice", "hand")
SLOTS = ("top", *TABLE_SLOTS, "page", "dock", "log", "over", "toast", "lost")
_LIE_OVER = ("dialog", "look")
_LOG_LINES = 14

Part = tuple[Any, ...]
"""A slot, the name of a macro, and its arguments."""


@lru_cache(maxsize=512)
def _face(face: Face) -> Markup:
    return Markup(_macro("picture")(face))


_TEMPLATES = Environment(
    loader=PackageLoader("zv.web"), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.filters |= {"signs": drawing.signs, "upfirst": lambda text: text[:1].upper() + text[1:]}
_TEMPLATES.globals |= {"say": say, "draw": drawing, "face_of": _face, "offers": offers, "ICONS": ICONS}


@cache
def _macro(name: str) -> Callable[..., str]:
    modules = (_TEMPLATES.get_template(f"{file}.html").module for file in ("controls", "table", "page"))
    macro: Callable[..., str] = next(getattr(module, name) for module in modules if hasattr(module, name))
    return macro


def shell(*, is_tv: bool) -> str:
    return _TEMPLATES.get_template("shell.html").render(language=spoken(), files=files.prefix(), tv=is_tv, refusal="")


def closed_door(why: str) -> str:
    return _TEMPLATES.get_template("shell.html").render(language=spoken(), files=files.prefix(), tv=False, refusal=why)


class Painter:
    """It renders a part again only when what goes into it has changed."""

    def __init__(self, controller: Controller, private: Path) -> None:
        self._controller, self._private = controller, str(escape(private))
        self._painted: dict[str, tuple[Part, str]] = {}
        self._language, self._run = "", secrets.token_hex(4)

    @property
    def moment(self) -> str:
        """A game's moment holds at any host process, so a move can wait out a crash. No other does."""
        display = self._controller.display
        return display.moment.partition(".")[2] if display.where == "game" else f"{self._run}.{display.moment}"

    def paint(self, name: str) -> tuple[dict[str, str], dict[str, object]]:
        """The HTML for each slot, and what the script needs to know."""
        controller, user = self._controller, self._controller.user
        if user.language != self._language:
            self._language, self._painted = user.language, {}
        front, parts = controller.display, dict.fromkeys(SLOTS, "")
        below = (controller.display_of(page) for page in reversed(controller.pages))
        base = next((display for display in below if display.where not in _LIE_OVER), None)
        with speaking(lambda: user.language):
            for part in self._parts(front, base, name):
                slot, macro, *arguments = part
                if slot not in self._painted or self._painted[slot][0] != part:
                    self._painted[slot] = part, str(_macro(macro)(*arguments)).strip().replace(self._private, "…")
                parts[slot] = self._painted[slot][1]
            title = f"● {say('your_turn')}" if user.asked else front.title
        scene, settings = base.scene if base else None, user.settings
        return parts, {
            "files": files.prefix(),
            "lang": user.language,
            "title": title,
            "theme": settings.theme,
            "deck": "four" if settings.four_colours else "two",
            "where": base.where if base else "door",
            "phase": scene.phase if scene else "",
            "base": base.page if base else 0,
            "page": front.page,
            "moment": self.moment,
            "hurried": user.hurried,
            "moving": settings.animations and not user.hurried,
            "bell": f"{user.asked} {user.nudges}" if user.asked and settings.bell else "",
            "spoken": scene.last_move if scene else "",
        }

    def _parts(self, front: Display, base: Display | None, name: str) -> Iterator[Part]:
        yield "lost", "lost"
        yield "toast", "toast", front.notice if front is base else None, front.banner if front is base else ""
        if front is not base:
            yield "over", "over", front, controls_of(front), base is not None
        if base is None:
            return
        controls, scene = controls_of(base), base.scene
        title = scene.progress_brief if scene else base.title
        yield "top", "top", title, name, controls.back, controls.top
        if scene is None:
            yield "page", "page", base, controls
            yield "dock", "dock", controls.tools, (), controls.main, None, controls.enter, base.prompt, False
            return
        answer, plays = controls.answer, not base.question
        yield from _table(scene)
        yield "corners", "corners", controls.on_felt
        yield "prompt", "prompt", base.prompt, base.question, answer
        yield "hand", "hand", scene.hand, answer if plays else None, base.advised, _open_hands(scene)
        yield "dock", "dock", controls.tools, controls.steps, controls.main, answer, controls.enter, (), plays
        yield "log", "log", base.log[-_LOG_LINES:], base.aside
        if answer and not plays:
            yield "choice", "choice", base.question, answer, base.advised


def _table(scene: Scene) -> Iterator[Part]:
    yield "omens", "omens", scene.omens
    yield "facts", "facts", scene.facts or (scene.bid_sum,), scene.trick_mark
    for number, seat in enumerate(scene.seats):
        where = drawing.place(number, scene.bottom, len(scene.seats))
        yield f"seat{number}", "seat", seat, number, where, scene.taken and seat.winning


def _open_hands(scene: Scene) -> tuple[tuple[str, tuple[Face, ...]], ...]:
    return () if scene.hand else tuple([(seat.name, seat.hand) for seat in scene.seats if seat.hand])
