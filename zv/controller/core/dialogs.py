"""Small questions: a choice, a yes or no, a notice, and a form."""

from collections.abc import Callable, Sequence
from functools import partial
from inspect import isawaitable
from typing import TypeVar

from zv.controller.core.user import Page, User
from zv.controller.display.display import Action, Display, Field, text
from zv.game.refusal import Refusal
from zv.words.language import _
from zv.words.refusals import explain

T = TypeVar("T")


class Choice(Page[T]):
    """The first answer is the one that is proposed, so it should be harmless."""

    guarded = False

    def __init__(self, user: User, title: str, question: str, answers: Sequence[tuple[str, T]]) -> None:
        super().__init__(user)
        self.title, self.question, self.answers = title, question, answers

    def show(self) -> Display:
        actions = tuple(
            Action(self._id(index), label, partial(self.close, answer), guarded=self.guarded)
            for index, (label, answer) in enumerate(self.answers)
        )
        return Display(where="dialog", title=self.title, body=(text(self.question),), actions=actions)

    def _id(self, index: int) -> str:
        return f"answer:{index}"


class Confirm(Choice[bool]):
    def __init__(self, user: User, title: str, question: str, yes: str) -> None:
        super().__init__(user, title, question, [(_("No, go back"), False), (yes, True)])

    def _id(self, index: int) -> str:
        return ("no", "yes")[index]


class NoticeDialog(Choice[None]):
    def __init__(self, user: User, title: str, message: str) -> None:
        super().__init__(user, title, message, [(_("OK"), None)])


class Form(Page[bool]):
    """`submit` gets the typed values. If it refuses, the form says why and stays; else it closes with True."""

    def __init__(
        self, user: User, title: str, intro: str, fields: Sequence[Field], submit: Callable[..., object]
    ) -> None:
        super().__init__(user)
        self.title, self.intro, self.fields, self._submit = title, intro, tuple(fields), submit

    def show(self) -> Display:
        submit = Action("submit", _("OK"), self._send, "part", fields=self.fields)
        body = (text(self.intro),) if self.intro else ()
        return Display(where="dialog", title=self.title, body=body, actions=(submit,))

    def refuse(self, refusal: Refusal) -> None:
        self.say(explain(refusal), stays=True)

    async def _send(self, *values: str) -> None:
        if isawaitable(result := self._submit(*values)):
            self.say(_("One moment…"), "quiet")
            await result
        self.close(True)


class WaitingPage(Page[None]):
    """Going back gives up."""

    def __init__(self, user: User, message: str = "") -> None:
        super().__init__(user)
        self.message = message

    def show(self) -> Display:
        return Display(where="page", title="Zegen & Vloek", body=(text(self.message),) if self.message else ())
