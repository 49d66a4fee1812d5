"""The page for phones: the controller's second front end. Start at `site.py`; `render.py` makes what is seen."""
