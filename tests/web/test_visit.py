"""A page at a table: what it is shown, and how it keeps its seat."""

import re

import pytest
from msgspec.structs import replace

from tests.host.harness import finish
from tests.web.serving import serving
from tests.web.socket_page import SocketPage
from zv.cli.outreach import HostEntrances
from zv.controller.display.display import Action, Display, options
from zv.controller.entry.tv import worth_seeing
from zv.game.rules import Rules
from zv.net import messages as m
from zv.store.ranking.accounts import add_account
from zv.web.controls import controls_of
from zv.web.render import SLOTS, _parts, _render, shell


async def at_the_first_card(club, rules=Rules(cards=4, rounds=1)):  # noqa: B008
    await club.open(rules, starts_at=3, bots=1)
    anna, bram = await SocketPage().sit(club.link, "Anna"), await club.sit("Bram")
    bram.play_on()
    await anna.play_until(lambda: "data-proposed" in anna.parts["hand"])
    return anna, bram


def cards_in(page):
    return set(re.findall(r'data-card=\\"(\w+)', b"".join(page.everything).decode()))


async def test_a_page_plays_a_game_and_sees_no_card_of_another_hand(club):
    anna, bram = await at_the_first_card(club)
    tv = await SocketPage(anna.cookie).open(f"{club.link}tv")
    await tv.until(lambda: tv.state["where"] == "game")
    assert len(anna.hand) == 4 and not cards_in(anna) & set(bram.update.view.hand)
    assert cards_in(tv) and not cards_in(tv) & {*anna.hand, *bram.update.view.hand}
    assert "Scan to join" in tv.text and club.link in tv.parts["log"]
    for page in (anna, tv):
        await page.play_until(lambda page=page: page.state["where"] == "final")
        on_the_podium = re.findall(r"<strong>(-?\d+)</strong>", page.parts["page"])
        assert list(map(int, on_the_podium)) == sorted(bram.update.view.totals, reverse=True)


async def test_a_player_s_text_stays_text(club):
    await club.open(starts_at=3)
    anna = await SocketPage().sit(club.link, "Anna")
    others = [await club.sit(name) for name in ("\"><u x='", "{{7*7}}♥")]
    await others[0].request(m.Say(text="<u>&amp;</u>"))
    await anna.see("<u>&amp;</u>")
    for other in others:
        other.play_on()
    await anna.play_until(lambda: anna.state["where"] == "final")
    assert "\"><u x='" in anna.text and "{{7*7}}♥" in anna.text
    assert not re.search(rb"<u\b", b"".join(json_parts(anna)))


def json_parts(page):
    return [data.partition(b'"state":')[0] for data in page.everything]


async def test_a_tap_counts_once_and_only_at_its_own_moment(club):
    await club.open()
    anna, bram = await SocketPage().sit(club.link, "Anna"), await club.sit("Bram")
    await anna.tap("bot:go", moment="gone")
    await anna.tap("bot:go", id="same")
    await anna.see("bot, normal")
    await anna.send("bot:go", id="same")
    await anna.send("quit")
    await anna.tap("chat")
    await bram.catch_up()
    assert len(bram.table.seats) == 3


async def test_the_table_is_told_only_after_a_grace_time_and_the_open_page_stays(club, monkeypatch):
    anna, bram = await at_the_first_card(club)
    seat, hand = next(at for at, one in enumerate(bram.table.seats) if one.name == "Anna"), anna.hand
    await anna.tap("sheet")
    await anna.close()
    await bram.catch_up()
    assert bram.table.seats[seat].presence == "here"

    monkeypatch.setattr("zv.web.visit.GRACE_SECONDS", 0)
    await (await anna.open(club.link)).close()
    await bram.until(lambda: bram.table.seats[seat].presence != "here")
    await anna.open(club.link)
    await bram.until(lambda: bram.table.seats[seat].presence == "here")
    assert "Score sheet" in anna.parts["over"] and anna.hand == hand


@pytest.mark.parametrize("ending", ["closes", "dies"])
async def test_the_seat_of_a_browser_that_is_gone_is_offered_at_once_to_its_name(club, monkeypatch, ending):
    anna, bram = await at_the_first_card(club)
    assert await (await club.connect()).refusal(m.Watch("Anna")) == "name_taken"
    if ending == "closes":
        await anna.close()
    else:
        monkeypatch.setattr("zv.net.limits.QUIET_SECONDS", 0.05)
        anna.socket.transport.pause_reading()
    again = await SocketPage().open(club.link)
    await again.tap("submit", ["Anna"])
    await again.until(lambda: again.offers("answer:0") or "Choose another name" in again.text)
    assert "Ask for that seat" in again.text
    await again.tap("answer:0")
    await again.until(lambda: "You have asked for the seat" in again.text)
    await again.close()  # the browser that asked may go too
    again = await SocketPage().open(club.link)
    await again.tap("submit", ["Anna"])
    await again.until(lambda: again.offers("answer:0"))
    await again.tap("answer:0")
    await again.until(lambda: "You have asked for the seat" in again.text)
    await bram.request(m.SetClock(300))
    [grant] = await bram.until(lambda: [answer for answer in bram.may(m.AnswerClaim) if answer.allow])
    await bram.request(grant)
    await again.until(lambda: again.hand == anna.hand)
    await again.play_until(lambda: again.state["where"] == "final")
    anna.socket.transport.abort()


