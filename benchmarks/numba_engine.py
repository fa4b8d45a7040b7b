"""The move generator of bot.matcher.search.position, compiled, for benchmarks.engines to compare with."""

import numpy as np
from numba import njit


@njit(cache=True)
def _reach(taken, at):
    above, below = taken & (-2 << at), taken & ((1 << at) - 1)
    for shift in (1, 2, 4, 8, 16, 32):
        below |= below >> shift
    return (above & -above) - (below + 1)


@njit(cache=True)
def _free(lines, bits, one, other):
    if bits:
        for line in range(min(one, other) + 1, max(one, other)):
            bits &= ~lines[line]
    return bits != 0


@njit("int64[:](uint8[:, ::1], int64[::1], int64[:, ::1], int64[:, ::1], int64)", cache=True)
def count_moves(grids, chosen, pairs, lanes, width):
    """For each grid, the number of legal pairs once its chosen pair has gone."""
    height = grids.shape[1] // width
    counts = np.zeros(len(grids), np.int64)
    rows, cols = np.empty(height, np.int64), np.empty(width, np.int64)
    row = np.zeros(pairs.max() + 1, np.int64)
    col, across, down = row.copy(), row.copy(), row.copy()
    for index in range(len(grids)):
        grid = grids[index].copy()
        first, second = pairs[chosen[index], 0], pairs[chosen[index], 1]
        for lane in lanes:
            filled = 0
            for place in lane:
                tile, grid[place] = grid[place], 0
                if tile != 0 and tile != first and tile != second:
                    grid[lane[filled]] = tile
                    filled += 1
        rows[:], cols[:], row[:] = 1 << width, 1 << height, 0
        for r in range(height):
            for c in range(width):
                tile = grid[r * width + c]
                if tile:
                    rows[r] |= 1 << c
                    cols[c] |= 1 << r
                    row[tile], col[tile] = r, c
        for t in range(len(row)):
            across[t] = down[t] = 0
            if row[t]:
                across[t] = _reach(rows[row[t]], col[t])
                down[t] = _reach(cols[col[t]], row[t])
        for pair in range(len(pairs)):
            a, b = pairs[pair, 0], pairs[pair, 1]
            by_column = _free(rows, across[a] & across[b], row[a], row[b])
            if by_column or _free(cols, down[a] & down[b], col[a], col[b]):
                counts[index] += 1
    return counts
