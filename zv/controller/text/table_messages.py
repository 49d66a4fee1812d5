"""The people at a table in sentences: who comes and goes, and what they say."""

from collections.abc import Iterator, Sequence

from zv.controller.text import rulebook
from zv.controller.text.lines import Line
from zv.game.refusal import Refusal
from zv.net import messages as m
from zv.words.language import N_, _, listed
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

RoomInfo = m.TableInfo | m.TournamentInfo
_Person = m.SeatInfo | m.WatcherInfo
_LEVELS = {"easy": N_("easy"), "normal": N_("normal"), "expert": N_("expert")}


def level_name(level: str) -> str:
    """The name of a bot's level. A level that only a later zv knows is shown as it came."""
    return _(_LEVELS[level]) if level in _LEVELS else level


def chat_line(message: m.Said | m.Nudged) -> Line:
    if isinstance(message, m.Nudged):
        return Line(_("{name} nudges you: it is your turn.").format(name=message.name), "news")
    return Line(f"{message.name}: {said_text(message)}", "chat")


def said_text(message: m.Said) -> str:
    return _(PHRASES[message.phrase]) if message.phrase in PHRASES else message.text or "…"


def link_lost(cause: Refusal | None) -> str:
    if cause and cause.code == "host_stopped":
        return _("The host has stopped. Your seat is kept for when it is back.")
    trying = _("No connection to the host. Trying again; your seat is kept.")
    return f"{trying} {explain(cause)}" if cause and cause.code != "link_down" else trying


def table_changes(before: m.TableInfo, after: m.TableInfo) -> Iterator[Line]:
    renamed = _renamed(before.seats, after.seats) | _renamed(before.watchers, after.watchers)
    for old, new in renamed.items():
        yield Line(_("{old} is now {new}.").format(old=old, new=new), "quiet")
    was = {renamed.get(seat.name, seat.name): seat for seat in before.seats}
    for seat in after.seats:
        if text := _seat_change(was.pop(seat.name, None), seat):
            yield Line(text.format(name=seat.name), "quiet")
    for name in was:
        yield Line(_("{name} gets up.").format(name=name), "quiet")
    watched = {renamed.get(watcher.name, watcher.name): watcher for watcher in before.watchers}
    has_or_had_a_seat = {*was, *(seat.name for seat in after.seats)}
    for watcher in after.watchers:
        if watcher.name not in watched and watcher.name not in has_or_had_a_seat:
            yield Line(_("{name} is watching.").format(name=watcher.name), "quiet")
        if watcher.booked != (watcher.name in watched and watched[watcher.name].booked):
            text = _("{name} has a seat in the next game.") if watcher.booked else _("{name} just watches after all.")
            yield Line(text.format(name=watcher.name), "quiet")
    old_owner = _owner(before)
    if old_owner and (owner := _owner(after)) and renamed.get(old_owner, old_owner) != owner:
        yield Line(_("{name} now owns the table.").format(name=owner), "quiet")
    for number in _who_agreed(before, after):
        yield Line(_("{name} agrees to taking the move back.").format(name=after.seats[number].name), "quiet")
    if after.practice and not before.practice:
        yield Line(_("From here on this game is practice: no ranking counts it."), "quiet")


def has_hints_for_all(table: m.TableInfo) -> bool:
    return all(seat.hints for seat in table.seats if not seat.bot)


def game_changes(before: RoomInfo, after: RoomInfo) -> list[Line]:
    """Announce what was changed on the page Game, in one line."""
    if isinstance(after, m.TableInfo) and after.tournament:
        return []  # the tournament says it
    news = " ".join(_game_changes(before, after))
    return [Line(news, "news")] if news else []


def _game_changes(before: RoomInfo, after: RoomInfo) -> Iterator[str]:
    if before.rules != after.rules and before.stage == after.stage == "lobby":
        yield _("The rules are now: {rules}.").format(rules=rulebook.differences(after.rules))
    if before.clock != after.clock:
        text = _("The turn clock is {seconds} seconds.") if after.clock else _("The turn clock is off.")
        yield text.format(seconds=after.clock)
    if before.locked != after.locked:
        yield _("The table is locked.") if after.locked else _("The table is open again.")
    if isinstance(before, m.TournamentInfo) and isinstance(after, m.TournamentInfo):
        if before.games != after.games and after.stage != "over":
            yield _("The number of games is now {count}.").format(count=after.games)
        if before.leaders_last != after.leaders_last:
            drawn = _("The last game is drawn like the others.")
            yield _("The last game seats the leaders together.") if after.leaders_last else drawn
    elif isinstance(before, m.TableInfo) and isinstance(after, m.TableInfo):
        if before.take_back != after.take_back:
            yield _("Taking back is allowed.") if after.take_back else _("Taking back is off.")
        yield from _hint_changes(before, after)


def _hint_changes(before: m.TableInfo, after: m.TableInfo) -> Iterator[str]:
    """Hints also come and go as people do, or as a game begins. Only the owner's choice is news."""
    people = [{seat.name: seat.hints for seat in table.seats if not seat.bot} for table in (before, after)]
    if people[0].keys() != people[1].keys() or before.stage != after.stage:
        return
    for on, words in ((True, _("Hints are on for {names}.")), (False, _("Hints are off for {names}."))):
        if names := [name for name, hints in people[1].items() if hints == on != people[0][name]]:
            yield words.format(names=listed(names))


def confirmations(before: m.TableInfo, after: m.TableInfo, *, is_taken_back: bool) -> Iterator[Line]:
    """Confirm what the reader has just asked for, where nothing else on their screen would show it."""
    if _has_booked(after) and not _has_booked(before):
        yield Line(_("You have a seat in the next game."), "good")
    if after.vote and after.you in _who_agreed(before, after):
        waiting = listed([after.seats[number].name for number in after.vote.waiting])
        yield Line(_("You agree. Still to answer: {names}.").format(names=waiting), "good")
    vote = before.vote
    if vote and not (after.vote or is_taken_back) and after.stage == "playing" and after.you not in (None, vote.seat):
        yield Line(explain(Refusal("take_back_denied")), "news")


def vote_carried(table: m.TableInfo, seat: int) -> Line:
    return Line(_("Everyone agrees: {name} takes the move back.").format(name=table.seats[seat].name), "good")


def _renamed(before: Sequence[_Person], after: Sequence[_Person]) -> dict[str, str]:
    """Map the old name of each person who has just changed it to the new one."""
    known = {person.name: person.former_name for person in before}
    return {
        person.former_name: person.name
        for person in after
        if person.former_name and person.former_name in known and known.get(person.name) != person.former_name
    }


def _has_booked(table: m.TableInfo) -> bool:
    return table.you is None and any(watcher.booked and watcher.name == table.name for watcher in table.watchers)


def _who_agreed(before: m.TableInfo, after: m.TableInfo) -> list[int]:
    """The seats that have just agreed in a vote that goes on. The last answer ends the vote."""
    if not (before.vote and after.vote and before.vote.seat == after.vote.seat):
        return []
    return [number for number in before.vote.waiting if number not in after.vote.waiting]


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
    asks = _("A guest asks for the account {name}. You can give it in the menu, under Players.")
    news = [asks.format(name=name) for name in after.accounts if name not in before.accounts]
    if after.pads > before.pads:
        news.append(_("A score pad waits for you to accept it: in the menu, under More, The club."))
    return [Line(words, "chat") for words in news]
