"""Actions that lead to a part of zv that many menus offer. Each part is imported when it is first opened."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from zv.controller.board.coaching import review_action
from zv.controller.client.host_session import HostSession
from zv.controller.core.user import User
from zv.controller.display.display import Action
from zv.words.language import _, ngettext

if TYPE_CHECKING:
    from zv.controller.records.score_pad import DeliverPad


def tutorial(user: User, then: Callable[[], Awaitable[object]] | None = None) -> Action:
    async def go() -> None:
        from zv.controller.learn.tutorial import learn

        await learn(user, then)

    return Action("learn", _("Learn the game"), go, keys="l", note=_("One guided round of about three minutes."))


def training(user: User, after_tutorial: Callable[[], Awaitable[object]] | None = None) -> Action:
    async def go() -> None:
        from zv.controller.learn.training import train

        await train(user, after_tutorial)

    return Action("train", _("Train"), go, keys="t", note=_("The deal of the day, and your own mistakes as puzzles."))


def score_pad(user: User, host: "HostSession | DeliverPad") -> Action:
    async def go() -> None:
        from zv.controller.records.score_pad import keep_score

        await keep_score(user, host)

    return Action("pad", _("Score pad"), go, keys="p", note=_("For a game with real cards."))


def club(user: User, session: HostSession | None = None) -> Action:
    """The way to the operator's pages. They work on this machine's files, so never offer it to a remote user."""

    async def go() -> None:
        from zv.controller.club.menu import show_club

        await show_club(user, session)

    waiting = pads_waiting(session) if session else ""
    note = _("Members, games, seasons, importing and backups, for the ranking on this machine.")
    return Action("club", _("The club"), go, keys="c", value=waiting, note=note, kind="chat" if waiting else "plain")


def pads_waiting(session: HostSession) -> str:
    pads = session.status.pads
    return ngettext("{count} pad waits", "{count} pads wait", pads).format(count=pads) if pads else ""


def ranking(session: HostSession) -> Action:
    async def go() -> None:
        from zv.controller.records.ranking import show_host_ranking

        await show_host_ranking(session)

    note = _("You are signed in.") if session.client.account else _("With an account, your games count in it.")
    return Action("ranking", _("Ranking"), go, keys="r", note=note)


def games_at_host(session: HostSession) -> Action:
    async def go() -> None:
        from zv.controller.records.history import show_games_at_host

        await show_games_at_host(session)

    return Action("games", _("Your games"), go, keys="g")


def past_evenings(session: HostSession) -> list[Action]:
    """The action that looks back at this host's evenings, unless it is a release that shows none."""

    async def go() -> None:
        from zv.controller.records.evenings import show_host_evenings

        await show_host_evenings(session)

    note = _("The standings and games of each evening and tournament here.")
    return (
        [Action("evenings", _("Past evenings"), go, keys="e", note=note)] if session.client.can("past_evenings") else []
    )


def review(session: HostSession) -> list[Action]:
    """The action that reviews the game that ended last, if the person played in it."""
    record, seat = session.record, session.record_seat
    if not record or not record.rounds or seat is None:
        return []

    async def go() -> None:
        from zv.controller.learn.replay import Replay

        await session.user.open(Replay(session.user, record, seat, own=True, review=True))

    return [review_action(go)]
