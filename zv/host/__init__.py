"""The server that owns the game: its tables, its bots and its logins."""
