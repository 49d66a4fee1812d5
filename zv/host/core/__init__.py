"""What every part of a host uses: its options, its shared services, a connection, and news for the log."""
