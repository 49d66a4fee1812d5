"""Markers for texts that are defined in one place and translated in another. `tools/catalogue.py` collects them."""


def N_(message: str) -> str:
    """Mark a message for the catalogue. `zv.words.language._` translates it where it is shown."""
    return message


def Nn_(one: str, many: str) -> tuple[str, str]:
    """Mark a singular and its plural. `zv.words.language.ngettext` chooses between them."""
    return one, many
