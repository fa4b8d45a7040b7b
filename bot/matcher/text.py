"""Board text: a row a line, `.` empty, `#` wall, `?` unknown, any other word a kind."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count

from bot.errors import BadInput
from bot.files import decode_text
from bot.language import Text
from bot.matcher.board import EMPTY, UNKNOWN, WALL, Board
from bot.matcher.table_parser import SIGNS, check_length, is_number, read_table

_WRITTEN = {EMPTY: ".", WALL: "#", UNKNOWN: "?"}


@dataclass(frozen=True)
class NamedBoard:
    """A board, with the writer's own word for each kind."""

    board: Board
    names: Mapping[int, str]
    titles: tuple[str, ...] = field(default=(), compare=False)  # lines above the board that were passed over

    @classmethod
    def by_number(cls, board: Board) -> NamedBoard:
        return cls(board, {kind: str(kind) for kind in board.kinds()})


def format_board(board: Board) -> str:
    """The board in aligned columns, with no line break at the end."""
    words = [[_WRITTEN.get(value, str(value)) for value in row] for row in board.cells]
    width = max(len(word) for row in words for word in row)
    return "\n".join(" ".join(word.rjust(width) for word in row) for row in words)


def parse_board(text: str | bytes) -> NamedBoard:
    """Read board text in any of its forms. A kind that is written as a number keeps that number."""
    rows, titles = read_table(_decoded(text) if isinstance(text, bytes) else text)
    words = list(dict.fromkeys(word for row in rows for word in row if word not in SIGNS))
    numbered = {word: int(word) for word in words if is_number(word)}
    spare = count(max(numbered.values(), default=0) + 1)
    kinds = {word: numbered.get(word) or next(spare) for word in words}
    values = SIGNS | kinds
    board = Board.of([values[word] for word in row] for row in rows)
    return NamedBoard(board, {kind: word for word, kind in kinds.items()}, tuple(titles))


def _decoded(data: bytes) -> str:
    check_length(len(data))
    if (text := decode_text(data)) is None:
        raise BadInput(Text("This is neither a picture nor readable text. Save the board as UTF-8 text."))
    return text
