"""The page for phones, which is the controller's second front end. Start at `site.py`; `render.py` makes the HTML."""
