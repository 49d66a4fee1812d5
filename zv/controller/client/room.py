"""The table or the tournament that a person is at. Pages ask both the same questions."""

from collections.abc import Sequence
from typing import NamedTuple

from zv.game.rule_limits import TOURNAMENT_LIMITS, RuleLimits
from zv.game.standings import Standings
from zv.net import messages as m
from zv.words.language import N_


class JoinedRoom(NamedTuple):
    """The texts are not translated yet."""

    info: m.TableInfo | m.TournamentInfo
    """Both kinds have an `id`, `rules`, a `clock` and `locked`."""
    seats: Sequence[m.SeatInfo]
    standings: Standings
    standings_title: str
    sit_label: str
    rule_limits: RuleLimits
    own_seat: int | None = None
    has_rematch: bool = False
    """A final score stays up until the rematch, and sums up the standings.

    Without a rematch, the room has a page of its own between games, and offers its standings during play.
    """
    is_shared: bool = True
    """Others would notice if the host stopped."""
    leave_warning: str = ""
    """What leaving interrupts, beyond the game that is under way."""


def table_room(info: m.TableInfo, evening: Standings) -> JoinedRoom:
    others = [seat for number, seat in enumerate(info.seats) if not seat.level and number != info.you]
    return JoinedRoom(
        info,
        info.seats,
        evening,
        N_("The evening"),
        N_("Take a seat") if info.stage == "lobby" else N_("Take a seat in the next game"),
        RuleLimits.of_table(len(info.seats), info.starts_at),
        own_seat=info.you,
        has_rematch=True,
        is_shared=bool(info.watchers) or any(seat.presence == "here" for seat in others),
    )


def tournament_room(info: m.TournamentInfo) -> JoinedRoom:
    under_way = info.entered and info.stage == "playing"
    warning = N_("The tournament is not over. Your place is kept: join again to go on.") if under_way else ""
    return JoinedRoom(
        info,
        info.entrants,
        info.standings,
        N_("Standings"),
        N_("Take a seat"),
        TOURNAMENT_LIMITS,
        leave_warning=warning,
    )
