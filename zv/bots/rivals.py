"""Who sits at a table that has no host: in a lesson, a puzzle, or the settings' sample."""

from zv.words.plain import same_name

_RIVALS = ("Bram", "Cees", "Daan", "Els")


def names_with(player: str, players: int) -> tuple[str, ...]:
    """Name the seats: the player first, and then rivals who are called otherwise."""
    return (player, *(rival for rival in _RIVALS if not same_name(rival, player)))[:players]
