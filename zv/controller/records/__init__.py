"""Pages about results: the account, past games, the ranking and the score pad."""
