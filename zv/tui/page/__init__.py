"""A page as panels that fill the window: how much room each block needs, where it goes, and drawing it."""
