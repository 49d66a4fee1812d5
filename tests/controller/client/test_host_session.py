"""What a person is shown when the link to the host fails."""

from tests.controller.person import (
    FINAL,
    asked_for_a_card,
    joining,
    serving,
)
from tests.host.harness import SHORT, Player
from zv.controller.entry.joining import join_from_browser
from zv.net.client import Client
from zv.store.profile.keyring import Keyring


async def test_the_log_and_the_chat_are_back_after_a_stopped_host_and_after_rejoining(club):
    await club.open(SHORT, starts_at=3, bots=2)
    async with joining(club, "Anna") as anna:
        await anna.play_until(asked_for_a_card(anna))
        await club.host.stop()
        await anna.see("The host has stopped")
        await club.start()
        await club.host.resume()
        await anna.see("The connection is back")
        await anna.do("chat")
        await anna.type("still here")
        await anna.see("Anna: still here")
    async with joining(club, "Anna") as anna:
        await anna.see("Anna: still here", "Anna bids 0.", "Round 1:")
        await anna.play_until(FINAL)


async def test_a_move_on_a_dead_link_gets_a_notice(club, monkeypatch):
    monkeypatch.setattr("zv.net.limits.QUIET_SECONDS", 0.05)
    await club.open(SHORT, starts_at=3, bots=2)
    player = Player(club.dial, Keyring(None))
    await player.close()
    client = Client(player._dial, Keyring(None), secret="s" * 32)
    async with serving(lambda user: join_from_browser(user, client), club.folder, phone="phone", name="Anna") as anna:
        await anna.see("Bid 0")
        player.tap.mute = player.tap.deaf = True
        await anna.do("answer")
        await anna.see("The host does not answer yet")
