"""Every kind of page, reached as a player reaches it. Each tour yields a name and a phone at each stop."""

import asyncio
from datetime import date

from tests.gallery.season import READER, code_for, furnish
from tests.store.finished_games import whole_try
from tests.web.serving import serving
from zv.game.rules import Rules
from zv.net import messages as m
from zv.store.profile.training import Training

_MY_CARD = "#hand [data-proposed]"
_CORNER = {"position": {"x": 20, "y": 20}}


async def evening(new_phone, folder, **options):
    """Six at a table of a club, from the door to the result, with the big screen on."""
    await asyncio.to_thread(furnish, folder / "host")
    async with serving(folder, seed=8) as club:
        club.entrances.show_ranking(True)
        eva, tv = await new_phone(**options), await new_phone("tv", **options)
        await tv.open(f"{club.link}tv")
        await tv.front(".grid").wait_for()
        yield "tv-standby", tv
        await eva.open(club.link)
        await eva.front("input").wait_for()
        yield "door", eva
        await club.open(Rules(cards=8, rounds=3))
        await _sign_in(eva, club, "menu", "more")
        await eva.back_to("lobby")
        anna, _joost, wilhelmina = others = [await club.sit(name) for name in ("Anna", "Joost", "Wilhelmina")]
        for other in others:
            other.play_on(lambda update: update.ask.options[len(update.ask.options) // 9])
        await eva.tap("bot:go")
        await eva.front("[data-do=remove_bot]").wait_for()
        await tv.front(".chair:nth-child(6):not(.free)").wait_for()
        yield "lobby", eva
        yield "tv-lobby", tv
        async for stop in _look(eva, game="select", help=".text", invite=".qr"):
            yield stop
        await eva.touch(eva.front(".chair.free"))
        await eva.front("[data-do='seat_bot:easy']").wait_for()
        yield "chair", eva
        await eva.tap("seat_bot:normal", "game", "hints")
        await eva.front("[data-do=hints][aria-checked=true]").wait_for()
        await eva.go("back")
        await eva.tap("start")
        await eva.front(".chips").wait_for()
        await eva.tap("hint")
        await eva.front("[data-advised]").wait_for()
        yield "bid", eva
        mid_round = ":has([data-count='6'], [data-count='5'], [data-count='4'])"
        await eva.play_until(f"#base:has({_MY_CARD}){mid_round}:not(:has(.seat.takes))")  # someone else has led
        await eva.front(_MY_CARD).tap(**_CORNER)
        yield "play", eva
        await eva.tap("hint")
        await eva.front("[data-advised]").wait_for()
        yield "hint", eva
        await anna.request(m.Say(phrase="one_moment"))
        await eva.front(".bubble").wait_for()
        yield "said", eva
        await wilhelmina.request(m.Say(phrase="well_played"))
        await tv.front(".bubble").first.wait_for()
        yield "tv-play", tv
        async for stop in _look(eva, chat=".log", last_trick=".plate", menu=".menu"):
            yield stop
        async for stop in _tracker_and_vote(eva, others, ""):
            yield stop
            if stop[0] == "vote":
                await tv.page.locator(".call").wait_for()
                yield "tv-vote", tv
        await eva.tap("menu", "settings")
        await eva.front(".cards").wait_for()
        yield "settings", eva
        await eva.go("back", "stop", "abandon")
        await eva.front("[data-do=yes]").wait_for()
        yield "confirm", eva
        await eva.back_to("game")
        await eva.play_until("[data-where=round]")
        yield "round", eva
        await eva.play_until("[data-where=final]")
        await tv.at("final")
        yield "final", eva
        yield "tv-final", tv
        async for stop in _look(eva, sheet=".sheet", standings=".grid"):
            yield stop


async def large_hand(new_phone, folder, **options):
    """The largest hand that a deck allows."""
    async with serving(folder) as club:
        await club.open(Rules(joker="each", omens="cards", rounds=1, cards=17))
        eva = await new_phone(**options)
        await eva.sit(club.link, "Eva")
        await eva.at("lobby")
        others = [await club.sit(name) for name in ("Anna", "Maximiliaan")]
        for other in others:
            other.play_on(lambda update: update.ask.options[len(update.ask.options) // 9])
        await eva.tap("game", "hints")
        await eva.front("[data-do=hints][aria-checked=true]").wait_for()
        await eva.go("back")
        await eva.tap("start")
        await eva.front(".chips").wait_for()
        yield "large-bid", eva
        await eva.front("[data-others]").tap()
        await eva.front(".unlikely").first.wait_for()
        yield "large-other-bids", eva
        await eva.tap("hint")
        await eva.front("[data-advised]").wait_for()
        yield "large-bid-hint", eva
        await eva.play_until(_MY_CARD)
        await eva.front(_MY_CARD).tap(**_CORNER)
        yield "large-play", eva
        await eva.tap("hint")
        await eva.front("[data-advised]").wait_for()
        yield "large-hint", eva
        await others[0].request(m.Say(phrase="one_moment"))
        async for _name, phone in _look(eva, chat=".log"):
            yield "large-chat", phone
        async for stop in _tracker_and_vote(eva, others, "large-"):
            yield stop


async def records(new_phone, folder, **options):
    """What a member of a club can look back on."""
    await asyncio.to_thread(furnish, folder / "host")
    async with serving(folder) as club:
        eva = await new_phone(**options)
        await _open_two_tables(club)
        await eva.open(club.link)
        await _sign_in(eva, club)
        await eva.back_to("start")
        async for _name, phone in _look(eva, own_account="[data-do=sign_out]"):
            yield "account", phone
        await eva.tap("ranking")
        await eva.front(".preview .chart").first.wait_for()
        yield "ranking", eva
        await eva.go("player")
        await eva.front(".preview .chart").first.wait_for()
        yield "player", eva
        await eva.back_to("start")
        for id, name in (("evenings", "evenings"), ("open", "past-evening"), ("next", "past-games")):
            await eva.go(id)
            await eva.front(".preview :is(.grid, .podium, .chart)").first.wait_for()
            yield name, eva
        await eva.back_to("start")
        await eva.go("games")
        await eva.front(".preview .chart").first.wait_for()
        yield "games", eva
        await eva.tap("review")
        await eva.front(".position").wait_for()
        await eva.front(".head dd.plain").first.wait_for(timeout=600_000)
        yield "review-hidden", eva
        await eva.go("learn_mistakes")
        await eva.front("[data-do=show_answer]").wait_for()
        yield "mistake", eva
        await eva.tap("show_answer")
        await eva.front("[data-do=retry]").wait_for()
        yield "mistake-answer", eva
        await eva.go("back")
        yield "review", eva
        await eva.tap("see")
        await eva.at("replay")
        yield "decision", eva
        await eva.tap("forward")
        await eva.front("[data-do=next_trick]").wait_for()
        for _view in range(6):
            if not await eva.has(".hands dd + dt"):
                await eva.tap_for_a_change("view", "#hand")
        await eva.tap_for_a_change("next_trick", "#felt")
        yield "replay", eva


async def alone(new_phone, folder, **options):
    """What there is to do without a table, at a host that is new."""
    async with serving(folder) as club:
        await _open_two_tables(club)
        eva = await new_phone(**options)
        await eva.sit(club.link, "Eva")
        await eva.at("start")
        yield "tables", eva
        async for stop in _look(eva, train=".cards", games=".empty"):
            yield stop[0].replace("games", "no-games"), eva
        [user] = [visit.user for visit in club.entrances.site.visitors.visits.values()]
        Training(user.folder, user.storage_key).keep_try(date.today(), whole_try(date.today()))
        await eva.go("train", "daily")
        await eva.front("[data-do=expert_line]").first.wait_for(state="attached")
        await eva.front(".panel dd").wait_for()
        yield "daily-result", eva
        await eva.back_to("start")
        await eva.tap("pad")
        await eva.front("input").first.wait_for()
        yield "new-pad", eva
        await eva.type("Eva, Opa Henk, Annemarie, Fien")
        for round, numbers in enumerate(("12031304", "20312141", "1320")):
            for at, number in enumerate(numbers):
                cell = f"{round}.{at % 4}.{'took' if at > 3 else 'bid'}"
                await eva.front(f"[data-point='{cell}'][aria-current]").wait_for()
                await eva.touch(eva.front(f".keypad [data-option='{number}']"))
        await eva.front("[data-point='2.0.took'][aria-current]").wait_for()
        yield "pad", eva
        await eva.go("back", "learn")
        await eva.tap("next")
        await eva.front("#omens .card").first.wait_for()
        yield "lesson", eva


async def tournament(new_phone, folder, **options):
    async with serving(folder) as club:
        await club.open(Rules(cards=4, rounds=1), tournament=2, bots=12)
        eva, tv = await new_phone(**options), await new_phone("tv", **options)
        await eva.sit(club.link, "Eva")
        await tv.open(f"{club.link}tv")
        await tv.at("lobby")
        yield "entrants", eva
        yield "tv-entrants", tv
        await eva.tap("start")
        await tv.front(".seating").wait_for()
        yield "tv-draw", tv
        await eva.at("game")
        await eva.tap("menu", "draw")
        await eva.front(".seating").wait_for()
        yield "draw", eva
        await eva.go("back", "stop", "break")
        await eva.play_until("[data-where=page] .headline")
        await tv.front(".headline").wait_for()
        yield "break", eva
        yield "tv-break", tv
        await eva.play_until("[data-where=page] .festive")
        await tv.front(".podium").wait_for()
        yield "podium", eva
        yield "tv-podium", tv


TOURS = (evening, large_hand, records, alone, tournament)


async def _open_two_tables(club):
    for names in (["Anna", "Joost"], ["Wilhelmina"]):
        table = await club.open()
        for name in names:
            await club.sit(name, table)


async def _sign_in(phone, club, *way):
    """From the door, as a guest, to the page of the reader's account."""
    await phone.type("Gast")
    await phone.tap(*way, "own_account", "sign_in")
    await phone.type(await asyncio.to_thread(code_for, club.options.folder, READER))
    await phone.page.locator(".name").get_by_text(READER).wait_for()


async def _tracker_and_vote(phone, others, prefix):
    """It is the phone's turn. The last of the others to have moved asks to take that back, and is refused."""
    await phone.tap("gone")
    await phone.front(".tracker").wait_for()
    yield f"{prefix}tracker", phone
    await phone.tap("gone")
    await phone.front(".tracker").wait_for(state="detached")
    for other in others:
        await other.catch_up()
    await next(other for other in others if other.may(m.TakeBack)).request(m.TakeBack())
    await phone.page.locator(".call").wait_for()
    yield f"{prefix}vote", phone
    await phone.touch(phone.page.locator("[data-do=disagree]"))
    await phone.page.locator(".call").wait_for(state="detached")


async def _look(phone, **signs):
    """Open each of these, wait for its sign, and go back."""
    for id, sign in signs.items():
        await phone.go(id)
        await phone.front(sign).first.wait_for()
        yield id.replace("_", "-"), phone
        await phone.go("back")
