"""The expert, which tries each move in many imagined deals."""
