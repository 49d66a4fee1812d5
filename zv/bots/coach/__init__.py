"""The coach: hints, graded moves, reviews, puzzles and the deal of the day."""
