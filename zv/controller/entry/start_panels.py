"""What the start shows at a glance: the deal of the day, the player's own record, and the ranking."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path

from msgspec import Struct

from zv.controller.core.user import User
from zv.controller.display import display as d
from zv.controller.learn.daily import daily_news, todays_hand
from zv.controller.records.history import form_chart, result_of
from zv.controller.records.profile import rating_chart, rating_text
from zv.controller.records.ranking_grid import ranking_grid
from zv.game.ranking import PlayerPage, RankingRow
from zv.game.refusal import Refusal
from zv.store.disk.layout import has_database
from zv.store.games.history import History, OwnGame
from zv.store.profile.training import TrainingProgress
from zv.store.ranking.players import player_page
from zv.store.ranking.ranking import local_ranking
from zv.store.ranking.seasons import season_names
from zv.words.language import _

_GAMES_READ = 20


class OwnRecord(Struct, frozen=True):
    """What this machine's database knows of its user."""

    games: tuple[OwnGame, ...] = ()
    profile: PlayerPage | None = None
    ranking: tuple[RankingRow, ...] = ()
    season: str | None = None
    exact_rate: float | None = None
    """Of all time, like the profile."""


def read_own_record(folder: Path, name: str) -> OwnRecord:
    """This runs on another thread."""
    if not has_database(folder):
        return OwnRecord()
    with History(folder) as history:
        games = tuple(history.games(_GAMES_READ))
    season = next(reversed(season_names(folder)), None)
    profile = None
    with suppress(Refusal):  # they have no account here
        profile = player_page(folder, name)
    rates = {row.name: row.value for row in local_ranking(folder, "exact-rate")}
    exact_rate = rates.get(profile.name) if profile else None
    return OwnRecord(games, profile, tuple(local_ranking(folder, season=season)), season, exact_rate)


def daily_panel(user: User, progress: TrainingProgress) -> d.Panel:
    title = " · ".join(filter(None, (_("The deal of the day"), daily_news(progress, date.today()))))
    return d.Panel(title, (todays_hand(user, date.today()),), "daily")


def is_new(user: User) -> bool:
    """Someone who has no name yet has never sat at a table."""
    return not (user.settings.learned or user.settings.name)


def own_panel(user: User, record: OwnRecord) -> d.Panel:
    if not record.games and is_new(user):
        words = _("Never played? Learn the game takes three minutes, and then the bots are waiting.")
        return d.Panel(_("New here?"), (d.text(words),), "learn")
    if not record.games:
        return d.Panel(
            _("Your games"), (d.text(_("Your last game, your rating and your form will show here.")),), "games"
        )
    chart = rating_chart(record.profile) if record.profile else None
    facts = d.FactList(tuple(_own_facts(record)))
    return d.Panel(_("Your games"), (facts, chart) if chart else (facts,), "games")


def record_panels(user: User, record: OwnRecord) -> Iterator[d.Panel]:
    """These are for a large window."""
    if record.ranking:
        grid = ranking_grid(record.ranking, "wins", user.settings.name or "")
        yield d.Panel(" · ".join(filter(None, (_("Ranking"), record.season))), (grid,), "ranking", optional=True)
    if not (record.profile and rating_chart(record.profile)):
        yield from form_chart(record.games)


def _own_facts(record: OwnRecord) -> Iterator[d.Fact]:
    yield d.Fact(_("Last game"), *result_of(record.games[0]))
    if record.profile and record.profile.rating is not None:
        yield d.Fact(_("All-time rating"), rating_text(record.profile), "strong")
    if record.exact_rate is not None:
        yield d.Fact(_("Exact bids"), f"{record.exact_rate:.0%}")
