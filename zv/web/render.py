"""A controller's display as HTML, in the parts that `templates/shell.html` has a slot for."""

import secrets
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache, lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from msgspec.structs import replace

from zv.controller.core.controller import Controller
from zv.controller.display.display import Display
from zv.controller.display.faces import Face
from zv.controller.display.panels import panels_of
from zv.controller.display.scene import Scene
from zv.game.rules import PLAYERS
from zv.web import drawing, figures, files
from zv.web.controls import Controls, controls_of, offers, pointed_row
from zv.web.words import say
from zv.words.language import percent, speaking, spoken
from zv.words.plain import plain

_SEAT_SLOTS = tuple(f"{part}{seat}" for part in ("seat", "played") for seat in range(PLAYERS[-1]))
TABLE_SLOTS = ("omens", "facts", *_SEAT_SLOTS, "corners", "tracker", "prompt", "choice", "hand")
SLOTS = ("top", *TABLE_SLOTS, "page", "beside", "dock", "log", "over", "call", "toast", "lost")
_LIE_OVER = ("dialog", "chat", "overlay")
_LOG_LINES = 14
_FILES_OF_MACROS = ("controls", "cards", "table", "figures", "page")

_TOO_PERSONAL_TO_CACHE = ("chat", "over", "page", "beside", "keypad")

_MacroCall = tuple[Any, ...]
"""The name of a macro, and its arguments."""

_TEMPLATES = Environment(
    loader=PackageLoader("zv.web"),
    auto_reload=False,
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"signs": drawing.signs, "percent": percent, "upfirst": lambda text: text[:1].upper() + text[1:]}
_TEMPLATES.globals |= {"say": say, "draw": drawing, "figures": figures, "offers": offers}


def load_templates() -> None:
    for name in _TEMPLATES.list_templates(["html", "svg"]):
        _TEMPLATES.get_template(name)


@cache
def _macro(name: str) -> Callable[..., str]:
    modules = (_TEMPLATES.get_template(f"{file}.html").module for file in _FILES_OF_MACROS)
    macro: Callable[..., str] = next(getattr(module, name) for module in modules if hasattr(module, name))
    return macro


def _render(macro: str, *arguments: object) -> str:
    return str.strip(_macro(macro)(*arguments))


@lru_cache(maxsize=8192)
def _render_in(_language: str, macro: str, *arguments: Hashable) -> str:
    return _render(macro, *arguments)


def _cached(macro: str, *arguments: Hashable) -> str:
    """Render a macro through the cache. Most of a table is as it was a move ago, or as on the next phone."""
    return _render_in(spoken(), macro, *arguments)


def _cached_for_each(macro: str, items: Iterable[Hashable]) -> Markup:
    """A loop in a template takes several times as long."""
    return Markup("".join(map(partial(_render_in, spoken(), macro), items)))


_TEMPLATES.globals |= {"cached": lambda *call: Markup(_cached(*call)), "cached_for_each": _cached_for_each}


def shell(*, is_tv: bool) -> str:
    return _TEMPLATES.get_template("shell.html").render(language=spoken(), files=files.prefix(), tv=is_tv, refusal="")


def refusal_page(why: str) -> str:
    return _TEMPLATES.get_template("shell.html").render(language=spoken(), files=files.prefix(), tv=False, refusal=why)


