"""Textual's private names are used in one file, and each still does there what we need."""

import ast
import inspect
import sys
from pathlib import Path

import pytest
from textual.app import App
from textual.screen import Screen
from textual.widgets import DataTable, Input, OptionList

from tests.tui.driver import running
from zv import tui
from zv.controller.core.dialogs import show_notice


def test_no_other_file_touches_a_private_name_of_textual():
    kinds = (App, Screen, DataTable, Input, OptionList)
    theirs = {name for kind in kinds for name in dir(kind)} | {*vars(App()), *vars(Screen()), *vars(OptionList())}
    private = {name for name in theirs if name.startswith("_") and not name.startswith("__")}
    used = {}
    for path in Path(tui.__file__).parent.rglob("*.py"):
        tree = ast.parse(path.read_bytes())
        if any(
            isinstance(node, ast.ImportFrom) and node.module.startswith(("textual._", "textual.widgets._"))
            for node in ast.walk(tree)
        ):
            used[path.name] = {"an import"}
        for kind in (node for node in tree.body if isinstance(node, ast.ClassDef) and node.bases):
            names = {getattr(node, "attr", None) or getattr(node, "name", None) for node in ast.walk(kind)}
            used.setdefault(path.name, set()).update(names & private)
    assert {name: some for name, some in used.items() if some} == {
        "private.py": {
            *("_disable_tooltips", "_disable_notifications", "_driver"),
            *("_fatal_error", "_exception", "_exit_renderables", "_close_messages_no_wait"),
            *("_layout_required", "_repaint_required", "_dirty_widgets", "_on_timer_update"),
        }
    }


async def test_a_screen_mounts_no_tooltip_and_no_toasts(tmp_path):
    async with running(lambda user: show_notice(user, "", "Hello"), tmp_path) as app:
        assert {type(one).__name__ for one in app.screen.walk_children()} & {"Tooltip", "ToastRack", "Board"} == {
            "Board"
        }


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has another driver, which is given characters")
def test_the_driver_still_gets_its_decoder_where_we_replace_it():
    """`tests/e2e/test_terminal.py` sends the bytes, reads the title, and makes the app crash."""
    from textual.drivers.linux_driver import LinuxDriver

    assert 'getincrementaldecoder("utf-8")()' in inspect.getsource(LinuxDriver.run_input_thread)
