"""The chat is a page of its own, so that typing never plays a card."""

from zv.controller.client.host_session import HostSession, SessionPage, request
from zv.controller.display.display import Action, Display, Field, LogBlock
from zv.controller.text.table_messages import PHRASES
from zv.net import messages as m
from zv.words.language import _
from zv.words.plain import MOST_CHAT


def chat_actions(session: HostSession) -> list[Action]:
    if session.role == "alone" or not session.may(m.Say):
        return []
    return [Action("chat", _("chat"), lambda: session.user.open(Chat(session)), "top", keys="c", icon="chat", rank=4)]


class Chat(SessionPage[None]):
    def show(self) -> Display:
        typed = Action("submit", _("Send"), self._send, "part", fields=(Field(_("Say"), most=MOST_CHAT),))
        actions = [typed, self.close_action(_("Back"))]
        for code, phrase in PHRASES.items():
            actions.append(request(self.session, f"say:{code}", _(phrase), m.Say(phrase=code), closes_menu=True))
        said = LogBlock(self.session.log.lines("chat"))
        return Display(where="dialog", title=_("Chat"), body=(said,), actions=tuple(actions))

    async def _send(self, text: str) -> None:
        if text.strip():
            await self.session.client.request(m.Say(text=text))
        self.close()
