"""Plain tables for standard output."""

from collections.abc import Container, Sequence


def columns(lines: Sequence[Sequence[str]], left: Container[int] = ()) -> str:
    """Lay out cells in straight columns, also with wide characters. Columns align right, except those in `left`."""
    from rich.cells import cell_len

    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]

    def padded(column: int, cell: str) -> str:
        gap = " " * (widths[column] - cell_len(cell))
        return cell + gap if column in left else gap + cell

    return "\n".join("   ".join(padded(*cell) for cell in enumerate(line)).rstrip() for line in lines)
