"""Messages to msgpack and back. Whatever the bytes, decoding gives a well-typed message or a refusal."""

from typing import Any, get_args

import msgpack
import msgspec
from msgspec.structs import replace

from zv.game.cards import Card
from zv.game.refusal import Refusal
from zv.game.rules import write_rules
from zv.net import limits
from zv.net.messages import PROTOCOL, FromClient, FromHost, Hello, Message, Rights, TableInfo, Update
from zv.net.newer import replace_unknown_values, skip_unknown_kinds

_FROM_CLIENT: dict[str, type[Message]] = {kind.__struct_config__.tag: kind for kind in get_args(FromClient)}
_FROM_HOST: dict[str, type[Message]] = {kind.__struct_config__.tag: kind for kind in get_args(FromHost)}
_ENCODER = msgspec.msgpack.Encoder(enc_hook=str)  # the hook is for cards


class Unreadable(Refusal):
    """A map that is no known message, or has a wrong field. Its `ref` lets the host answer it all the same."""

    ref: int | None = None


class Encoded(bytes):
    """A message's bytes, with the message itself. A pipe passes them on as they are, so its reader need not decode."""

    message: Message


def encode(message: Message) -> bytes:
    if type(message) is TableInfo:  # an earlier app would list a later rule in its lobby, even at its default
        message = replace(message, rules=write_rules(message.rules))
    return _ENCODER.encode(message)


def encode_for_client(message: Message) -> bytes:
    """Encode a message. An update or rights stay attached for a pipe, as decoding and vetting would not change them."""
    if not isinstance(message, Update | Rights):
        return encode(message)
    data = Encoded(encode(message))
    data.message = message
    return data


def decode_from_client(data: bytes) -> Message:
    fields = _unpack(data, limits.CLIENT_MESSAGE_BYTES, limits.CLIENT_ITEMS)
    if fields["type"] == "hello" and type(protocol := fields.get("protocol")) is int and protocol != PROTOCOL:
        return Hello(protocol)  # the rest of another version's hello may have any shape
    try:
        if fields["type"] not in _FROM_CLIENT:
            raise Unreadable("unknown_message", kind=fields["type"][:40])
        return _convert(fields, _FROM_CLIENT[fields["type"]])
    except Unreadable as refusal:
        refusal.ref = fields["ref"] if type(fields.get("ref")) is int else None
        raise


def decode_from_host(data: bytes) -> Message | None:
    """Decode a host's message, or return None for one that only a later zv knows."""
    fields = _unpack(data, limits.HOST_MESSAGE_BYTES, limits.HOST_ITEMS)
    if fields["type"] not in _FROM_HOST:
        return None
    skip_unknown_kinds(fields)
    try:
        return _convert(fields, _FROM_HOST[fields["type"]])
    except Unreadable:
        replace_unknown_values(fields)
        return _convert(fields, _FROM_HOST[fields["type"]])


def _unpack(data: bytes, most_bytes: int, most_items: int) -> dict[str, Any]:
    if len(data) > most_bytes:
        raise Refusal("message_too_large", most=most_bytes)
    try:
        fields = msgpack.unpackb(data, max_array_len=most_items, max_map_len=most_items, max_ext_len=0)
    except ValueError:
        raise Refusal("bad_message", cause="broken msgpack, or too many items") from None
    if type(fields) is not dict or type(fields.get("type")) is not str:
        raise Refusal("bad_message", cause="not a map with a type")
    _check_nesting(fields)
    return fields


def _check_nesting(fields: dict[str, Any]) -> None:
    level: list[Any] = [fields]
    for _ in range(limits.NESTING):
        level = [
            item
            for parent in level
            for item in (parent.values() if type(parent) is dict else parent)
            if type(item) is dict or type(item) is list
        ]
        if not level:
            return
    raise Refusal("bad_message", cause="nested too deeply")


def _convert(fields: dict[str, Any], kind: type[Message]) -> Message:
    try:
        return msgspec.convert(fields, kind, dec_hook=_card)
    except (msgspec.ValidationError, Refusal) as error:
        # The text of a validation error names the field and its type, never a password that it held.
        raise Unreadable("bad_message", cause=str(error)[:120]) from None


def _card(kind: type, code: object) -> Card:
    if type(code) is not str:
        raise TypeError("Expected a card")
    return Card(code)
