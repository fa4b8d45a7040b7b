"""Where the whole field lies, when its tiles no longer reach its edges."""

from __future__ import annotations

import numpy as np

from bot.matcher.board import Cell
from bot.pixels import Floats, Mask, Picture
from bot.vision.cells import straighten
from bot.vision.grid import Grid
from bot.vision.reading import Reading

DOTS = 6  # a cell's side in the thumbnail, too few to make out any writing
MARGIN = 2  # cells around the field
UNSEEN = (255, 0, 255)  # marks the field itself, and what lay beyond the picture's edge
MIN_SEEN = 8 * DOTS * DOTS
MIN_IN_VIEW = 0.7  # of the stored surround; a smaller part may be plain, and match anywhere
MAX_MISS = 0.35  # of the surround's own contrast
CLEAR = 0.6  # the best place must miss by this much less than the next
PLAIN = 10  # grey levels


def surround_of(picture: Picture, field: Grid) -> Picture | None:
    thumbnail = _thumbnail(picture, field.grown(MARGIN, MARGIN))
    edge = MARGIN * DOTS - 1  # tiles' shadows fall just outside
    thumbnail[edge:-edge, edge:-edge] = UNSEEN
    return thumbnail if _seen(thumbnail).sum() >= MIN_SEEN else None


def in_field(picture: Picture, reading: Reading, rows: int, cols: int, surround: Picture | None) -> Reading:
    """The reading with empty cells out to the edges of a field of this size, if its place can be told."""
    grid = reading.grid
    if rows < grid.rows or cols < grid.cols or (rows, cols) == (grid.rows, grid.cols):
        return reading
    place = _place(picture, grid, rows - grid.rows, cols - grid.cols, surround)
    return reading.spanning(grid.part(-place[0], -place[1], rows, cols)) if place else reading


def _place(
    picture: Picture, tiles: Grid, more_rows: int, more_cols: int, surround: Picture | None
) -> Cell | None:
    """How many of the missing rows lie above the tiles, and how many of the columns to their left."""
    rows, cols = tiles.rows + more_rows, tiles.cols + more_cols
    around = _thumbnail(picture, tiles.grown(more_rows + MARGIN, more_cols + MARGIN))
    height, width = (rows + 2 * MARGIN) * DOTS, (cols + 2 * MARGIN) * DOTS
    views = {
        (above, before): around[(more_rows - above) * DOTS :, (more_cols - before) * DOTS :][:height, :width]
        for above in range(more_rows + 1)
        for before in range(more_cols + 1)
        if (field := tiles.part(-above, -before, rows, cols)).within(picture) == field
    }
    if surround is not None and surround.shape[:2] == (height, width):
        return _by_surround(views, surround)
    plain = [place for place, view in views.items() if _adds_plain_cells(view, place, tiles)]
    return plain[0] if len(plain) == 1 else None


def _by_surround(views: dict[Cell, Picture], surround: Picture) -> Cell | None:
    known = _seen(surround)
    if not known.any():
        return None
    misses = sorted((_miss(view[known], surround[known]), place) for place, view in views.items())
    if not misses or misses[0][0] > MAX_MISS or (len(misses) > 1 and misses[0][0] >= CLEAR * misses[1][0]):
        return None
    return misses[0][1]


def _miss(dots: Floats, expected: Floats) -> float:
    """Their difference at any brightness, as a share of the contrast. A running clock counts for little."""
    seen = _seen(dots)
    if seen.mean() < MIN_IN_VIEW:
        return np.inf
    dots, expected = dots[seen].astype(np.float32), expected[seen].astype(np.float32)
    expected *= (dots.mean() + 1) / (expected.mean() + 1)
    contrast = np.abs(expected - expected.mean(axis=0)).mean()
    return float((np.abs(dots - expected).mean() + 0.5) / (contrast + 4))


def _adds_plain_cells(view: Picture, place: Cell, tiles: Grid) -> bool:
    """Whether the cells that this place adds are all of one flat colour."""
    field = view[MARGIN * DOTS : -MARGIN * DOTS, MARGIN * DOTS : -MARGIN * DOTS]
    middles = field.reshape(len(field) // DOTS, DOTS, -1, DOTS, 3).swapaxes(1, 2)[:, :, 2:-2, 2:-2]
    added = np.ones(middles.shape[:2], bool)
    added[place[0] : place[0] + tiles.rows, place[1] : place[1] + tiles.cols] = False
    dots = middles[added].reshape(-1, 3)
    return bool(np.abs(dots - np.median(dots, axis=0)).max() <= PLAIN)


def _thumbnail(picture: Picture, grid: Grid) -> Picture:
    thumbnail = straighten(picture, grid, (DOTS, DOTS), soft=False)
    (x, y), (dx, dy) = grid.first_center, grid.pitch
    xs = x + dx * ((np.arange(grid.cols * DOTS) + 0.5) / DOTS - 0.5)
    ys = y + dy * ((np.arange(grid.rows * DOTS) + 0.5) / DOTS - 0.5)
    thumbnail[(ys < 0) | (ys > picture.shape[0])] = UNSEEN
    thumbnail[:, (xs < 0) | (xs > picture.shape[1])] = UNSEEN
    return thumbnail


def _seen(dots: Picture) -> Mask:
    return np.asarray((dots != UNSEEN).any(axis=-1))
