"""Importing games from spreadsheets and records, and exporting spreadsheets."""
