"""Walks through the terminal app that stop once at every screen. Each yields the stop's name and the app."""

from datetime import date
from unittest.mock import patch

from tests.gallery.guide import at_the_start, nearby
from tests.gallery.season import NEWCOMER, SHEET, furnish
from tests.store.finished_games import whole_try
from tests.tui.driver import Driver, running
from zv.net import messages as m
from zv.store.profile.training import Training

_NEARBY = (
    nearby("laptop-van-bram", 31, "Bram", "Cees", "Fien"),
    nearby("zolder", 44, "Opa Henk", "Noor", "Vink", stage="playing"),
)


async def newcomer(folder, front_end=running, **settings):
    """The first start, and the pages that have nothing to show yet."""
    async with at_the_start(front_end, folder, **settings) as eva:
        app = eva.app
        yield "start-new", app
        for name, *ids in (
            ("join-empty", "join"),
            ("ranking-empty", "ranking"),
            ("games-empty", "games"),
            ("pad-new", "pad"),
            ("name", "host"),
            ("club-empty", "club"),
            *((f"club-{id}-empty", "club", id) for id in ("members", "games", "pads", "seasons")),
            ("evenings-empty", "ranking", "evenings"),
        ):
            await eva.do(*ids)
            yield name, app
            await eva.back_to("start")
        await eva.do("learn", "next")
        yield "tutorial", app


async def home(folder, front_end=running, **settings):
    """All that the start menu leads to without a host."""
    async with at_the_start(front_end, furnish(folder), _NEARBY, **settings) as eva:
        app = eva.app
        await eva.until(lambda: "laptop-van-bram" in repr(eva.display) and eva.display.action("review"))
        yield "start", app
        for name, *ids in (
            ("bots", "play"),
            ("bots-game-page", "play", "game"),
            ("join", "join"),
            ("training", "train"),
            ("daily", "daily"),
            ("puzzle", "train", "mistakes"),
            ("pad", "pad"),
            ("settings", "settings"),
            ("help", "help"),
        ):
            await eva.do(*ids)
            if name in ("daily", "puzzle"):
                await eva.offered("answer")
            yield name, app
            await eva.back_to("start")
        Training(folder).keep_try(date.today(), whole_try(date.today()))
        await eva.do("daily")
        await eva.offered("expert_line")
        await eva.until(lambda: app.user.pages[-1].job.task.done())
        yield "daily-result", app
        await eva.back_to("start")
        if isinstance(app, Driver):
            await app.press("ctrl+p", *"the")
            yield "palette", app
            await app.press("escape")
        await eva.do("ranking")
        await eva.point("Bram")
        yield "ranking", app
        for name, player in (("profile", "Bram"), ("profile-newcomer", NEWCOMER)):
            await eva.pick("player", player)
            yield name, app
            await eva.back()
        await eva.back_to("start")
        await eva.do("games")
        yield "games", app
        await eva.pick("replay", 0)
        await eva.do("next_trick", "next_trick", "forward", "forward")
        yield "replay", app


