"""Where files are, and how to write one safely."""
