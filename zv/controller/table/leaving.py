"""The warning before leaving a table."""

from zv.controller.client.host_session import HostSession
from zv.words.language import _


def leave_warning(session: HostSession) -> str:
    """What the person should know before leaving; nothing if it harms nobody."""
    tables_in_use = sum(not one.deserted for one in session.client.tables)
    if session.role == "host" and (session.room.is_shared or tables_in_use > 1):
        return _("You are the host, so this stops the table for everyone. It is saved: host again to go on.")
    if session.room.leave_warning:
        return _(session.room.leave_warning)
    if not session.is_playing:
        return ""
    if session.role == "joiner":
        return _("The game is not over. Your seat is kept: join again to go on.")
    return _("The game is not over. It is saved, and the start menu offers to go on.")
