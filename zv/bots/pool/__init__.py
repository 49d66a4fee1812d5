"""Worker processes that run the search, so that no event loop waits for it."""
