"""Functions that measure and draw one kind of block of a page."""
