"""A table: its seats, its game, its bots, and the requests that it accepts."""
