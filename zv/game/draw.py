"""A tournament's rules, and its draw for tables."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any

from zv.game.refusal import Refusal
from zv.game.rules import Rules, check_fit, read_rules

ENTRANTS = range(6, 61)
GAMES = range(1, 21)
USUAL_GAMES = 3
"""What a tournament that is opened from a menu has, until its organiser says otherwise."""
LARGEST_TABLE = 5
_TRIES = 4000


def tournament_rules(values: Mapping[str, Any]) -> Rules:
    """Read rules under which all tables play equally long. The default is 4 rounds of 8 cards."""
    given = {key: value for key, value in values.items() if value is not None}
    if "target" in given or given.get("cards") == "dealer":
        raise Refusal("tournament_rule", rule="target" if "target" in given else "cards=dealer")
    rules = read_rules({"rounds": 4, "cards": 8} | given)
    check_fit(rules, LARGEST_TABLE)
    return rules


def hand_sizes(rules: Rules, chance: Random) -> list[int]:
    """Draw the hand size of each round, which all tables share. It is empty unless `cards=random`."""
    return chance.choices(rules.hand_sizes(LARGEST_TABLE), k=rules.rounds or 0) if rules.cards == "random" else []


def table_sizes(players: int) -> list[int]:
    """Divide the players over as many tables of 4 as possible.

    >>> [table_sizes(players) for players in (8, 9, 10, 11)]
    [[4, 4], [4, 5], [4, 3, 3], [4, 4, 3]]
    """
    rest = [[], [5], [3, 3], [3]][players % 4]
    return [4] * ((players - sum(rest)) // 4) + rest


def in_order(players: Sequence[str]) -> list[list[str]]:
    """Seat the first players at the first table, and so on."""
    queue = iter(players)
    return [[next(queue) for _ in range(size)] for size in table_sizes(len(players))]


def draw_tables(players: Sequence[str], earlier: Iterable[Sequence[str]], chance: Random) -> list[list[str]]:
    """Draw tables at which people from the `earlier` tables meet again as seldom as possible.

    From a shuffle, someone who meets a player again swaps with a player elsewhere, unless that is worse.
    """
    met = Counter((one, other) for table in earlier for one in table for other in table if one != other)

    def cost(player: str, table: list[str], instead_of: str) -> int:
        """A third meeting weighs more than two second ones."""
        return sum(met[player, other] ** 2 for other in table if other != instead_of)

    tables = in_order(chance.sample(players, len(players)))
    again = [(table, player) for table in tables for player in table if cost(player, table, player)]
    for _ in range(_TRIES if len(tables) > 1 else 0):
        if not again:
            break
        here, one = chance.choice(again)
        there = chance.choice([table for table in tables if table is not here])
        other = chance.choice(there)
        worse_by = cost(one, there, other) + cost(other, here, one) - cost(one, here, one) - cost(other, there, other)
        if worse_by <= 0:
            here[here.index(one)], there[there.index(other)] = other, one
            again = [entry for entry in again if entry[0] is not here and entry[0] is not there]
            again += [(table, player) for table in (here, there) for player in table if cost(player, table, player)]
    return tables
