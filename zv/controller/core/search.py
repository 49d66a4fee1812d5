"""Finding an action by its name or by the usual word for it, in any language."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from zv.controller.display.display import Action, Value
from zv.words.language import N_, _, speaking

_MOST_OPTIONS = 12

_USUAL_WORDS = {
    "abandon": N_("stop end cancel give up resign"),
    "allow_take_back": N_("undo"),
    "animations": N_("motion movement effects"),
    "ascii": N_("font characters symbols"),
    "auto_play": N_("automatic forced"),
    "bell": N_("sound beep mute"),
    "bot_speed": N_("pace tempo faster slower"),
    "clock": N_("timer time limit"),
    "club": N_("members seasons import export backup restore"),
    "daily": N_("daily today"),
    "four_colours": N_("colors suits deck"),
    "game": N_("rules variations house options"),
    "games": N_("history replay"),
    "gone": N_("tracker counting played"),
    "hand_order": N_("sort hand"),
    "help": N_("rules keys manual how"),
    "invite": N_("address link QR fingerprint"),
    "learn": N_("tutorial lesson"),
    "leave": N_("exit quit"),
    "name": N_("rename"),
    "own_account": N_("login password sign"),
    "pad": N_("paper real cards"),
    "play": N_("new game solo computer"),
    "ranking": N_("leaderboard rating statistics profile"),
    "settings": N_("options preferences"),
    "sheet": N_("score sheet chart"),
    "take_back": N_("undo"),
    "theme": N_("colors colours dark light"),
    "train": N_("puzzles practice mistakes"),
}
"""By an action's id: what people type for it, besides its label."""


class Found(NamedTuple):
    """An action as the palette lists it. One with options is listed once for each."""

    name: str
    action: Action
    option: Value | None = None


def search(query: str, by_language: Mapping[str, Sequence[Action]], language: str) -> list[Found]:
    """List the actions that have every word of the query, named in the reader's `language`.

    Those that have it in that name come first. Without a query, list each action, and each switch as its other state.
    """
    wanted = _words(query)
    listed = list(_entries(by_language[language], every_option=bool(wanted)))
    if not wanted:
        return listed
    other_words: dict[tuple[str, Value | None], list[str]] = {}
    for other, actions in by_language.items():
        with speaking(partial(str, other)):
            for name, action, option in _entries(actions, every_option=True):
                usual = _(_USUAL_WORDS[action.id]) if action.id in _USUAL_WORDS else ""
                other_words.setdefault((action.id, option), []).extend(_words(f"{name} {usual}"))
    by_name = [one for one in listed if _has_all(_words(one.name), wanted)]
    by_other = [one for one in listed if _has_all(other_words[one.action.id, one.option], wanted)]
    return by_name + [one for one in by_other if one not in by_name]


def _entries(actions: Iterable[Action], *, every_option: bool) -> Iterator[Found]:
    named: dict[str, Found] = {}
    for action in actions:
        name = action.label[:1].upper() + action.label[1:]
        if action.group in ("row", "part") or action.role == "idle" or action.fields or not name:
            continue
        if not action.options:
            named.setdefault(name, Found(name, action))
        for option in action.options[:_MOST_OPTIONS]:
            if every_option or (len(action.options) == 2 and option.value != action.chosen):
                named.setdefault(both := f"{name}: {option.label}", Found(both, action, option.value))
    yield from named.values()


def _words(text: str) -> list[str]:
    """The words of a text, without capitals and accents."""
    bare = "".join(one for one in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(one))
    return re.findall(r"\w+", bare)


def _has_all(words: Sequence[str], wanted: Sequence[str]) -> bool:
    """A short word must begin one of the words. A longer one may stand anywhere in it, as Dutch joins its words."""
    return all(any(one in word if len(one) > 3 else word.startswith(one) for word in words) for one in wanted)
