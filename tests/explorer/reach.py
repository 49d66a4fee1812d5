"""Which pages and actions the controller's source has, and which of them the explorer has reached.

Each is known by the place where the source makes it. So a new page or action is expected as soon as it is written.
"""

import ast
import sys
from functools import cache
from itertools import islice

from tests.explorer.world import PACKAGE, import_all, replace_everywhere
from zv.controller.core.page import Page
from zv.controller.display.display import Action

SOURCE = PACKAGE / "controller"
_FOLDER = str(SOURCE)
_DIALOGS = {"Choice", "Confirm", "Form", "show_notice", "change_by_form"}
_DEPTH = 4
_PLACES = {}


class Reach:
    def __init__(self, monkeypatch):
        self.reached = set()
        make_page = Page.__init__

        def make_action(id, label, run, *more, **details):
            return Action(id, label, _Traced(run, _callers(), self.reached), *more, **details)

        def noting(page, user):
            make_page(page, user)
            page.made_at = _callers(skip="__init__")

        replace_everywhere(monkeypatch, Action, make_action, within="zv.controller.")
        monkeypatch.setattr(Page, "__init__", noting)

    def saw(self, page):
        self.reached.update(page.made_at, (kind.__name__ for kind in type(page).__mro__))

    def found(self):
        """The names of the pages and the actions that were reached."""
        return {name for place, name in places().items() if place in self.reached}


class _Traced:
    def __init__(self, run, made_at, reached):
        self._run, self.made_at, self._reached = run, made_at, reached

    def __call__(self, *arguments):
        self._reached.update(self.made_at)
        return self._run(*arguments)


def _callers(skip=""):
    """The calls in the controller's source that led here."""
    frame, calls = sys._getframe(2), []
    while frame and len(calls) < _DEPTH and frame.f_code.co_filename.startswith(_FOLDER):
        if frame.f_code.co_name != skip:
            calls.append(_place_of(frame))
        frame = frame.f_back
    return calls


def _place_of(frame):
    """The file, and the end of the call that this frame is making."""
    code = frame.f_code
    if (key := (code.co_filename, code.co_firstlineno, code.co_name, frame.f_lineno, frame.f_lasti)) not in _PLACES:
        _line, end_line, _column, end_column = next(islice(code.co_positions(), frame.f_lasti // 2, None))
        _PLACES[key] = f"{code.co_filename}:{end_line}:{end_column}"
    return _PLACES[key]


@cache
def places():
    """Name every page class, and every call that makes an action or a dialog."""
    import_all()
    trees = {path: ast.parse(path.read_bytes()) for path in sorted(SOURCE.rglob("*.py"))}
    functions = [node for tree in trees.values() for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    makers = {"Action", *_DIALOGS, *(function.name for function in functions if _makes_any_action(function))}
    found = {kind.__name__: f"the page {kind.__name__}" for kind in _subclasses(Page)}
    for path, tree in trees.items():
        names = makers | set(_partials(tree, makers))
        for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call) and _calls(node) in names):
            where = f"{path.relative_to(PACKAGE.parent).as_posix()}:{call.lineno}"
            found[f"{path}:{call.end_lineno}:{call.end_col_offset}"] = f"{where} {ast.unparse(call)[:90]}"
    return found


def _makes_any_action(function):
    takes = {argument.arg for argument in function.args.args}
    return bool(function.returns) and "Action" in ast.unparse(function.returns) and bool(takes & {"label", "run"})


def _partials(tree, makers):
    for node in (node for node in ast.walk(tree) if isinstance(node, ast.Assign) and isinstance(node.value, ast.Call)):
        if _name(node.value.func) == "partial" and _name(node.value.args[0]) in makers:
            yield _name(node.targets[0])


def _calls(call):
    """The name of a function, or of a page's own method, that is called with arguments."""
    is_own = isinstance(call.func, ast.Name) or _name(getattr(call.func, "value", None)) in ("d", "self")
    return _name(call.func) if is_own and call.args else None


def _name(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def _subclasses(kind):
    for subclass in kind.__subclasses__():
        if subclass.__module__.startswith("zv."):
            yield subclass
            yield from _subclasses(subclass)
