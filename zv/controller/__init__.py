"""One person's side of the game, free of any screen. Start at `display.py`, which is all that a front end sees."""
