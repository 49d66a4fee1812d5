"""Functions that draw one thing on a canvas. They keep no state, and know no widget."""
