"""Importing score sheets and records, and exporting workbooks."""
