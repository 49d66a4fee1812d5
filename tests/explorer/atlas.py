"""A map that the explorers draw as they go. It leads them to the actions that have been tried least."""

from collections import Counter, defaultdict
from pathlib import Path

from tests.explorer.texts import in_english
from zv.controller.club.files import FileBrowser

_PER_STEP = 0.85
_DRASTIC = ("quit", "exit", "leave", "abandon", "end", "stand", "phones", "open", "open_tournament")
"""These end what the others are doing, so they are tried more seldom."""


def kind_of(action):
    return action.id.partition(":")[0]


def spot_of(person):
    """Where someone is, in as much detail as decides what they are offered."""
    page, display = person.front, person.display
    session = getattr(page, "session", None)
    room = session and session.room_id and person.table_page and session.room
    standing = session and (session.role, bool(session.identity.account), room and room.has_rematch)
    main = next((_way_of(action, None) for action in person.on_display if action.role == "main"), None)
    folder = isinstance(page, FileBrowser) and (in_english(display.title), page.folder.name)
    return str((type(page), page.made_at[:1], display.where, person.is_phone, person.is_new, standing, main, folder))


def _way_of(action, option):
    """Which action it is, by the place in the source that makes it. Each row of a file browser is a way of its own."""
    name = action.id if action.id.startswith("answer:") else kind_of(action)
    row = action.id == "choose" and (option[:3], Path(option).name)
    return name, *getattr(action.run, "made_at", ())[:2], row


class Atlas:
    def __init__(self):
        self._ways = defaultdict(dict)
        """By spot and way: the spot that it led to last, if it was tried there."""
        self._tried, self._tried_tonight = Counter(), Counter()

    def new_evening(self):
        """A page may have other things to offer tonight."""
        self._tried_tonight.clear()

    def note(self, spot, action, option, next_spot):
        self._ways[spot][way := _way_of(action, option)] = next_spot or spot
        self._tried[way] += 1
        self._tried_tonight[spot, way] += 1

    def is_new(self, action):
        return action.id != "choose" and not self._tried[_way_of(action, None)]

    def choose(self, spot, offers, chance):
        """Choose an offer and its option: one that is new itself, or the first step towards something new."""
        choices = [(action, option.value) for action in offers for option in action.options]
        choices += [(action, None) for action in offers if not action.options]
        choices.sort(key=lambda choice: str(_way_of(*choice)))  # a folder lists its files in any order
        offered = {_way_of(*choice): choice for choice in chance.sample(choices, len(choices))}
        for way in offered:
            self._ways[spot].setdefault(way, None)
        for way in self._ways[spot].keys() - offered.keys():
            self._tried_tonight[spot, way] += 1  # coming here for it was in vain
        best, seen = (-1, None), {spot}
        frontier = [(spot, None, 1.0)]
        for here, first, worth in frontier:
            if worth < best[0]:
                continue
            for way, there in self._ways[here].items():
                if first or way in offered:
                    share = worth * (0.2 if way[0] in _DRASTIC else 1)
                    tries = min(self._tried[way] ** 0.4, 9 if there else 1.5) + self._tried_tonight[here, way]
                    if (score := share * chance.uniform(0.6, 1) / (1 + tries) ** 2) > best[0]:
                        best = score, first or way
                    if there and there not in seen:
                        seen.add(there)
                        frontier.append((there, first or way, share * _PER_STEP))
        return offered[best[1]]
