"""The chat is a page of its own, so that typing never plays a card."""

import asyncio
from functools import partial

from zv.controller.client.host_session import HostSession, SessionPage, menu_request
from zv.controller.display.display import Action, Display, Field, LogBlock
from zv.controller.text.table_messages import PHRASES
from zv.net import messages as m
from zv.words.language import _
from zv.words.plain import MOST_CHAT


def chat_actions(session: HostSession) -> list[Action]:
    def show() -> object:
        return session.user.open(Chat(session))

    unread = str(session.chatter.unread or "")
    action = Action(
        "chat", _("chat"), show, "top", keys="c", icon="chat", rank=4, value=unread, moment=_moment(session)
    )
    return [action] if _has_listeners(session) else []


def sayings(session: HostSession) -> list[Action]:
    """A typed line, and the quick phrases. The table takes these too, so that one can wait out a restart."""

    async def send(text: str) -> None:
        if text.strip():
            await session.client.request(m.Say(text=text))

    if not _has_listeners(session):
        return []
    fields, moment = (Field(_("Say"), most=MOST_CHAT),), _moment(session)
    phrase = partial(menu_request, session, moment=moment)
    typed = Action("submit", _("Send"), send, "part", fields=fields, closes_menu=True, moment=moment)
    return [typed, *(phrase(f"say:{code}", _(words), m.Say(phrase=code)) for code, words in PHRASES.items())]


def _has_listeners(session: HostSession) -> bool:
    return session.role != "alone" and bool(session.may(m.Say))


def _moment(session: HostSession) -> str:
    return f"chat {session.room_id}"


class Chat(SessionPage[bool]):
    async def run(self) -> None:
        chatter = self.session.chatter
        chatter.unread, chatter.is_open = 0, True
        self.user.pages.changed()
        try:
            await asyncio.shield(self.outcome)
        finally:
            chatter.is_open = False

    def show(self) -> Display:
        said = LogBlock(self.session.log.lines("chat"))
        return Display(where="chat", title=_("Chat"), body=(said,), actions=tuple(sayings(self.session)))
