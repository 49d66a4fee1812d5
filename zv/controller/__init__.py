"""One person's side of the game, free of any screen. A front end sees only what is in `display/`."""
