"""One player of a ranking: as a preview beside a list, and as a page with their games."""

from collections.abc import Awaitable, Callable, Iterator

from zv.controller.core.user import User
from zv.controller.display import display as d
from zv.controller.display.score_grids import ordinal, signed
from zv.controller.records.history import GameList, result_of
from zv.controller.text.lines import Line
from zv.game.ranking import GameSummary, PlayerPage
from zv.game.record import Record
from zv.words.dates import short_date
from zv.words.language import _, with_own_decimals

_PLACES_SHOWN = 5


def rating_text(player: PlayerPage) -> str:
    if player.rating is None:
        return "–"
    return _("provisional") if player.provisional else with_own_decimals(f"{player.rating:.1f}")


def rating_chart(player: PlayerPage) -> d.Chart | None:
    is_known = len(player.ratings) > 1 and not player.provisional
    return d.Chart((d.Series(player.name, player.ratings),), numbered=False) if is_known else None


def profile_preview(title: str, player: PlayerPage | None, *more: d.Block) -> tuple[d.Panel, ...]:
    """`player` is None while it is on its way."""
    if player is None:
        return (d.Panel(title, more),)
    rows = (
        d.Row(d.cells(short_date(game.played)[:10], result_of(game), Line(_change(game), "quiet")), game.id)
        for game in player.games
    )
    columns = d.Column(_("date"), numeric=False), d.Column(_("result"), numeric=False), d.Column(_("rating"), spare=1)
    games = d.Panel(_("Latest games"), (d.Grid(columns, tuple(rows), long=True),), optional=True)
    return *_profile_panels(title, player, *more), *([games] if player.games else [])


class ProfilePage(GameList[GameSummary]):
    def __init__(self, user: User, player: PlayerPage, load: Callable[[str], Awaitable[Record]], *, own: bool) -> None:
        super().__init__(user, player.games, load)
        self.player = player
        self.own = own

    def title(self) -> str:
        return self.player.name

    def beside(self) -> tuple[d.Panel, ...]:
        return tuple(_profile_panels(self.player.name, self.player))


def _profile_panels(title: str, player: PlayerPage, *more: d.Block) -> Iterator[d.Panel]:
    places = " ".join(map(ordinal, player.form[::-1][:_PLACES_SHOWN])) or "–"
    facts = [d.Fact(_("All-time rating"), rating_text(player), "strong"), d.Fact(_("Latest places"), places)]
    if (versus := player.versus) and (versus.ahead or versus.level or versus.behind):
        counts = {_("Ahead of you"): versus.ahead, _("Level with you"): versus.level, _("Behind you"): versus.behind}
        facts += [d.Fact(label, f"{count}×") for label, count in counts.items() if count]
    yield d.Panel(title, (d.FactList(tuple(facts)), *more))
    if chart := rating_chart(player):
        yield d.Panel(_("All-time rating"), (chart,))


def _change(game: GameSummary) -> str:
    return "" if game.rating_change is None else signed(game.rating_change)
