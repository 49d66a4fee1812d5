"""Bots that follow rules of thumb. They answer at once, and need no numpy."""
