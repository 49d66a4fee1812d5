"""The named games that the menu offers and the ranking filters on."""

from msgspec.structs import replace

from zv.game.rules import Rules

PRESETS: dict[str, Rules] = {
    "standard": Rules(),
    "long": Rules(rounds=12),
    "to-50": Rules(target=50),
    "no-joker": Rules(joker="none"),
    "joker-each": Rules(joker="each"),
    "random-hands": Rules(cards="random"),
    "omen-cards": Rules(omens="cards"),
    "costly-curse": Rules(curse_points=-1),
}


def preset_of(rules: Rules, players: int) -> str | None:
    """The name of the preset that plays the same as these rules, if there is one."""
    wanted = _normalised(rules, players)
    return next((name for name, preset in PRESETS.items() if _normalised(preset, players) == wanted), None)


def _normalised(rules: Rules, players: int) -> Rules:
    """Reset the rules that have no effect in this game to their defaults."""
    if rules.joker == "none" or rules.omens == "cards":
        rules = replace(rules, joker_lead="curse")
    if rules.omens == "cards":
        rules = replace(rules, same_suit="redraw")
    return replace(rules, rounds=None) if rules.rounds == players else rules
