"""`zv doctor`: what the terminal can draw, where this machine is, and how far a connection to a host gets."""

import argparse
import asyncio
import os
import platform
import shutil
import sys
import time
from pathlib import Path

from zv.cli import options
from zv.game.refusal import Refusal
from zv.net.address import Address, parse_address
from zv.store.disk.files import check_folder, data_folder, is_on_network, settings_folder
from zv.store.disk.layout import emptied_warning
from zv.tui.terminal import is_terminal
from zv.version import VERSION
from zv.words.cards import BLESSING, CURSE
from zv.words.refusals import explain

_TEST_CARDS = """\
  ╭────╮ ╭────╮ ╔════╗ ╭────╮
  │ A♣ │ │{red}10♦{end} │ ║ {red}Q♥{end} ║ │ 7♠ │
  │    │ │    │ ║  {blessing} ║ │  {curse} │
  ╰────╯ ╰────╯ ╚════╝ ╰────╯"""

_STEPS = ("find the machine", "find a route to it", "get an answer", "open the port", "set up TLS", "greet the host")
_FAILED_STEP = {"unknown_host": 0, "no_route": 1, "no_answer": 2, "connection_refused": 3, "not_a_host": 4}
"""The index in `_STEPS` at which each refusal arises. Any other comes from the greeting."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    help_ = "a host to try, as you would type it for zv join"
    parser.add_argument("address", nargs="?", type=options.checked(parse_address), metavar="ADDRESS", help=help_)


def run(args: argparse.Namespace) -> int:
    print(f"zv {VERSION}, Python {platform.python_version()}, {platform.system()} {platform.release()}")
    _show_terminal()
    _show_network()
    _show_folders()
    if args.address:
        asyncio.run(_try_host(args.address))
    else:
        print("\nTo test the way to a host: zv doctor ADDRESS")
    return 0


def _show_terminal() -> None:
    from rich.console import Console

    from zv.tui.look import GLYPHS

    console = Console()
    in_colour = console.color_system in ("standard", "256", "truecolor") and not console.no_color
    print("\nTerminal")
    red, end = ("\x1b[31m", "\x1b[0m") if in_colour else ("", "")
    print(_TEST_CARDS.format(red=red, end=end, blessing=BLESSING, curse=CURSE))
    print(f"  {' '.join(GLYPHS)}")
    print("  You should see four straight cards, and no empty box or question mark.")
    print("  If not, choose another font, or turn on ASCII in the settings.")
    if is_terminal(sys.stdout):
        width, height = shutil.get_terminal_size()
        _fact("size", f"{width}x{height}" + ("" if width >= 80 and height >= 24 else ": the table needs 80x24"))
        colours = {"truecolor": "millions", "256": "256", None: "none"}.get(console.color_system, "16")
        _fact("colours", "none: NO_COLOR is set" if console.no_color else colours)
    else:
        _fact("size", "the output is not a terminal")
    _fact("encoding", sys.stdout.encoding)


def _show_network() -> None:
    from zv.net.discovery import discovery_is_on
    from zv.net.interfaces import lan_addresses

    print("\nNetwork")
    addresses = lan_addresses()
    _fact("address", addresses[0] if addresses else "none: this machine is on no network")
    if addresses[1:]:
        _fact("also", ", ".join(addresses[1:]))
    _fact("discovery", "on (mDNS, UDP port 5353)" if discovery_is_on() else "off: ZV_DISCOVERY says so")


def _show_folders() -> None:
    print("\nFolders" + (" (from ZV_HOME)" if os.environ.get("ZV_HOME", "").strip() else ""))
    for name, folder in (("settings", settings_folder()), ("data", data_folder())):
        _fact(name, f"{folder}{_trouble_with(folder)}")
    if is_on_network(data_folder()):
        _fact("warning", "The data is in a network folder, where the database can be damaged.")
        _fact("", "Set ZV_HOME to a folder on this machine's own disk.")
    if warning := emptied_warning(data_folder()):
        _fact("warning", explain(warning))


def _trouble_with(folder: Path) -> str:
    try:
        existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        check_folder(existing)
    except OSError as error:
        return f" (cannot be written: {error.strerror})"
    return "" if existing == folder else " (not made yet)"


async def _try_host(address: Address) -> None:
    from zv.net.conversation import Conversation
    from zv.net.link import short_fingerprint
    from zv.net.websocket import dial

    print(f"\nThe way to {address}", flush=True)
    try:
        conversation = Conversation(await dial(address)(), lambda _: None)
        try:
            began = time.perf_counter()
            welcome = await conversation.greet()
            took = time.perf_counter() - began
        finally:
            await conversation.close()
    except Refusal as refusal:
        _show_steps(passed=_FAILED_STEP.get(refusal.code, len(_STEPS) - 1))
        raise
    _show_steps(passed=len(_STEPS))
    print()
    _fact("host", f"{welcome.name}, {welcome.app}")
    _fact("fingerprint", short_fingerprint(conversation.link.fingerprint))
    _fact("round trip", f"{took * 1000:.0f} ms")
    _fact("tables", "shown after the password" if welcome.closed else str(len(welcome.tables)))
    print(f"\nAll is well. To play: zv join {address}{' --password' if welcome.closed else ''}")


def _show_steps(passed: int) -> None:
    for number, step in enumerate(_STEPS[: passed + 1]):
        print(f"  {'ok' if number < passed else 'FAILED':7}{step}", flush=True)


def _fact(name: str, value: str) -> None:
    print(f"  {name:13}{value}")
