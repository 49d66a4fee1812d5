"""The operator's pages: members, games, seasons, pads, importing, exporting and backups."""
