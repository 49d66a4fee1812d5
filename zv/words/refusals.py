"""Refusals as sentences in the reader's language."""

from collections import defaultdict

from zv.game.cards import Suit
from zv.game.refusal import Refusal
from zv.words.cards import suit_name
from zv.words.language import N_, _
from zv.words.plain import plain
from zv.words.sentences import SENTENCES

_SYSTEM_CAUSES = (
    N_("No such file or directory"),
    N_("Permission denied"),
    N_("Is a directory"),
    N_("Not a directory"),
    N_("File exists"),
    N_("No space left on device"),
    N_("Read-only file system"),
    N_("Address already in use"),
)
"""The usual causes that the system gives, in its own words. Any other is quoted as it is."""


def explain(refusal: Refusal) -> str:
    """Word a refusal as one line of plain text. It may come from a host, so its code and details are not trusted."""
    details = defaultdict(lambda: "?", {key: plain(str(value))[:300] for key, value in refusal.details.items()})
    if details["suit"] in tuple(Suit):
        details["suit"] = suit_name(Suit(details["suit"]))
    if details["cause"] in _SYSTEM_CAUSES:
        details["cause"] = _(details["cause"])
    if refusal.code not in SENTENCES:
        return _("The host said no ({code}). A newer zv may know why.").format(code=plain(refusal.code)[:40])
    sentence = _(SENTENCES[refusal.code]).format_map(details)
    place = _place_of_fault(refusal, details)
    return f"{place}: {sentence}" if place else sentence


def _place_of_fault(refusal: Refusal, details: dict[str, str]) -> str:
    given = {key for key, value in refusal.details.items() if value is not None}
    parts = [details["file"]] if "file" in given else []
    if "tab" in given:
        parts.append(details["tab"])
    if "last_row" in given:
        parts.append(_("rows {row} to {last_row}").format_map(details))
    elif "row" in given:
        parts.append(_("row {row}").format_map(details))
    if "letter" in given:
        column = _("column {letter}").format_map(details)
        parts.append(f"{column} ({details['heading'][:40]})" if "heading" in given else column)
    if "round" in given:
        parts.append(_("round {round}").format_map(details))
        if "trick" in given:
            parts.append(_("trick {trick}").format_map(details))
        if "player" in given:
            parts.append(_("hand of {player}").format_map(details) if "hand" in given else details["player"])
    return ", ".join(parts)
