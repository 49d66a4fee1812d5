"""Three screens draw every display: a page, a dialog and a table."""
