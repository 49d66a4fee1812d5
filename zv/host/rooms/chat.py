"""A room's chat."""

import re
from collections import deque
from collections.abc import Iterable

from msgspec.structs import replace

from zv.game.refusal import Refusal
from zv.host.core.connection import Connection
from zv.net import limits
from zv.net.codec import encode
from zv.net.messages import Said, Say
from zv.words.plain import MOST_CHAT, plain

_PHRASE = re.compile(r"[a-z_]{1,32}")


class RoomChat:
    def __init__(self) -> None:
        self._recent: deque[Said] = deque(maxlen=limits.RECENT_CHAT)

    def say(self, name: str, message: Say, listeners: Iterable[Connection]) -> None:
        if _PHRASE.fullmatch(message.phrase):
            said = Said(name, phrase=message.phrase)
        elif 0 < len(text := plain(message.text)) <= MOST_CHAT:
            said = Said(name, text)
        else:
            raise Refusal("chat_length", most=MOST_CHAT)
        self._recent.append(replace(said, earlier=True))
        data = encode(said)
        for connection in listeners:
            connection.send_bytes(data)

    def send_recent(self, connection: Connection) -> None:
        if "seats" in connection.features:
            for said in self._recent:
                connection.send(said)
