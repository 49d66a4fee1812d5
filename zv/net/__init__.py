"""The link between a host and its clients: messages, bytes, sockets and discovery."""
