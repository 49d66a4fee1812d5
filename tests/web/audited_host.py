"""A phone goes through its pages at a fresh host. This prints every file that the loop's thread touches meanwhile.

It needs a process of its own: an audit hook cannot be removed, and a module or a template is read only once.
"""

import asyncio
import os
import sys
import threading
from datetime import date, timedelta
from pathlib import Path

from tests.store.finished_games import played
from tests.web.serving import serving
from tests.web.socket_page import SocketPage, get
from zv.game.position import position_at
from zv.game.rules import Rules
from zv.store.profile.training import Training
from zv.web import files, tab


def watch_files(touched):
    def note(event, arguments):
        is_about_files = event == "open" or event.startswith(("os.", "shutil.", "sqlite3.connect"))
        if is_about_files and threading.current_thread() is threading.main_thread():
            touched.append(f"{event} {arguments[0]}")

    def stat(path, *, stat=os.stat, **options):
        sys.audit("os.stat", path)
        return stat(path, **options)

    os.stat = stat
    sys.addaudithook(note)


async def go_through(club, position):
    for path in ("/nothing", *files.served()):
        await get(club.link, path, Accept_Language="nl", Accept_Encoding="gzip")
    club.entrances.show_ranking(True)
    await SocketPage().open(f"{club.link}tv")
    anna = await SocketPage().sit(club.link, "Anna")
    await anna.go("menu", "settings")
    await anna.tap("theme", "dark")
    await anna.go("back", "more", "pad", ("submit", ["Anna Bram Cees", "5"]))
    await anna.write("203212")
    await anna.tap("hand_in")
    await anna.see("Handed in")
    await anna.go("back")

    [user] = [visit.user for visit in club.entrances.site.visitors.visits.values() if visit.user.settings.name]
    await asyncio.to_thread(Training(user.folder, user.storage_key).add, position, date.today() - timedelta(1))
    await anna.go("train", "mistakes")
    await anna.tap("show_answer")
    await anna.go("next")
    await anna.see("Right at the first try")
    await anna.go("back", "daily")
    await anna.play_until(lambda: "You and the expert" in anna.text)
    await anna.see("Accuracy")
    await anna.go("back", "back", "back", "back")
    await anna.tap("start")
    await anna.play_until(lambda: anna.state["where"] == "final")


async def main(folder):
    position = position_at(played(), 2)  # the first bid
    tab.TAP_SECONDS = 0
    async with serving(folder) as club:
        await club.open(Rules(cards=4, rounds=1), bots=2)
        await asyncio.get_running_loop().getaddrinfo("127.0.0.1", 0)  # the test's own client loads a codec
        watch_files(touched := [])
        await go_through(club, position)
        print("\n".join(dict.fromkeys(touched)), end="")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
