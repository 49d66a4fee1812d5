"""A tournament: its entrants, its draws, and the requests that it accepts."""
