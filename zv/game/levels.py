"""The strengths at which the built-in bots play."""

from typing import Literal, get_args

Level = Literal["easy", "normal", "expert"]
LEVELS: tuple[Level, ...] = get_args(Level)
