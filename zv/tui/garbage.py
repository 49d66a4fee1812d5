"""When the garbage collector runs. A full collection during a key would be felt."""

import gc


def pause_collector() -> None:
    """Call this before importing the app: starting makes many objects and no garbage."""
    gc.disable()


def resume_collector() -> None:
    """Collect again if that was paused, but never look through what the start has made."""
    if not gc.isenabled():
        gc.freeze()
        gc.set_threshold(700, 4, 1)  # drawn lines are cycles too, and what is left to look through is little
        gc.enable()


def collect_closed_screen() -> None:
    """A closed screen is cycles of references, which would pile up."""
    gc.collect()
