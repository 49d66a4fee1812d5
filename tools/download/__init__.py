"""The download: zv in a folder that needs no Python."""
