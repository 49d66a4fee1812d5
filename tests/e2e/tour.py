"""Every kind of page, reached as a player reaches it. Each tour yields a name and a phone at each stop."""

from tests.web.serving import serving
from zv.game.rules import Rules

_MY_CARD = "#hand [data-proposed]"
_FINAL = "[data-where=final]"


async def evening(new_phone, folder, **options):
    """Six at a table, from the door to the review."""
    async with serving(folder, seed=8) as club:
        await club.open(Rules(cards=8, rounds=2))
        eva, tv = await new_phone(**options), await new_phone((1280, 720), **options)
        await eva.open(club.link)
        await eva.front("input").wait_for()
        yield "door", eva
        await eva.sit(club.link, "Eva")
        await eva.tap("ranking", "register", "back")
        for name in ("Anna", "Bram", "Wilhelmina"):
            (await club.sit(name)).play_on(lambda update: update.ask.options[len(update.ask.options) // 9])
        await tv.open(f"{club.link}tv")
        await eva.tap("bot:go")
        await eva.front("[data-do=remove_bot]").wait_for()
        await tv.at("lobby")
        yield "lobby", eva
        yield "tv-lobby", tv
        async for stop in _look(eva, rules="select", help=".text h2", choose_game=".menu"):
            yield stop
        await eva.tap("bot:go", "menu", "hints", "close", "start")
        await eva.front(".chips").wait_for()
        await eva.tap("hint")
        await eva.front("[data-advised]").wait_for()
        yield "bid", eva
        await eva.play_until(f"#base:has({_MY_CARD}):has([data-do=last_trick]):has(#seat3 .card, [data-count='3'])")
        await eva.front(_MY_CARD).tap(position={"x": 20, "y": 20})
        yield "play", eva
        yield "tv-play", tv
        await eva.tap("chat")
        await eva.type("Wie heeft de joker?")
        async for stop in _look(eva, last_trick=".plate", gone="table", chat=".log", menu=".menu"):
            yield stop
        await eva.tap("menu", "settings")
        await eva.front(".cards").wait_for()
        yield "settings", eva
        await eva.tap("back", "abandon")
        await eva.front("[data-do=yes]").wait_for()
        yield "confirm", eva
        await eva.tap("no", "close")
        await eva.play_until("[data-where=round]")
        yield "round", eva
        await eva.play_until(_FINAL)
        await tv.at("final")
        yield "final", eva
        yield "tv-final", tv
        async for stop in _look(eva, sheet="table", standings="table"):
            yield stop
        await eva.tap("review")
        await eva.front("tr.note").first.wait_for()
        yield "review", eva
        await eva.tap("see", "forward", "view")
        await eva.at("replay")
        while not await eva.has(".hands dd + dt"):
            await eva.tap("view")
            await eva.page.wait_for_timeout(300)
        await eva.tap("next_trick")
        await eva.front(".hands").wait_for()
        yield "replay", eva
        await eva.tap("back")
        await eva.front("tr.note").first.wait_for()
        await eva.tap("back", "menu", "ranking")
        await eva.front(".filters").wait_for()
        yield "ranking", eva
        await eva.tap("player")
        await eva.front(".fact-list").wait_for()
        yield "player", eva


async def large_hand(new_phone, folder, **options):
    """The largest hand that a deck allows."""
    async with serving(folder) as club:
        rules = Rules(joker="each", omens="cards", rounds=1)
        await club.open(
            Rules(joker="each", omens="cards", rounds=1, cards=rules.hand_sizes(3)[-1]), bots=2, starts_at=3
        )
        eva = await new_phone(**options)
        await eva.sit(club.link, "Eva")
        await eva.front(".chips").wait_for()
        yield "large-bid", eva
        await eva.play_until(_MY_CARD)
        await eva.front(_MY_CARD).tap(position={"x": 20, "y": 20})
        yield "large-play", eva


async def alone(new_phone, folder, **options):
    """What there is to do without a table."""
    async with serving(folder) as club:
        for names in (["Anna", "Bram"], ["Cees"]):
            table = await club.open()
            for name in names:
                await club.sit(name, table)
        eva = await new_phone(**options)
        await eva.sit(club.link, "Eva")
        await eva.at("start")
        yield "tables", eva
        async for stop in _look(eva, train=".cards", own_account=".menu"):
            yield stop
        await eva.tap("pad")
        await eva.type("Anna, Bram, Cees, Daan")
        await eva.tap("next")
        await eva.front("form .number").nth(3).wait_for()
        yield "pad-form", eva
        await eva.type("1", "2", "0", "3")
        await eva.front("input[value='']").nth(3).wait_for()
        await eva.page.wait_for_function("() => document.querySelector('input')?.value === ''")
        await eva.type("1", "3", "0", "4")
        await eva.front("a[download]").wait_for()
        yield "pad", eva
        await eva.tap("back", "learn", "next")
        await eva.sees("7")
        yield "lesson", eva


async def tournament(new_phone, folder, **options):
    async with serving(folder) as club:
        await club.open(Rules(cards=4, rounds=1), tournament=2, bots=12)
        eva, tv = await new_phone(**options), await new_phone((1280, 720), **options)
        await eva.sit(club.link, "Eva")
        await tv.open(f"{club.link}tv")
        await tv.at("lobby")
        yield "entrants", eva
        await eva.tap("start")
        await tv.at("page")
        yield "tv-draw", tv
        await eva.tap("menu", "draw")
        await eva.front(".seating").wait_for()
        yield "draw", eva
        await eva.tap("back", "break")
        await eva.play_until("[data-where=page] .headline")
        await tv.front(".headline").wait_for()
        yield "break", eva
        yield "tv-break", tv
        await eva.play_until("[data-where=page] .festive")
        await tv.front(".podium").wait_for()
        yield "podium", eva
        yield "tv-podium", tv
        await eva.tap("menu")
        for id, sign in (("evenings", "[data-do=open]"), ("open", ".podium"), ("next", ".columns3")):
            await eva.tap(id)
            await eva.front(sign).first.wait_for()
            yield f"past-{id}", eva


TOURS = (evening, large_hand, alone, tournament)


async def _look(phone, **signs):
    """Open each of these, wait for its sign, and go back."""
    for id, sign in signs.items():
        await phone.tap(id)
        await phone.front("[data-do=back]").wait_for()
        await phone.front(sign).first.wait_for()
        yield id.replace("_", "-"), phone
        await phone.tap("back")
