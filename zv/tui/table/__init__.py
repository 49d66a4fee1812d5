"""The parts of the table screen: the felt with its seats, the hand, and the scores."""
