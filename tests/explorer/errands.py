"""Routes to what chance alone seldom reaches, because it lies deep in the menus and is there for only a moment.

An errand only steers. Each of its steps has to be on offer, and is checked like any other.
"""

from collections.abc import Callable
from fnmatch import fnmatch
from typing import NamedTuple

from tests.explorer.atlas import kind_of
from zv.net import messages as m

_MOST_STEPS = 20


class Errand(NamedTuple):
    route: str
    """The kinds of the actions to take. `choose=*.csv` also gives a pattern for the option."""
    is_due: Callable
    """This gets the session of someone whose table is in front, and the operator's."""


def _is_host(session, _operator):
    return session.role == "host"


def _is_over(session, _operator):
    return session.room.info.stage == "over"


def _can_borrow(session, operator):
    is_free = session.seat and not (session.user.remote or session.identity.account)
    return is_free and session.room.info.stage == "lobby" and operator and operator.identity.account


def _sees_a_lock(session, _operator):
    return not session.is_playing and any(one.locked and one.id != session.room_id for one in session.client.tables)


ERRANDS = (
    Errand("menu players player bot", lambda session, _: session.may(m.StandIn) or session.may(m.BotFor)),
    Errand("menu players player hints", lambda session, _: session.may(m.AllowHints)),
    Errand("menu more own_account sign_in submit own_seat yes", _can_borrow),
    Errand("menu more own_account own_seat yes", lambda session, _: "other_seat" in session.identity.conflicts),
    Errand("menu more own_account end_phones yes", lambda session, _: session.identity.account),
    Errand(
        "menu more club members member end_phones yes", lambda session, _: _is_host(session, _) and session.is_playing
    ),
    Errand("menu more club games game next review answer", _is_host),
    Errand("menu more club import choose=*2024 choose=here:* remarks", _is_host),
    Errand("menu more evenings open export", lambda one, _: not one.user.remote and one.room.standings.games),
    Errand(
        "menu more tables open yes menu game lock",
        lambda session, _: session.seat and session.room.info.stage == "over",
    ),
    Errand("menu more tables locked", _sees_a_lock),
    Errand(
        "menu more tables open_tournament yes",
        lambda session, _: _is_over(session, _) and not session.seat,
    ),
    Errand("menu leave yes", lambda session, _: session.user.remote and session.room.info.stage != "playing"),
    Errand("menu players stand", lambda session, _: session.seat and _is_over(session, _)),
    Errand("menu more club members member split", _is_host),
    Errand("menu players player remove yes", _is_over),
    Errand("chair=5 sit", lambda session, _: session.may(m.Sit) and session.room.info.stage == "lobby"),
    Errand("menu players stand chair=5 sit", lambda session, _: session.seat and session.room.info.stage == "lobby"),
    Errand("game length=target back back", lambda session, _: session.link_trouble and session.may(m.SetRules)),
    Errand("game save submit yes", lambda session, _: session.may(m.SetRules) and not session.user.remote),
    Errand("game", lambda session, _: session.may(m.SetRules) and session.may(m.Start)),
)
TRAINING = "train mistakes answer back daily next daily_result expert_line back back mistakes show_answer next"
"""A route from the start menu."""


class Trip:
    """Someone on an errand. Where its next action is not on offer, they go back and take the last one anew."""

    def __init__(self, route):
        self._route = [step.partition("=") for step in route.split()]
        self._at = self._steps = 0

    def next_step(self, offers, chance):
        """Return an action and its option, or None when the trip is over."""
        self._steps += 1
        if self._steps > _MOST_STEPS or not 0 <= self._at < len(self._route):
            return None
        kind, _is, pattern = self._route[self._at]
        if fitting := [action for action in offers if kind_of(action) == kind]:
            self._at += 1
            action = chance.choice(fitting)
            options = sorted(option.value for option in action.options if fnmatch(str(option.value), pattern or "*"))
            return action, chance.choice(options) if options else None
        self._at -= 1
        return next(((action, None) for action in offers if action.id == "back"), None)
