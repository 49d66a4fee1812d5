"""Browser guests: the same app, one process for each guest, drawn in a web page."""

from zv.web.guests import WebGuests

__all__ = ["WebGuests"]
