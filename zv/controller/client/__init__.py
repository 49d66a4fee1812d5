"""A person's session at a host, and the pace at which its updates are shown."""
