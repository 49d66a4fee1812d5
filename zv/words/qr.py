"""A link as a QR code, in text."""

from functools import lru_cache

_QUIET_ZONE = 2


@lru_cache(maxsize=2)
def qr_lines(link: str) -> list[str]:
    """Draw the code with two rows of squares to a line. Ink is a dark square, so show the lines dark on light."""
    import segno

    rows = [list(row) for row in segno.make_qr(link, error="l").matrix_iter(border=_QUIET_ZONE)]
    rows.append([0] * len(rows[0]))  # A code has an odd number of rows.
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return ["".join(" ▄▀█"[2 * top + bottom] for top, bottom in zip(*pair, strict=True)) for pair in pairs]
