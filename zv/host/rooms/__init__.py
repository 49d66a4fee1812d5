"""What a table and a tournament have in common. Start at `room.py`."""
