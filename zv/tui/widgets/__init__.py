"""Widgets, and functions that draw on their canvases. Each is given what to show, and never sees the controller."""