async def test_seat_name_language_and_moment_outlast_the_host_even_if_it_resumes_late(club):
    anna, bram = await at_the_first_card(club)
    moment, hand = anna.state["moment"], anna.hand
    for tap in (["menu"], ["settings"], ["language", "nl"], ["name"], ["submit", ["Annie"]]):
        await anna.tap(*tap)
    await anna.until(lambda: not anna.parts["over"])
    await club.host.stop()
    await club.entrances.let_phones_in(False)
    club.options = replace(club.options, port=0)
    await club.start()
    club.entrances = HostEntrances(club.host)
    await club.entrances.let_phones_in(True)

    await anna.open(club.entrances.links[0])
    await anna.see("hervat")
    await club.host.resume()
    await anna.until(lambda: anna.state["moment"] == moment)
    assert (anna.hand, anna.state["lang"], "Annie" in anna.parts["top"]) == (hand, "nl", True)
    await anna.play_until(lambda: anna.state["where"] == "final")
    await finish([bram])


async def test_tabs_of_one_browser_show_the_same_and_the_oldest_gives_way(club):
    await club.open()
    first = await SocketPage().sit(club.link, "Anna")
    second, *_more = [await SocketPage(first.cookie).open(club.link) for _ in range(3)]
    await first.until(lambda: "another tab" in first.refused)
    await _more[0].tap("bot:go")
    await second.see("bot, normal")


@pytest.mark.parametrize("name", ["club", "Zoe\N{COMBINING DIAERESIS}'s  club"])
async def test_a_page_is_not_told_where_the_host_keeps_its_files(tmp_path, name):
    async with serving(tmp_path / name) as club:
        await club.open()
        (club.options.folder / "browsers").write_text("in the way")
        anna = await SocketPage().sit(club.link, "Anna")
        [user] = [visit.user for visit in club.entrances.site.visitors.visits.values()]
        table = user.pages[-1]
        await anna.go("menu", "settings")
        await anna.tap("theme", "dark")
        await anna.until(lambda: "browsers" in anna.parts["toast"])
        await user.files.settled()
        table.refuse(user.preferences.store.change(bell=False))  # as when a write fails just as the menu opens
        await anna.until(lambda: "browsers" in anna.parts["call"])
        assert not [frame for frame in anna.everything if tmp_path.name.encode() in frame]


async def test_the_tv_finds_a_table_and_then_a_tournament_with_its_podium(club):
    tv, second = [await SocketPage().open(f"{club.link}tv") for _ in range(2)]
    await tv.see("no table to show yet")
    await club.sit("Anna", await club.open())
    await second.see("Anna")
    bram = await club.sit("Bram", await club.open(tournament=1, bots=11))
    await tv.see("Entrants: 12")
    await bram.request(m.Start())
    await tv.see("The draw")
    bram.play_on()
    await tv.until(lambda: "podium" in tv.parts["page"])
    assert all(row.name in tv.text for row in bram.tournament.standings.rows)
    assert not tv.offers("menu")


def test_a_podium_stays_on_the_tv_until_a_game_begins():
    podium = m.TableSummary(id="a", stage="over", rules=Rules(), players=(), tournament=3, deserted=True)
    other = m.TableSummary(id="b", stage="lobby", rules=Rules(), players=())
    assert [worth_seeing([podium, other], now) for now in ("a", None)] == ["a", "b"]
    assert worth_seeing([podium, replace(other, stage="playing")], "a") == "b"


def test_an_action_that_the_page_has_never_heard_of_gets_a_control():
    new = [Action(f"new {group}", "New", print, group) for group in ("menu", "tool", "part")]
    choice = Action("choice", "New", print, "tool", options=options([1, 2]))
    controls = controls_of(Display(where="page", title="", actions=(*new, choice)))
    placed = [row.action for row in controls.menu], controls.tools, controls.filters
    assert [[one.id for one in some] for some in placed] == [["new menu"], ["new tool", "new part"], ["choice"]]


def test_the_shell_has_every_slot():
    assert set(SLOTS) <= set(re.findall(r'id="([^"]+)"', shell(is_tv=False)))


async def test_while_the_disk_is_full_only_the_host_s_own_user_learns_where_its_files_are(club):
    await club.open()
    app, operator = await club.sit("Anna"), await club.connect(dial=club.host.dial)
    journal = club.host.services.journal
    await journal.call(lambda db: db.execute("PRAGMA max_page_count = 1"))
    journal.write(add_account, "Bram", "x" * 100_000)
    paths = [(await player.next(m.Refused)).details["path"] for player in (app, operator)]
    assert paths == ["zv.sqlite", str(club.options.folder / "zv.sqlite")]
    newcomer = await SocketPage().open(club.link)
    assert "The disk that holds zv.sqlite is full" in await newcomer.until(lambda: newcomer.refused)


async def test_a_new_phone_has_a_button_back_from_the_code_to_its_name(club):
    await club.open()
    await (await club.connect()).request(m.Register("Joost", "secret"))
    page = await SocketPage().open(club.link)
    await page.see("What do the others call you?")
    assert not page.offers("back")
    await page.tap("submit", ["Joost"])
    await page.tap("answer:0")
    await page.see("Get a code")
    await page.tap("back")
    await page.until(lambda: 'value="Joost"' in page.front)


def test_a_header_says_a_name_once():
    def header(title):
        return _render(*dict(_parts(page := Display(where="page", title=title), page, "Anna"))["top"])

    assert header("Review · Anna").count("Anna") == 1 and "</span>Bram" in header("Review · Bram")


def test_no_browser_translates_a_name():
    assert all('translate="no"' in shell(is_tv=is_tv).partition("<head>")[0] for is_tv in (False, True))
