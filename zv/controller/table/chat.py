"""Saying something. It is a page of its own, so typing never plays a card."""

from functools import partial

from zv.controller.client.host_session import HostSession
from zv.controller.core.user import Page
from zv.controller.display.display import Action, Display, Field, LogBlock
from zv.controller.text.table_messages import PHRASES
from zv.net import messages as m
from zv.words.language import _
from zv.words.plain import MOST_CHAT


def chat_actions(session: HostSession) -> list[Action]:
    if session.role == "alone" or not session.may(m.Say):
        return []
    return [Action("chat", _("chat"), lambda: session.user.open(Chat(session)), "tool")]


class Chat(Page[None]):
    def __init__(self, session: HostSession) -> None:
        super().__init__(session.user)
        self.session = session

    def show(self) -> Display:
        typed = Action("submit", _("Send"), self._send_text, "part", fields=(Field(_("Say"), most=MOST_CHAT),))
        phrases = (
            Action(f"say:{code}", _(text), partial(self._send, m.Say(phrase=code))) for code, text in PHRASES.items()
        )
        actions = (typed, Action("close", _("Back"), self.close), *phrases)
        return Display(
            where="dialog", title=_("Chat"), body=(LogBlock(self.session.log.lines("chat")),), actions=actions
        )

    async def _send_text(self, text: str) -> None:
        if text.strip():
            await self._send(m.Say(text=text))
        self.close()

    async def _send(self, message: m.Say) -> None:
        await self.session.client.request(message)
        self.close()
