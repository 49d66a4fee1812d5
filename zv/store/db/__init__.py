"""The SQLite database: its schema, its locks, and the journal through which a host writes."""
