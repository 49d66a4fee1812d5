"""An action for each setting. The page of settings lists them, and the palette finds them everywhere."""

from collections.abc import Mapping

from zv.controller.core.user import User
from zv.controller.display.display import Action, section, selector, switch
from zv.words.language import LANGUAGES, _


def language_action(user: User) -> Action:
    return _choice(user, "language", _("Language"), LANGUAGES, user.preferences.language)


def look_actions(user: User) -> list[Action]:
    themes = {"dark": _("dark"), "light": _("light"), "basic": _("as the device") if user.remote else _("16 colours")}
    actions = [
        _choice(user, "theme", _("Theme"), themes),
        _switch(user, "four_colours", _("Four-colour deck"), _("Blue diamonds and green clubs.")),
        _switch(user, "animations", _("Animations")),
    ]
    if not user.remote:
        actions.append(_switch(user, "ascii", _("ASCII only"), _("For a terminal that cannot draw suits or lines.")))
    return section(_("Appearance"), *actions)


def play_actions(user: User) -> list[Action]:
    orders = {
        "suit": _("by suit, low to high"),
        "suit-high": _("by suit, high to low"),
        "omens": _("blessing first, curse last"),
        "rank": _("by rank"),
    }
    auto_play = _("When just one card is allowed, it plays itself after a pause.")
    return section(
        _("At the table"),
        _choice(user, "hand_order", _("Order of your cards"), orders),
        _switch(user, "auto_play", _("Play an only card"), auto_play),
        _switch(user, "bell", _("Bell"), _("Rings when it is your turn and you are not looking.")),
        *([] if user.remote else [speed_action(user)]),
    )


def speed_action(user: User) -> Action:
    speeds = {"slow": _("slow"), "normal": _("normal"), "fast": _("fast")}
    note = _("How long a bot waits before its move, at the tables that this machine runs.")
    return _choice(user, "bot_speed", _("Bots' speed"), speeds, note=note)


def _choice(user: User, key: str, label: str, names: Mapping[str, str], current: str = "", note: str = "") -> Action:
    current = current or getattr(user.settings, key)
    return selector(key, label, lambda value: user.remember(**{key: value}), names, current, note=note)


def _switch(user: User, key: str, label: str, note: str = "") -> Action:
    return switch(key, label, getattr(user.settings, key), lambda on: user.remember(**{key: on}), note)
