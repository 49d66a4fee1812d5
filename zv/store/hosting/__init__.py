"""What a host needs to resume: its tables, running games, evenings and certificate."""
