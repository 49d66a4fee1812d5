"""The expert's Monte Carlo search: sample the hidden hands, then play each move out in all those deals (a rollout)."""
