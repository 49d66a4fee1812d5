"""A tournament in sentences: which game and table it is, whom one plays with, and its breaks."""

from collections.abc import Iterator, Sequence

from zv.controller.text.lines import Line
from zv.net import messages as m
from zv.words.language import _, listed

_MOST_MISSING = 3


def place_of(info: m.TournamentInfo | None, table: m.TableInfo | None) -> m.TournamentPlace | None:
    """Find a table's game and number. An earlier host does not send these, but lists its tables in order."""
    if table and info and not table.place:
        numbers = (number for number, one in enumerate(info.tables, 1) if one.id == table.id)
        return next((m.TournamentPlace(game=info.game, games=info.games, table=number) for number in numbers), None)
    return table.place if table else None


def whereabouts(info: m.TournamentInfo | None, table: m.TableInfo | None, *, at_table: bool) -> str:
    """Say where a tournament is. `table` is the reader's latest, which is on display if they are `at_table`."""
    place = place_of(info, table)
    is_in_play = info and place and place.game == info.game and info.stage == "playing" and not info.is_between_games
    if place and (at_table or is_in_play):
        return _("Game {game} of {games}, table {table}").format(game=place.game, games=place.games, table=place.table)
    if info is None or info.stage != "playing":
        return ""
    if info.is_on_break:
        words = _("Break after game {game} of {games}")
    else:
        words = _("After game {game} of {games}") if info.is_between_games else _("Game {game} of {games}")
    return words.format(game=info.game, games=info.games)


def own_table(number: int, others: Sequence[str]) -> Line:
    return Line(_("You play at table {table}, with {names}.").format(table=number, names=listed(others)), "news")


def missing(info: m.TournamentInfo) -> list[tuple[str, int | None]]:
    """The entrants who are away and have no bot, each with the number of the table that waits for them, if any.

    Those at a table come first. Someone who is done with the last game holds nobody up.
    """
    playing = {name: number for number, table in enumerate(info.tables, 1) if not table.done for name in table.players}
    away = [one.name for one in info.entrants if one.presence == "lost" and not one.stand_in]
    found: list[tuple[str, int | None]] = [(name, playing[name]) for name in away if name in playing]
    if info.stage == "playing" and info.game < info.games:
        found += [(name, None) for name in away if name not in playing]
    return found


def who_is_missing(info: m.TournamentInfo) -> Iterator[Line]:
    at_table = _("{name} (table {table})")
    names = [at_table.format(name=name, table=table) if table else name for name, table in missing(info)]
    if len(names) > _MOST_MISSING:
        names[_MOST_MISSING - 1 :] = [_("{count} more").format(count=len(names) - _MOST_MISSING + 1)]
    if names:
        yield Line(_("No connection with {names}.").format(names=listed(names)), "warning")


def who_ends_break(info: m.TournamentInfo) -> str:
    if info.organiser == info.name:
        return _("It lasts until you end it.")
    if info.organiser is None or any(one.name == info.organiser and one.presence != "here" for one in info.entrants):
        return _("The first player who is back can end it.")
    return _("It lasts until {name} ends it.").format(name=info.organiser)


def break_changes(before: m.TournamentInfo, after: m.TournamentInfo) -> Iterator[Line]:
    """Tell those who are playing that a break will follow their game, or no longer."""
    is_same_game = before.game == after.game and after.stage == "playing" and not after.is_between_games
    if is_same_game and before.holds_break != after.holds_break:
        yield Line(_("There is a break after this game.") if after.holds_break else _("The break is off."), "news")


def break_label(info: m.TournamentInfo) -> tuple[str, str]:
    """The label and the note of the organiser's row in the menu."""
    if info.holds_break:
        return _("End the break") if info.is_between_games else _("No break after this game"), ""
    label = _("Hold a break") if info.is_between_games else _("Hold a break after this game")
    return label, _("The next game waits until you end the break.")