class Painter:
    """Renders one controller. `private` is a folder whose name no page may learn."""

    def __init__(self, controller: Controller, private: Path) -> None:
        self._controller = controller
        as_told = escape(plain(str(private)))  # as `explain` and the templates write it
        self._private = str(as_told) if len(private.parts) > 2 else ""  # `/a` also stands in `</a>`
        self._run = secrets.token_hex(4)
        self._language = ""
        self._calls: dict[str, _MacroCall] = {}
        self._html = dict.fromkeys(SLOTS, "")

    @property
    def moment(self) -> str:
        """The moment that a tap must name. Only a game's outlives the host process, so a move can wait out a crash."""
        display = self._controller.display
        return display.moment.partition(".")[2] if display.where == "game" else f"{self._run}.{display.moment}"

    @property
    def moments(self) -> list[str]:
        """All that a tap may name: the page's moment, and those that its actions have of their own."""
        return [self.moment, *dict.fromkeys(one.moment for one in self._controller.display.actions if one.moment)]

    def paint(self, name: str) -> tuple[dict[str, str], dict[str, object]]:
        """The HTML for each slot, and what the script needs to know."""
        controller = self._controller
        front, status = controller.display, controller.status
        displays = chain([front], map(controller.display_of, reversed(controller.page_ids)))
        base = next((display for display in displays if display.where not in _LIE_OVER), None)
        with speaking(lambda: status.language):
            self._render_changes(dict(_parts(front, base, name)))
            title = f"● {say('your_turn')}" if status.asked else front.title
        scene, call = base.scene if base else None, front.call
        asked = controller.waited_for
        return self._html, {
            "files": files.prefix(),
            "lang": status.language,
            "title": title,
            "theme": status.settings.theme,
            "deck": "four" if status.settings.four_colours else "two",
            "where": base.where if base else "door",
            "phase": scene.phase if scene else "",
            "base": base.page if base else 0,
            "page": front.page,
            "pointed": front.pointed,
            "moment": self.moment,
            "moments": self.moments,
            "call": call.about if call else "",
            "hurried": status.hurried,
            "moving": status.animated,
            "bell": f"{asked} {status.nudges}" if asked and status.settings.bell else "",
            "whereabouts": base.whereabouts if base else "",
            "spoken": scene.last_move if scene else "",
        }

    def _render_changes(self, calls: dict[str, _MacroCall]) -> None:
        """Render the slots whose arguments differ from last time. A card changes a handful of them."""
        before = self._calls if spoken() == self._language else {}
        changed = {slot: self._rendered(*call) for slot, call in calls.items() if call != before.get(slot)}
        self._html = self._html | changed | dict.fromkeys(self._html.keys() - calls.keys(), "")
        self._calls, self._language = calls, spoken()

    def _rendered(self, macro: str, *arguments: Any) -> str:
        html = (_render if macro in _TOO_PERSONAL_TO_CACHE else _cached)(macro, *arguments)
        return html.replace(self._private, "…") if self._private else html  # a refusal may name a file, in any slot


def _parts(front: Display, base: Display | None, name: str) -> Iterator[tuple[str, _MacroCall]]:
    """What fills each slot. `base` is the page that fills the window; `front` is that page, or a dialog over it."""
    yield "lost", ("lost",)
    if front.call:
        yield "call", ("call", front.call, controls_of(front).for_call)
    if front is base:
        yield "toast", ("toast", drawing.notices(front.notice, front.scene))
    elif front.where == "chat":
        yield "over", ("chat", front, controls_of(front))
    else:
        can_go_back = base is not None or bool(name)  # nothing comes before the question for a name
        yield "over", ("over", front, panels_of(front), controls_of(front), pointed_row(front), can_go_back)
    if base is None:
        return
    controls = controls_of(base)
    scene = base.scene
    title = scene.progress_brief if scene else base.title
    yield "top", ("top", title, base.whereabouts, name, controls.back, controls.top)
    yield from _table(base, scene, controls) if scene else _page(base, controls)


def _page(display: Display, controls: Controls) -> Iterator[tuple[str, _MacroCall]]:
    """The two columns are slots of their own, so that a new preview does not send its list again."""
    panels = panels_of(display)
    yield "page", ("page", display, panels, controls)
    if panels.preview or panels.aside:
        yield "beside", ("beside", display, panels, controls, pointed_row(display))
    if controls.writes:
        yield "dock", ("keypad", controls.writes, display.prompt)
    else:
        yield "dock", ("dock", controls.tools, (), controls.main, None, controls.enter, display.prompt, False)


def _table(display: Display, scene: Scene, controls: Controls) -> Iterator[tuple[str, _MacroCall]]:
    answer = controls.answer
    plays = not display.question
    yield "omens", ("omens", scene.omens)
    yield "facts", ("facts", scene.facts or (scene.bid_sum,), scene.trick_mark)
    bubbles = drawing.bubbles(scene, display.notice)
    for number, seat in enumerate(scene.seats):
        where = drawing.place(number, scene)
        plate = replace(seat, played=None, winning=False, cards=0, tricks=0, hand=())  # a card leaves that as it is
        yield f"seat{number}", ("seat", plate, number, where, scene.taken and seat.winning, bubbles.get(number))
        yield f"played{number}", ("played", seat.played, seat.name, number, where, seat.winning, seat.to_move)
    if display.tracker:
        yield "tracker", ("tracker", display.tracker)
    yield "corners", ("corners", controls.on_felt)
    yield "prompt", ("prompt", display.prompt, display.question, answer)
    yield "hand", ("hand", scene.hand, answer if plays else None, display.advised, _open_hands(scene))
    yield "dock", ("dock", controls.tools, controls.steps, controls.main, answer, controls.enter, (), plays)
    if display.aside:
        yield "log", ("beside", display, panels_of(display), controls, None)
    else:
        yield "log", ("log", display.log[-_LOG_LINES:])
    if answer and not plays:
        yield "choice", ("choice", display.question, answer, display.advised)


def _open_hands(scene: Scene) -> tuple[tuple[str, tuple[Face, ...]], ...]:
    return () if scene.hand else tuple([(seat.name, seat.hand) for seat in scene.seats if seat.hand])
