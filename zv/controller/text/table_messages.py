"""The people at a table in sentences: who comes and goes, and what they say."""

from collections.abc import Iterator

from zv.controller.text.lines import Line
from zv.game.refusal import Refusal
from zv.net import messages as m
from zv.words.language import N_, _
from zv.words.refusals import explain

PHRASES = {
    "hello": N_("Hello, everyone!"),
    "well_played": N_("Well played!"),
    "oops": N_("Oops."),
    "sorry": N_("Sorry!"),
    "thanks": N_("Thank you!"),
    "one_moment": N_("One moment, I'll be right back."),
    "ready": N_("I'm ready."),
    "again": N_("Another game?"),
}
"""Quick phrases travel as codes, so that each player reads them in their own language."""

_LEVELS = {"easy": N_("easy"), "normal": N_("normal"), "expert": N_("expert")}


def level_name(level: str) -> str:
    """The name of a bot's level. A level that only a later zv knows is shown as it came."""
    return _(_LEVELS[level]) if level in _LEVELS else level


def chat_line(message: m.Said | m.Nudged) -> Line:
    if isinstance(message, m.Nudged):
        return Line(_("{name} nudges you: it is your turn.").format(name=message.name), "news")
    text = _(PHRASES[message.phrase]) if message.phrase in PHRASES else message.text or "…"
    return Line(f"{message.name}: {text}", "chat")


def link_lost(cause: Refusal | None) -> str:
    if cause and cause.code == "host_stopped":
        return _("The host has stopped. Your seat is kept for when it is back.")
    trying = _("No connection to the host. Trying again; your seat is kept.")
    return f"{trying} {explain(cause)}" if cause and cause.code != "link_down" else trying


def table_changes(before: m.TableInfo, after: m.TableInfo) -> Iterator[Line]:
    was = {seat.name: seat for seat in before.seats}
    for seat in after.seats:
        if text := _seat_change(was.pop(seat.name, None), seat):
            yield Line(text.format(name=seat.name), "quiet")
    for name in was:
        yield Line(_("{name} gets up.").format(name=name), "quiet")
    known = {person.name for person in before.watchers} | set(was)
    for watcher in after.watchers:
        if watcher.name not in known:
            yield Line(_("{name} is watching.").format(name=watcher.name), "quiet")
    if (owner := _owner(after)) and _owner(before) not in (None, owner):
        yield Line(_("{name} now owns the table.").format(name=owner), "quiet")
    if before.clock != after.clock:
        text = _("The turn clock is {seconds} seconds.") if after.clock else _("The turn clock is off.")
        yield Line(text.format(seconds=after.clock), "news")
    if after.practice and not before.practice:
        yield Line(_("From here on this game is practice: no ranking counts it."), "quiet")


def _owner(table: m.TableInfo) -> str | None:
    return None if table.owner is None else table.seats[table.owner].name


def _seat_change(before: m.SeatInfo | None, after: m.SeatInfo) -> str:
    if before is None:
        return _("{name} sits down.")
    if before.presence != after.presence:
        return {
            "here": _("{name} is back."),
            "lost": _("{name} lost the connection."),
            "quit": _("{name} quit."),
        }[after.presence]
    return _("A bot plays for {name}.") if after.stand_in and not before.stand_in else ""


def operator_news(before: m.HostStatus, after: m.HostStatus) -> list[Line]:
    """What has newly come to wait for the host's own user."""
    asks = _("A guest asks for the account {name}. You can give it in the menu.")
    news = [asks.format(name=name) for name in after.accounts if name not in before.accounts]
    if after.pads > before.pads:
        news.append(_("A score pad waits for you to accept it: in the menu, under The club."))
    return [Line(words, "chat") for words in news]
