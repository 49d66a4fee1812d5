"""Play without a host: the tutorial, training, replays and reviews."""
