"""Which rules a table or a tournament accepts. The host enforces this, and the menus offer what passes it."""

from collections.abc import Mapping
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from zv.game.draw import LARGEST_TABLE, tournament_rules
from zv.game.refusal import Refusal
from zv.game.rules import PLAYERS, Rules, check_fit, read_rules, write_rules


class RuleLimits(Struct, frozen=True):
    players: int
    """How many players the deck must serve."""
    is_tournament: bool = False

    @classmethod
    def of_table(cls, seated: int, starts_at: int | None) -> Self:
        return cls(max(seated, starts_at or PLAYERS[0]))

    def read(self, values: Mapping[str, Any]) -> Rules:
        """Read the rules of a request, and refuse those that do not fit."""
        rules = tournament_rules(values) if self.is_tournament else read_rules(values)
        check_fit(rules, self.players)
        return rules

    def nearest(self, rules: Rules) -> Rules | None:
        """Fit rules in: with fewer cards if need be, and with a tournament's own length and hand where they name none.

        >>> TOURNAMENT_LIMITS.nearest(Rules(joker="none")) == Rules(joker="none", rounds=4, cards=8)
        True
        >>> RuleLimits(players=5).nearest(Rules(cards=17)).cards, TOURNAMENT_LIMITS.nearest(Rules(target=50))
        (10, None)
        """
        if isinstance(rules.cards, int):
            rules = replace(rules, cards=min(rules.cards, rules.hand_sizes(self.players)[-1]))
        values = write_rules(rules)
        if self.is_tournament and rules.cards == "dealer":
            del values["cards"]
        try:
            return self.read(values)
        except Refusal:
            return None


TOURNAMENT_LIMITS = RuleLimits(LARGEST_TABLE, is_tournament=True)
