"""The host as a whole: its port, logins, and routing each message. Start at `dispatch.py`."""
