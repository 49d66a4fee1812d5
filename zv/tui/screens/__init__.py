"""The three screens that draw every display: a page, a dialog and a table."""
