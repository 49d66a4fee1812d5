"""The page's own few sentences. All others come from the controller."""

from zv.words.language import N_, _

_SENTENCES = {
    "starting": N_("Pulling up a chair…"),
    "no_script": N_("This page needs JavaScript."),
    "too_old": N_("This browser is too old to show the table."),
    "other_browser": N_("Update it, or open this address in a Chrome, Safari or Firefox of 2023 or later."),
    "other_screen": N_("Open this address on a laptop, and connect that to the television with a cable or by casting."),
    "lost": N_("No connection. What you tap is sent as soon as it is back."),
    "again": N_("Back to the table"),
    "your_turn": N_("Your turn"),
    "hand": N_("Your cards"),
    "log": N_("What happened"),
    "pick_card": N_("Choose a card"),
    "pick_number": N_("Choose a number"),
    "dealer": N_("dealer"),
    "bid": N_("bid"),
    "has": N_("has"),
    "total": N_("total"),
    "others": N_("Other"),
    "new": N_("{count} new"),
    "took": N_("took"),
    "score": N_("score"),
    "wipe": N_("Wipe"),
    "download": N_("Save the sheet"),
    "scores": N_("scores"),
}


def say(sentence: str, **blanks: object) -> str:
    return _(_SENTENCES[sentence]).format(**blanks)
