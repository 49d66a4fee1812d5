"""Who a person is at a host, in sentences: why their name, seat and account differ, and what has just changed."""

from collections.abc import Iterable, Iterator

from zv.controller.text.lines import Line
from zv.net import messages as m
from zv.words.language import N_, _

_CONFLICTS: dict[str, str] = {
    "other_seat": N_("{account} has another seat here, so you play as the guest {name}."),
    "name_taken": N_("You are {name} here, because someone else here is called {account}."),
    "began_as_other": N_("This game counts for {counts_for}, because you began it with that account."),
    "too_late": N_("This game does not count for {account}, because it had already begun. The next one does."),
    "practice": N_("This game is practice, so it does not count for {account}."),
}


def conflicts(identity: m.Identity) -> list[str]:
    """Say why the person's name, or the account that their game counts for, is not the one they are signed in to."""
    return list(_explain(identity, identity.conflicts))


def changes(before: m.Identity, after: m.Identity) -> Iterator[Line]:
    """The news in a change. That a game has become practice is the whole table's news, so it is left out."""
    sentences = [_("You are signed out.")] if before.account and not after.account else []
    sentences += _explain(after, (one for one in after.conflicts if one not in (*before.conflicts, "practice")))
    if sentences:
        yield Line(" ".join(sentences), "news")


def _explain(identity: m.Identity, codes: Iterable[str]) -> Iterator[str]:
    for code in codes:
        if code in _CONFLICTS:
            yield _(_CONFLICTS[code]).format(
                name=identity.name, account=identity.account, counts_for=identity.counts_for
            )
