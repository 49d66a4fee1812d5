"""The controller itself: the person, their stack of pages, and dialogs."""
