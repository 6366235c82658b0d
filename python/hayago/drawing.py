"""A board as a notebook shows it."""

import numpy as np
from numpy.typing import NDArray

_COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"
_PIXELS = 26  # From one line to the next.


def _star_lines(side: int) -> list[int]:
    edge = 3 if side > 12 else 2
    middle = [side // 2] if side > 13 and side % 2 == 1 else []
    return [edge, side - 1 - edge, *middle] if side > 6 else []


def svg(board: NDArray[np.int8], last_move: int | None) -> str:
    """One unit is one line, and the top left point is at the origin."""
    height, width = board.shape
    lines = [f"M0 {row}h{width - 1}" for row in range(height)]
    lines += [f"M{column} 0v{height - 1}" for column in range(width)]
    parts = [
        f'<rect x="-1.5" y="-1.5" width="{width + 1.5}" height="{height + 1.5}" fill="#e3bb6f"/>',
        f'<path d="{"".join(lines)}" stroke="#000" stroke-linecap="square"/>',
    ]
    parts += [f'<text x="{x}" y="-0.7">{_COLUMNS[x]}</text>' for x in range(width)]
    parts += [f'<text x="-0.95" y="{y + 0.15}">{height - y}</text>' for y in range(height)]
    for y in _star_lines(height):
        parts += [f'<circle cx="{x}" cy="{y}" r="0.1"/>' for x in _star_lines(width)]
    for y, x in np.argwhere(board):
        fill, mark = ("#111", "#fff") if board[y, x] > 0 else ("#fff", "#111")
        parts.append(f'<circle cx="{x}" cy="{y}" r="0.47" fill="{fill}" stroke="#111"/>')
        if y * width + x == last_move:
            parts.append(f'<circle cx="{x}" cy="{y}" r="0.15" fill="{mark}"/>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_PIXELS * (width + 1.5):.0f}"'
        f' viewBox="-1.5 -1.5 {width + 1.5} {height + 1.5}" stroke-width="0.04" font-size="0.42"'
        f' font-family="sans-serif" text-anchor="middle">{"".join(parts)}</svg>'
    )
