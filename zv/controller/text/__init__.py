"""The game, its rules and the table's news as sentences."""
