"""Names that a client types, checked against the host's accounts."""

from zv.game.refusal import Refusal
from zv.host.core.services import Services
from zv.store.ranking.accounts import lookalike_account
from zv.words.plain import clean_name, name_key


def guest_name(services: Services, typed: str, if_it_is_an_account: str = "name_reserved") -> str:
    """Clean a name, and refuse one that is an account's or only looks like it."""
    name = clean_name(typed)
    if account := services.read(lookalike_account, name):
        is_same = name_key(account.name) == name_key(name)
        raise Refusal(if_it_is_an_account if is_same else "name_taken", name=account.name)
    return name
