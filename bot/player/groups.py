"""Guessing which unlike kinds match each other."""

from __future__ import annotations

from collections.abc import Callable
from itertools import combinations

from bot.matcher.board import Board
from bot.player.obstacles import SAME_UNDER_COAT
from bot.player.rules import LearnedRules


def guess_groups(
    board: Board, learned: LearnedRules, similarity: Callable[[int, int], float], twins_hidden: bool = False
) -> tuple[frozenset[int], ...]:
    """The known groups, and guesses among the kinds that do not pair up, as mahjong's flowers do not."""
    known = frozenset().union(*learned.groups)
    counts = {kind: len(cells) for kind, cells in board.kinds().items()}
    odd = [kind for kind, count in counts.items() if count % 2 and kind not in known]

    def may_match(kinds: frozenset[int]) -> bool:
        return not any(pair <= kinds for pair in learned.unlike)

    pairs = sorted(combinations(odd, 2), key=lambda pair: -similarity(*pair))
    if twins_hidden:  # which explains odd kinds, so only a coated tile is guessed at
        pairs = [
            p for p in pairs if similarity(*p) >= SAME_UNDER_COAT and min(map(counts.__getitem__, p)) == 1
        ]
    groups: list[frozenset[int]] = []
    for pair in _most_couples([frozenset(pair) for pair in pairs if may_match(frozenset(pair))]):
        # Only single tiles share a larger group: copies of a kind would be paired with unlike tiles.
        for i, group in enumerate(groups):
            if all(counts[kind] == 1 for kind in group | pair) and may_match(group | pair):
                groups[i] = group | pair
                break
        else:
            groups.append(pair)
    return (*learned.groups, *groups)


def _most_couples(pairs: list[frozenset[int]]) -> list[frozenset[int]]:
    """Pairs that share no kind, early ones preferred. Each pair in turn is given the first pick."""
    most: list[frozenset[int]] = []
    kinds = frozenset().union(*pairs)
    for first in pairs:
        couples, taken = [first], first
        for pair in pairs:
            if not pair & taken:
                couples.append(pair)
                taken |= pair
        most = max(most, couples, key=len)
        if len(kinds - taken) < 2:
            break
    return most
