"""Speed and size, each beside a floor from the same run: `python -m benchmarks [NAME...]`."""
