"""The values that a front end draws. Start at `display.py`."""
