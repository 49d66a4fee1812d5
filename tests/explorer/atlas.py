"""A map that the explorers draw as they go. It leads them to the actions that have been tried least."""

from collections import Counter, defaultdict

_PER_STEP = 0.85
_DRASTIC = ("quit", "exit", "leave", "abandon", "end", "stand", "phones", "lock", "open", "open_tournament")
"""These end what the others are doing, so they are tried more seldom."""


def kind_of(action):
    return action.id.partition(":")[0]


def spot_of(person):
    """Where someone is, in as much detail as decides what they are offered."""
    session, page = getattr(person.front, "session", None), person.front
    room = session and session.room_id and person.table_page and session.room
    standing = session and (session.role, bool(session.identity.account), room and room.has_rematch)
    main = person.display.with_role("main")
    main = main and way_of(next(action for action in person.on_display if action.id == main.id))
    return type(page), tuple(page.made_at[:1]), person.display.where, person.is_phone, person.is_new, standing, main


def way_of(action):
    """Which action it is, by the place in the source that makes it."""
    is_answer = action.id.startswith("answer:")
    return action.id if is_answer else kind_of(action), tuple(getattr(action.run, "made_at", ())[:2])


class Atlas:
    def __init__(self):
        self._ways = defaultdict(dict)
        """By spot and way: the spot that it led to last, if it was tried."""
        self._tried, self._tried_at = Counter(), Counter()

    def new_evening(self):
        """A page may have other things to offer tonight."""
        self._tried_at.clear()

    def note(self, spot, action, next_spot):
        self._ways[spot][way := way_of(action)] = next_spot
        self._tried[way] += 1
        self._tried_at[spot, way] += 1

    def is_new(self, action):
        return not self._tried[way_of(action)]

    def choose_option(self, action, chance):
        """Prefer a row that was chosen less. One is known by the end of its key, as a file is by its name."""
        keys = {one.value: (way_of(action), str(one.value)[-8:]) for one in action.options}
        [value] = chance.choices(list(keys), [1 / (1 + self._tried[key]) ** 2 for key in keys.values()])
        self._tried[keys[value]] += 1
        return value

    def choose(self, spot, offers, chance):
        """Choose the offer that is new itself, or is the first step towards something new."""
        offered = {way_of(action): action for action in chance.sample(offers, len(offers))}
        for way in offered:
            self._ways[spot].setdefault(way, None)
        for way in self._ways[spot].keys() - offered.keys():
            self._tried_at[spot, way] += 1  # coming here for it was in vain
        best, seen = (-1, None), {spot}
        frontier = [(spot, None, 1.0)]
        for here, first, worth in frontier:
            for way, there in self._ways[here].items():
                if first or way in offered:
                    share = worth * (0.2 if way[0] in _DRASTIC else 1)
                    novelty = 1 / (1 + self._tried[way] ** 0.4 + self._tried_at[here, way]) ** 2
                    if (score := share * novelty * chance.uniform(0.6, 1)) > best[0]:
                        best = score, first or way
                    if there and there not in seen:
                        seen.add(there)
                        frontier.append((there, first or way, share * _PER_STEP))
        return offered[best[1]]
