"""Screens: each places its widgets and says which keys work now."""
