"""Take the fix of a known fault out of a copy of the source, and see that the explorer finds that fault.

`python -m tests.explorer.old_faults` tries them all, and with words it tries those whose name has one of them.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
MOST_EVENINGS = 600


class Removal(NamedTuple):
    name: str
    finds: str
    """The kind of fault that the explorer must report."""
    file: str
    fix: str
    without: str = ""


_AT_TABLE, _CALLS = "controller/table/at_table.py", "controller/table/calls.py"
_ROOM, _ARRIVING = "host/rooms/room.py", "controller/entry/arriving.py"
# fmt: off
REMOVALS = (
    # The table calls you back
    Removal("a turn in a lesson", "not told", _CALLS, "needs = list(turn_lines(session))", "needs = []"),
    Removal("a bot takes over", "not told", _CALLS, "needs += stand_in", "pass"),
    Removal("others see a lesson", "not seen in a lesson", _AT_TABLE, "lesson(self._is_in_lesson)", "lesson(False)"),
    Removal("a take-back on another page", "not asked", _CALLS, "if question and not needs:", "if False:"),
    Removal("a take-back's move", "not asked", "host/table/take_back.py", ", move=_open_move(table, number)"),
    Removal("a turn on a round's result", "not told", _AT_TABLE, " or calls.turn_lines(self.session)"),
    Removal("a missing entrant", "not told", "controller/table/tournament.py", ", *_bot_actions(session, info)"),
    # What is offered works, and every page has a way out
    Removal("a tournament's games", "text", "controller/menus/rules_form.py", "self.limits.nearest(game)", "game"),
    Removal("back from signing in", "no way out", "web/render.py", " or bool(name)"),
    Removal("a tournament's last game", "offer refused", _ARRIVING, ', "tournament_closed")', ",)"),
    Removal("the tutorial in a game", "no tutorial", "controller/table/table_menu.py",
            "links.tutorial(user), ", "*(), "),
    Removal("back from a lesson", "back skips the list", "controller/learn/replay.py", "if self._came_from:", "if 0:"),
    Removal("a closed browser's seat", "seat not offered", "net/link.py", "return not self.is_deserted", "return True"),
    # What the screen says is true
    Removal("a clean stop", "lost at a stop", _ROOM, 'return state.stage == "lobby" and not (',
            'return state.stage == "over" or state.stage == "lobby" and not ('),
    Removal("an account after the rematch", "broken promise", "host/table/gameplay.py",
            "seat.guest_game = table.guest_game(seat)", "pass"),
    Removal("signing in as another", "wrong account", _ROOM, 'conflicts.append("other_seat")', "pass"),
    Removal("signing out at the table", "wrong account", _ROOM, "if seat.account != (account.id if account else None):",
            "if account and seat.account != account.id:"),
    Removal("signed out from elsewhere", "wrong account", "host/server/identities.py",
            "connection.account = by_login.get(login)", "pass"),
    Removal("a chat line without a host", "chat line lost", "controller/table/chat.py",
            "await session.client.request(m.Say(text=text))", "session.client.send(m.Say(text=text))"),
    Removal("a change of name", "untrue", _ROOM, "participant.former_name = old", "pass"),
    Removal("a host on loopback", "untrue", "controller/table/lobby.py", " and _is_on_a_network(session)"),
    Removal("a tournament that was left", "back in a room that they left", "controller/entry/joining.py",
            "not _has_left_a_room_here(user, client)", "True"),
    Removal("a confirmation", "not confirmed", "controller/text/table_messages.py",
            "if _has_booked(after) and not _has_booked(before):", "if False:"),
    Removal("a table's id as its name", "text", "controller/menus/table_list.py", "    if not table.players:\n",
            "    return table.id\n    if False:\n"),
    Removal("a long name field", "name field", "controller/display/display.py", ", most=MOST_NAME"),
    Removal("a title twice on the big screen", "said twice", "controller/display/score_grids.py",
            'Line(who_leads(names, view.totals), "strong")', 'Line(_("After round {round}").format(round=len(sheet)))'),
    Removal("an untranslated text", "text", _CALLS, '_("to the table")', '"to the table"'),
)
# fmt: on


def try_without(removal):
    """Return the seed and the kind of the first fault that the explorer reports, or None."""
    with TemporaryDirectory() as copy:
        for part in ("zv", "tests"):
            shutil.copytree(ROOT / part, Path(copy, part))
        path = Path(copy, "zv", removal.file)
        path.write_text(path.read_text("utf-8").replace(removal.fix, removal.without), "utf-8")
        command = [sys.executable, "-m", "tests.explorer.run", str(MOST_EVENINGS), "--until", "fault"]
        report = subprocess.run(command, cwd=copy, capture_output=True, encoding="utf-8", check=False).stdout
    seed, kinds = re.search(r"Seed (\d+) fails", report), re.findall(r"Fault: \('(.*?)'", report)
    return seed and (int(seed[1]), kinds[-1] if kinds else report[-2000:])


def main(words):
    missed = 0
    for removal in (one for one in REMOVALS if not words or any(word in one.name for word in words)):
        seed, kind = try_without(removal) or ("-", "nothing")
        missed += kind != removal.finds
        print(f"{removal.name:34}{'found' if kind == removal.finds else 'MISSED':8}seed {seed:<5}{kind}", flush=True)
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
