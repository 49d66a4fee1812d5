"""The ranking's share of the migration to version 2."""

VERSION_2: tuple[str, ...] = ()
