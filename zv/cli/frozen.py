"""The entry point of the download, which PyInstaller builds. It stands in for Python when zv starts a process."""

import multiprocessing
import os
import shutil
import sys
import traceback
from contextlib import suppress

from zv import cli
from zv.tui.terminal import is_terminal
from zv.words.language import _, speak, system_language

_LINUX_TERMINALS = {
    "xdg-terminal-exec": "--",
    "x-terminal-emulator": "-e",
    "gnome-terminal": "--",
    "konsole": "-e",
    "xterm": "-e",
}


def main() -> int:
    multiprocessing.freeze_support()
    if sys.argv[-2:] == ["-m", "zv.bots.pool.worker"]:
        from zv.bots.pool import worker

        worker.main()
    return cli.main() if sys.argv[1:] else _double_click()


def _double_click() -> int:
    """Run the start menu in a window that closes when zv ends, and so wait for Enter after an error."""
    _open_a_terminal()
    speak(system_language())
    try:
        status = cli.main()
    except Exception:
        traceback.print_exc()
        status = 1
    if status == 1 and is_terminal(sys.stdin) and is_terminal(sys.stdout):
        with suppress(EOFError, KeyboardInterrupt, OSError):
            input(f"\n{_('Press Enter to close this window.')}")
    return status


def _open_a_terminal() -> None:
    """Start again in a terminal, which a file manager on Linux does not open. Windows and macOS do."""
    on_a_desktop = sys.platform == "linux" and {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
    if on_a_desktop and not any(map(os.isatty, range(3))):
        # The terminal is to load the system's libraries, not ours.
        environment = os.environ | {"PYINSTALLER_RESET_ENVIRONMENT": "1"}
        environment["LD_LIBRARY_PATH"] = environment.pop("LD_LIBRARY_PATH_ORIG", "")
        for name, before_command in _LINUX_TERMINALS.items():
            if shutil.which(name):
                os.execvpe(name, [name, before_command, sys.executable], environment)


if __name__ == "__main__":
    sys.exit(main())
