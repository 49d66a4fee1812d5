"""What every card table shows: the open question, overlays and hints."""
