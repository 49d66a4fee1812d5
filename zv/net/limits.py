"""The limits that each end of a link enforces. `docs/protocol.md` states these."""

CLIENT_MESSAGE_BYTES = 4096
HOST_MESSAGE_BYTES = 1_000_000
NESTING = 8
CLIENT_ITEMS = 64
"""The most items in one array or map from a client."""
HOST_ITEMS = 10_000
ROWS_WITH_FIGURES = 3000
"""A longer ranking is sent without its `figures`, with which it might not fit in one message."""
REQUEST_BYTES = 16_384
"""The most that an HTTP request or a WebSocket handshake may take."""
BACKLOG_BYTES = 2_000_000
"""The most that can be unsent or unread on one link. Past this the link is dropped, and its client rejoins."""

MESSAGES_PER_SECOND = 20
MESSAGE_BURST = 100
CONNECTIONS = 200
CONNECTIONS_PER_ADDRESS = 16
WATCHERS = 50
DESERTED_TABLES = 1000
"""Deserted tables count towards no other limit. Past this one, the oldest is closed."""
TOURNAMENTS = 4
"""While this many tournaments are in use, only the host's own user can open another."""
DESERTED_TOURNAMENTS = 20
EVENINGS_LISTED = 100
"""How many past evenings a host lists at a time."""
RECENT_CHAT = 20
TAKE_BACK_SECONDS = 30
"""How long a seat must wait before it asks for another take-back."""
VOTE_SECONDS = 20
TOKEN_LENGTHS = range(16, 129)
CODE_GUESSES, CODE_GUESS_SECONDS = 10, 6
"""The whole host allows this many wrong codes at once, and then one every so many seconds."""
QUICK_ACCOUNTS, QUICK_ACCOUNT_SECONDS = 100, 10
"""The same kind of limit for new accounts without a password."""
CLOCK_SECONDS = range(3601)

HELLO_SECONDS = 5.0
"""The time allowed for each of these: reaching a host, the TLS and WebSocket handshakes, and the hello."""
HEARTBEAT_SECONDS = 4.0
MISSED_HEARTBEATS = 3
QUIET_SECONDS = 1.2
"""A link is pinged when a request has had no answer for this long, and is quiet when the ping has had none either."""
