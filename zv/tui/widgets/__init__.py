"""Widgets: each is given what to show, and never sees the client."""
