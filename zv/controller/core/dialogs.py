"""Small pages that any feature can open: a choice, a yes or no, a notice, a form, and a wait."""

from collections.abc import Callable, Sequence
from functools import partial
from inspect import isawaitable
from typing import TypeVar

from zv.controller.core.page import Page
from zv.controller.core.user import User
from zv.controller.display.display import Action, Display, Field, text
from zv.controller.display.figures import EmptyState
from zv.game.refusal import Refusal
from zv.words.language import _
from zv.words.refusals import explain

T = TypeVar("T")


class Choice(Page[T]):
    """Closes with the value of the chosen answer. The first answer is proposed, so it should be harmless."""

    is_passing = False
    has_fixed_words = True

    def __init__(
        self, user: User, title: str, question: str, answers: Sequence[tuple[str, T]], *, guarded: bool = False
    ) -> None:
        super().__init__(user)
        actions = tuple(
            Action(f"answer:{index}", label, partial(self.close, answer), guarded=guarded)
            for index, (label, answer) in enumerate(answers)
        )
        self._display = Display(
            where="dialog", title=title, body=(text(question),) if question else (), actions=actions
        )

    def show(self) -> Display:
        return self._display


class Confirm(Page[bool]):
    is_passing = False
    has_fixed_words = True

    def __init__(self, user: User, title: str, question: str, agree: str, *, insists: bool = False) -> None:
        super().__init__(user)
        no = Action("no", _("No, go back"), partial(self.close, False), keys="n x")
        yes = Action("yes", agree, partial(self.close, True), keys="y j")
        self._display = Display(where="dialog", title=title, body=(text(question),), actions=(no, yes), insists=insists)

    def show(self) -> Display:
        return self._display


async def show_notice(user: User, title: str, message: str) -> None:
    await user.open(Choice(user, title, message, [(_("OK"), None)]))


async def show_refusal(user: User, refusal: Refusal, title: str = "Zegen & Vloek") -> None:
    await show_notice(user, title, explain(refusal))


class Form(Page[bool]):
    """Gives the typed values to `submit`. If that refuses, the form says why and stays; else it closes with True."""

    is_passing = False
    has_fixed_words = True

    def __init__(
        self, user: User, title: str, intro: str, fields: Sequence[Field], submit: Callable[..., object]
    ) -> None:
        super().__init__(user)
        self._submit = submit
        self._title = title
        self._body = (text(intro),) if intro else ()
        self._fields = tuple(fields)

    def show(self) -> Display:
        submit = Action("submit", _("OK"), self._send, "part", fields=self._fields)
        return Display(where="dialog", title=self._title, body=self._body, actions=(submit,))

    def refuse(self, refusal: Refusal) -> None:
        self.say(explain(refusal), stays=True)

    async def _send(self, *values: str) -> None:
        if isawaitable(result := self._submit(*values)):
            self.say(_("One moment…"), "quiet")
            await result
        self.close(True)


class WaitingPage(Page[None]):
    """Shows a message while something takes time, as in `PageStack.open_during`."""

    is_passing = False
    has_fixed_words = True

    def __init__(self, user: User, message: str = "") -> None:
        super().__init__(user)
        self.message = message

    def show(self) -> Display:
        body = (EmptyState(self.message, ""),) if self.message else ()
        return Display(where="page", title="Zegen & Vloek", body=body)
