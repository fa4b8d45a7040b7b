"""From a table as people type it and programs save it, to rows of plain words."""

from __future__ import annotations

import json
import re
import unicodedata
from collections import Counter
from typing import NamedTuple, TypeAlias

from bot.errors import BadInput
from bot.language import Text
from bot.matcher.board import EMPTY, UNKNOWN, WALL, check_size

Rows: TypeAlias = list[list[str]]

MAX_TEXT_BYTES = 2**20  # a hundred for each cell of the largest board
MAX_TITLES = 3  # more lines of prose than this are a document, and not a board with a heading
SIGNS = {".": EMPTY, "0": EMPTY, "#": WALL, "-1": WALL, "?": UNKNOWN, "-2": UNKNOWN}

# What a Chinese keyboard or a word processor gives for plain characters. NFKC would go too far: it makes
# one kind of ① and 1.
_PLAIN = str.maketrans(
    {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
    | dict(zip("。、−–“”‘’", ".,--\"\"''", strict=True))
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\ufe0f\x1a", "")
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
_JSON_START = re.compile(r'^[ \t]*(\[\s*[-\[\]"\d]|\{\s*["}])', re.MULTILINE)
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}(\.0+|(\.[0-9]{1,20})?[eE]\+0?[0-8])?")  # 7, 07, 7.0, 7.00E+00
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)


class _Line(NamedTuple):
    number: int
    text: str
    cells: list[str]  # "" where two separators have nothing between them

    @property
    def words(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def read_table(text: str) -> tuple[Rows, list[str]]:
    """Rows of equal length, and the titles that stood above them."""
    check_length(len(text))
    text = _CODE_FENCE.sub("", "\n".join(text.translate(_PLAIN).splitlines()))
    if control := _CONTROL.search(text):
        raise BadInput(
            Text(
                "Line {line} holds a control character. Save the board as plain text.",
                line=text.count("\n", 0, control.start()) + 1,
            )
        )
    if start := _JSON_START.search(text):
        above = [line for line in text[: start.start()].splitlines() if line.strip()]
        if not above or (len(above) <= MAX_TITLES and "[" in start[1][1:]):
            return _json_rows(text, start.start()), above
    lines = [_Line(n, line, split_words(line)) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    written = [line for line in lines if line.words]
    if not written:
        raise _no_board()
    titles = _titles(written)
    first, last = written[len(titles)].number, written[-1].number
    rows = _rows([line for line in lines if first <= line.number <= last])
    return rows, [line.text.strip() for line in titles]


def split_words(line: str) -> list[str]:
    """The cells of a line, each in its plain form."""
    line = line.translate(_PLAIN)
    separator = "[,;|]" if re.search("[,;|]", line) else "\t"
    return [_plain(word) for part in re.split(separator, line) for word in part.split() or [""]]


def is_number(word: str) -> bool:
    return re.fullmatch("[0-9]{1,9}", word) is not None


def _plain(word: str) -> str:
    if len(word) > 1 and word[0] == word[-1] and word[0] in "\"'":
        word = word[1:-1]
    if _NUMBER.fullmatch(word) and float(word).is_integer():
        return str(int(float(word)))
    return unicodedata.normalize("NFC", word)


def _titles(lines: list[_Line]) -> list[_Line]:
    """The first lines, if they read as prose. A row with a cell missing must not pass for a title."""
    counts = Counter(word for line in lines for word in line.words)
    for size in range(min(MAX_TITLES, len(lines) - 1), 0, -1):
        body = {word for line in lines[size:] for word in line.words}
        names = {word for word in body if word not in SIGNS and not is_number(word)}
        if all(_is_title(line, lines[size], names, counts) for line in lines[:size]):
            return lines[:size]
    return []


def _is_title(line: _Line, first_row: _Line, names: set[str], counts: Counter[str]) -> bool:
    words = [word for word in line.words if word not in SIGNS and not is_number(word)]
    lone = [word for word in words if counts[word] == 1]  # a tile would have a twin
    if len(line.words) == len(first_row.words) or len(line.cells) == len(first_row.cells):
        longest_name = max(map(len, names), default=0)
        spreadsheet_title = len(line.words) == 1 < len(first_row.words)
        unlike_a_row = spreadsheet_title or any(len(word) > longest_name for word in lone)
        return unlike_a_row and len(lone) == len(words) and 2 * len(lone) >= len(line.words)
    return bool(lone) and 2 * sum(word in names for word in words) <= len(words)


def _rows(lines: list[_Line]) -> Rows:
    """A spreadsheet leaves empty cells blank, and gives every line as many. Other blanks are spacing."""
    written = [line for line in lines if line.words]
    check_size(len(written), max(len(line.words) for line in written))
    if len({len(line.cells) for line in written}) == 1:
        used = [at for at in range(len(written[0].cells)) if any(line.cells[at] for line in written)]
        width = used[-1] + 1 - used[0]
        if any(len(line.words) < width for line in written):
            check_size(len(lines), width)
            return [
                [cell or "." for cell in line.cells[used[0] :][:width]] if line.words else ["."] * width
                for line in lines
            ]
    _check_widths({line.number: len(line.words) for line in written})
    rows = [line.words for line in written]
    if len(rows[0]) == 1 and len({row[0] for row in rows}) == len(rows) and len(rows[0][0]) > 2:
        raise BadInput(
            Text("Line {line} is one long word. Put spaces between the cells.", line=written[0].number)
        )
    return rows


def _check_widths(widths: dict[int, int]) -> None:
    usual = Counter(widths.values()).most_common(1)[0][0]
    for line, width in widths.items():
        if width != usual:
            raise BadInput(
                Text(
                    "Line {line} has {width} cells, but line {other} has {usual}. "
                    "Make the rows equal, with . for an empty cell.",
                    line=line,
                    width=width,
                    other=next(other for other in widths if widths[other] == usual),
                    usual=usual,
                )
            )


def _json_rows(text: str, start: int) -> Rows:
    """A list of lists, or an object that has one as its "board", as `llk read --json` prints."""
    try:
        table = json.loads("\n" * text.count("\n", 0, start) + text[start:], parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        raise BadInput(
            Text(
                "Line {line} is not valid JSON at column {column}. Check its commas and brackets.",
                line=error.lineno,
                column=error.colno,
            )
        ) from error
    except RecursionError:
        table = None
    rows = table.get("board") if isinstance(table, dict) else table
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise BadInput(Text("As JSON, a board is a list of rows, such as [[1, 2], [2, 1]]."))
    if not any(rows):
        raise _no_board()
    check_size(len(rows), max(map(len, rows)))
    for number, row in enumerate(rows, 1):
        if not all(cell is None or isinstance(cell, str) for cell in row):
            raise BadInput(Text("Row {row} has a cell that is neither a number nor a word.", row=number))
        if len(row) != len(rows[0]):
            raise BadInput(
                Text(
                    "Row {row} has {width} cells, but row 1 has {usual}. Make the rows equal.",
                    row=number,
                    width=len(row),
                    usual=len(rows[0]),
                )
            )
    return [[_plain((cell or "").translate(_PLAIN).strip()) or "." for cell in row] for row in rows]


def check_length(length: int) -> None:
    if length > MAX_TEXT_BYTES:
        raise BadInput(
            Text("Board text is limited to {size} KB. Is it the right file?", size=MAX_TEXT_BYTES // 1024)
        )


def _no_board() -> BadInput:
    return BadInput(Text("The text holds no board. Write a row a line, with spaces between the cells."))
