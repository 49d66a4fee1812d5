"""Importing sheets, and all that a club can read of its records afterwards."""

from typing import get_args

from msgspec.structs import replace

from zv.game.ranking import RankingType
from zv.store.club.imports import Importer
from zv.store.ranking.players import player_page
from zv.store.ranking.ranking import local_ranking
from zv.store.ranking.seasons import season_names


def importer(folder, text, name="club.csv", **options):
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(text, encoding="utf-8")
    return Importer(folder, [folder / name], ranked=True, **options)


def take_in(folder, text, name="club.csv", if_alike=None, **options):
    """Import a sheet as a script does, and give what became of each game, or else the codes of the doubts."""
    job = importer(folder, text, name, **options)
    job.if_alike = if_alike
    [file] = job.carry_out().files
    assert file.refusal is None, file.refusal
    return [game.verdict for game in file.games] or [one.cause.code for one in file.questions]


def records(folder):
    """Every ranking and every player's page. The ids of games and the order of their seats are left out."""
    rankings = {
        (by, season): local_ranking(folder, by, season=season)
        for by in get_args(RankingType)
        for season in (None, *season_names(folder))
    }
    names = [row.name for row in rankings["wins", None]]
    pages = [player_page(folder, name, names[0]) for name in names]
    return rankings, [
        replace(
            page,
            rating=page.rating and round(page.rating, 9),
            ratings=[round(rating, 9) for rating in page.ratings],
            games=_plain(page.games),
        )
        for page in pages
    ]


def _plain(games):
    return [
        (
            game.played,
            sorted(zip(game.players, game.totals, strict=True)),
            game.place,
            round(game.rating_change or 0, 9),
        )
        for game in games
    ]
