"""Finished games: as records and on paper, in files and in a player's history."""
