"""Pages at a live table or tournament, from the lobby to the result."""
