"""Accounts, and the ranking, ratings and seasons that follow from the counted games."""