async def table(folder, front_end=running, **settings):
    """A game of four members at the reader's own host, from its lobby to its review."""
    async with at_the_start(front_end, furnish(folder), **settings) as eva:
        app = eva.app
        await eva.do("host")
        await eva.until(lambda: eva.display.where == "lobby")
        yield "lobby-alone", app
        await eva.seat("Bram", "Opa Henk", "Annemarie")
        with patch("zv.controller.client.chatter.NOTICE_SECONDS", 0):  # no bubble of these stays for the game
            await eva.others["Bram"].request(m.Say(phrase="hello"))
            await eva.others["Opa Henk"].request(m.Say(phrase="ready"))
            await eva.until(lambda: eva.display.action("chat").value == "2")
        await eva.do("chat", "back")
        yield "lobby", app
        for name, *ids in (
            ("game-page", "game"),
            ("lobby-menu", "menu"),
            ("invitation", "phones", "invite"),
        ):
            await eva.do(*ids)
            yield name, app
            await eva.back_to("lobby")
        yield "lobby-phones", app
        await eva.pick("chair", 5)
        yield "free-chair", app
        await eva.back()
        await eva.do("game")
        await eva.pick("hints", "on")
        await eva.back()
        await eva.do("start")
        await eva.play_until(lambda: eva.display.where == "round")
        yield "round", app
        await eva.play_until(eva.is_asked("bidding", round=3))
        yield "bidding", app
        await eva.do("hint")
        await eva.until(lambda: eva.display.advised)
        yield "hint-bid", app
        await eva.play_until(eva.is_asked("playing", round=3, tricks=3, cards=2))
        yield "play", app
        await eva.do("gone")
        yield "tracker", app
        await eva.do("gone", "hint")
        await eva.until(lambda: eva.display.advised)
        yield "hint", app
        await eva.others["Opa Henk"].request(m.Say(phrase="oops"))
        await eva.until(lambda: eva.display.action("chat").value)
        yield "bubble", app
        for name, *ids in (
            ("chat", "chat"),
            ("last-trick", "last_trick"),
            ("score-sheet", "sheet"),
            ("menu", "menu"),
            ("menu-more", "menu", "more"),
            ("menu-end", "menu", "stop"),
            ("players", "menu", "players"),
            ("game-page-in-play", "menu", "game"),
            ("quit", "quit"),
        ):
            await eva.do(*ids)
            yield name, app
            await eva.back_to("game")
        await eva.play_until(lambda: eva.display.where == "final")
        await eva.until(lambda: eva.session.ratings)
        yield "final", app
        await eva.do("standings")
        yield "standings", app
        await eva.back()
        await eva.do("review")
        await eva.until(lambda: type(page := app.user.pages[-1]).__name__ == "ReviewPage" and page.job.task.done())
        yield "review-hidden", app
        await eva.do("answers")
        yield "review", app
        await eva.do("answers", "learn_mistakes")
        await eva.offered("answer")
        yield "mistake", app
        await eva.do("show_answer")
        await eva.offered("retry")
        yield "mistake-answer", app


async def tournament(folder, front_end=running, **settings):
    """A tournament of eight members and two games, with a break."""
    async with at_the_start(front_end, furnish(folder), **settings) as eva:
        app = eva.app
        await eva.do("tournament")
        await eva.until(lambda: eva.display.where == "lobby")
        await eva.seat("Bram", "Annemarie", "Opa Henk", "Fien", "Cees", "Maximiliaan", "Daniëlle")
        await eva.session.client.request(m.SetRules({"rounds": 2, "cards": 6}))
        await eva.do("game")
        await eva.pick("game_count", 2)
        await eva.back()
        await eva.until(lambda: eva.session.tournament.games == 2)
        yield "tournament-lobby", app
        await eva.do("start")
        for game in (1, 2):
            await eva.until(lambda game=game: eva.display.moment.endswith(f"draw {game}"))
            if game == 1:
                yield "draw", app
            await eva.do("next")
            await eva.play_until(lambda: eva.display.where == "final")
            await eva.do("next")
            if game == 1:
                await eva.offered("next")
                await eva.until(lambda: eva.session.tournament.is_between_games)
                yield "tournament-standings", app
                await eva.do("hold")
                await eva.until(lambda: eva.session.tournament.is_on_break)
                yield "break", app
                await eva.do("next")
                await eva.until(lambda: not eva.session.tournament.is_on_break)
                await eva.do("next")
        await eva.until(lambda: eva.session.tournament.stage == "over")
        yield "podium", app


async def club(folder, front_end=running, **settings):
    """The operator's pages."""
    async with at_the_start(front_end, furnish(folder), **settings) as eva:
        app = eva.app
        await eva.do("club")
        yield "club", app
        for id, opens, name in (
            ("members", "member", "club-member"),
            ("games", "game", "club-game"),
            ("pads", "pad", "club-pad"),
            ("seasons", "ranking", "club-season"),
        ):
            await eva.do(id)
            yield f"club-{id}", app
            await eva.pick(opens, 0)
            yield name, app
            await eva.back(2)
        await eva.do("evenings")
        yield "evenings", app
        for name, row in (("evening", 0), ("past-tournament", 2)):
            await eva.pick("open", row)
            yield name, app
            await eva.back()
        await eva.back()
        await eva.do("export")
        yield "club-export", app
        await eva.back()
        await eva.do("import")
        yield "club-files", app
        await eva.pick("choose", str((folder / SHEET).resolve()))
        yield "club-import", app


TOURS = (newcomer, home, table, tournament, club)
