"""Asking for secrets. They never stand on a command line, where other users of the machine could read them."""

import getpass
import os
import sys

from zv.game.refusal import Refusal
from zv.tui.terminal import is_terminal


def host_word(ask: bool) -> str | None:
    """With `ask`, the word of a closed host: from $ZV_PASSWORD, else typed."""
    if not ask:
        return None
    word = os.environ.get("ZV_PASSWORD", "").strip() or secret("The host's word: ").strip()
    if not word:
        raise Refusal("no_word")
    return word


def new_password() -> str:
    """Typed twice in a terminal, or one line of standard input."""
    password = secret("New password: ")
    if not password:
        raise Refusal("no_password")
    if is_terminal(sys.stdin) and secret("Once more: ") != password:
        raise Refusal("passwords_differ")
    return password


def secret(prompt: str) -> str:
    """Empty if there is no input."""
    try:
        if sys.stdin is None:
            return ""
        typed = getpass.getpass(prompt) if is_terminal(sys.stdin) else sys.stdin.readline()
    except (EOFError, OSError, UnicodeError):
        return ""
    return typed.removeprefix("\ufeff").rstrip("\r\n").encode(errors="replace").decode()
