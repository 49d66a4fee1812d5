"""How others get to this table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual.geometry import Region

from zv.net.link import short_fingerprint
from zv.tui.canvas import Canvas
from zv.tui.keys import Key
from zv.tui.narration import Line
from zv.tui.screens.page import Page
from zv.words.language import _

if TYPE_CHECKING:
    from zv.tui.visit import Visit


def invitation_lines(visit: Visit, *, whole: bool = False) -> list[tuple[str, Line]]:
    """Labels with their lines; unless `whole`, only the likeliest address."""
    invitation, most = visit.invitation, 3 if whole else 1
    table = f" --table {visit.table.id}" if len(visit.tables()) > 1 else ""
    joins = [f"zv join {address}{table}" for address in invitation.addresses[:most]]
    lines = [(_("or") if index else _("Others type"), Line(join, "accent")) for index, join in enumerate(joins)]
    lines += [(_("In a browser"), Line(link, "accent")) for link in invitation.links[:most]]
    if joins:
        lines.append((_("No zv yet?"), Line(_("Copy the zv folder over, then: pipx install ./zv"))))
    return [*lines, (_("Fingerprint"), Line(short_fingerprint(visit.client.fingerprint)))]


def draw_qr(canvas: Canvas, x: int, y: int, qr: tuple[str, ...], *, mono: bool) -> None:
    """Dark on light, whatever the theme: not every phone reads it the other way round."""
    canvas.fill(x, y, len(qr[0]), len(qr), "cursor" if mono else "face")
    for row, line in enumerate(qr, y):
        canvas.put(x, row, line)


class InvitationScreen(Page[None]):
    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self.visit = visit

    def heading(self) -> str:
        return _("Invite others")

    def keys(self) -> list[Key]:
        return [Key("enter", self.close, "Enter", _("OK"))]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        qr = () if self.app.look.ascii_only else self.visit.invitation.qr
        width = min(canvas.width - 4, 90)
        x, y = (canvas.width - width) // 2, 2
        if qr and len(qr) <= canvas.height - 3:
            width -= len(qr[0]) + 2
            draw_qr(canvas, x + width + 2, y, qr, mono=self.app.look.theme == "mono")
        for label, line in invitation_lines(self.visit, whole=True):
            canvas.put(x, y, label, "soft")
            y = canvas.paragraph(Region(x + 2, y + 1, width - 2, 3), *line)
