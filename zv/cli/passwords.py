"""Asking for secrets. They never stand on a command line, where other users of the machine could read them."""

import getpass
import os
import sys

from zv.game.refusal import Refusal
from zv.tui.terminal import is_terminal


def host_password(ask: bool) -> str | None:
    """Get the password of a closed host from $ZV_PASSWORD, or else as typed. Without `ask` there is none."""
    if not ask:
        return None
    password = os.environ.get("ZV_PASSWORD", "").strip() or ask_secret("The host's word: ").strip()
    if not password:
        raise Refusal("no_word")
    return password


def new_password() -> str:
    """Get a new password: typed twice in a terminal, or as one line of standard input."""
    password = ask_secret("New password: ")
    if not password:
        raise Refusal("no_password")
    if is_terminal(sys.stdin) and ask_secret("Once more: ") != password:
        raise Refusal("passwords_differ")
    return password


def ask_secret(prompt: str) -> str:
    """Read a line without showing it. It is empty if there is no input."""
    try:
        if sys.stdin is None:
            return ""
        typed = getpass.getpass(prompt) if is_terminal(sys.stdin) else sys.stdin.readline()
    except (EOFError, OSError, UnicodeError):
        return ""
    return typed.removeprefix("\ufeff").rstrip("\r\n").encode(errors="replace").decode()
