"""Plain tables for standard output."""

from collections.abc import Container, Sequence

from rich.cells import cell_len


def columns(lines: Sequence[Sequence[str]], left: Container[int] = ()) -> str:
    """Lines of cells in straight columns, also with wide characters. Columns go right, but for those in `left`."""
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]

    def padded(column: int, cell: str) -> str:
        gap = " " * (widths[column] - cell_len(cell))
        return cell + gap if column in left else gap + cell

    return "\n".join("   ".join(padded(*cell) for cell in enumerate(line)).rstrip() for line in lines)
