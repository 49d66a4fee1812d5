"""Players that are programs. Each sees one seat's view and nothing else."""
