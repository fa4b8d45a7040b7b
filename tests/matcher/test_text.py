import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import BadInput
from bot.matcher.board import MAX_SIDE, Board
from bot.matcher.table_parser import MAX_TEXT_BYTES
from bot.matcher.text import format_board, parse_board
from tests.matcher.oracle import boards

CLEAN = "1 2 . #\n2 ? 1 12\n12 . 3 3\n"
BOARD = Board.of([[1, 2, 0, -1], [2, -2, 1, 12], [12, 0, 3, 3]])
CHINESE = "猫 狗 . #\n狗 ? 猫 红中\n红中 . 鱼 鱼\n"
SEPARATORS = [
    " ",
    "   ",
    ",",
    ", ",
    " ; ",
    ";",
    "\t",
    ",\t",
    "，",
    "；",
    "\u3000",
    "，\u3000",
    "\xa0",
    "、",
]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030"]
TITLES = ["Level 1", "第 3 关", "# my board", "My own little board", "Board,,,", "3x4", "Level 2\n2025-01-31"]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(".", "0").replace("#", "-1").replace("?", "-2"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",\n").replace(" ", ","),
        ",,,\n" + CLEAN.replace(" ", ",").replace("\n", "\n,,,\n"),
        CLEAN.replace(" ", ",").replace(".", ""),
        "１ ２ 。 ＃\n２ ？ １ １２\n１２ ． ３ ３",
        '"1","2",".","#"\n"2","?","1","12"\n"12",".","3","3"',
        "01 2.0 00 -1.0\n2 ? 1.000e+00 1.2E+01\n12 . 3 3",
        f"```text\n{CLEAN}```\n",
        json.dumps(BOARD.to_lists()),
        "Level 1\n" + json.dumps(BOARD.to_lists(), indent=2),
        json.dumps({"board": BOARD.to_lists(), "sure": True}),
        '[[1，2，null，"#"]，[2, "?", "1", 12], [12, ".", 3, 3]]',
    ],
)
def test_other_spellings_give_the_same_board(text):
    assert parse_board(text) == parse_board(CLEAN)
    assert parse_board(text).board == BOARD


@settings(max_examples=200)
@given(
    boards(kinds=12),
    st.sampled_from(SEPARATORS),
    st.sampled_from(["\n", "\r\n", " \n\n"]),
    st.sampled_from(ENCODINGS),
    st.sampled_from(["", "Level one\n", "连连看\n\n"]),
)
def test_any_board_survives_any_mix_of_spellings(board, separator, ending, encoding, title):
    text = title + "".join(separator.join(line.split()) + ending for line in format_board(board).splitlines())
    assert parse_board(text.encode(encoding)).board == board


@pytest.mark.parametrize("encoding", [*ENCODINGS, "gbk"])
def test_words_are_kept_as_names(encoding):
    assert list(parse_board(CHINESE.encode(encoding)).names.values()) == ["猫", "狗", "红中", "鱼"]


def test_western_windows_text_is_not_taken_for_chinese():
    assert list(parse_board("Pokémon . Pokémon\n".encode("cp1252")).names.values()) == ["Pokémon"]


def test_words_that_differ_are_different_kinds():
    assert len(parse_board("a A 1 ① 2 b").board.kinds()) == 6


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("text", [CLEAN, CHINESE])
def test_a_title_is_passed_over_and_reported(title, text):
    named = parse_board(f"{title}\n{text}")
    assert named == parse_board(text)
    assert named.titles == tuple(title.split("\n"))


@pytest.mark.parametrize(
    "text", ["apple apple\nfig fig", "A B\nC C", "x 1 2\n1 2 3", "A,,\nB,B,A", "# #\n1 1"]
)
def test_a_first_row_is_not_taken_for_a_title(text):
    assert parse_board(text).board.rows == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"", "no board"),
        (b" \n,,\n", "no board"),
        (b"[[]]", "no board"),
        (b"1 2\n1 2 3\n3 2 1", "Line 1 has 2 cells, but line 2 has 3"),
        (b"A B\nA B C\nC B A", "Line 1 has 2 cells"),
        (b"Level 1\n\n1 2 3\n1 2\n3 2 1", "Line 4 has 2 cells, but line 3 has 3"),
        (b"ABBA\nCDDC", "Line 1 is one long word"),
        (b"1 1\n2 \x1b[0m", "Line 2 holds a control"),
        (b"[[1, 2],\n [2, 1]", "Line 2 is not valid JSON"),
        (b"[[1, 2], [2]]", "Row 2 has 1 cells"),
        (b"[[1, true]]", "Row 1 has a cell"),
        (b"1,2,3,4\n4,3,2\0,1", "Line 2 holds a control"),
        (b"[1, 1]", "list of rows"),
        ("1 1".encode("utf-16")[:-1], "Save the board as plain text"),
        (b"1 1 \x81 \xff", "readable text"),
        pytest.param(b"[" * 100_000, "list of rows|JSON", id="deep"),
        pytest.param(b"1 " * (MAX_SIDE + 1), "over the limit", id="wide"),
        pytest.param((b"1 " * 101 + b"\n") * 100, "over the limit", id="large"),
        pytest.param(b" " * (MAX_TEXT_BYTES + 1), "limited to", id="long"),
    ],
)
def test_bad_text_is_refused_with_the_cause(text, message):
    with pytest.raises(BadInput, match=message):
        parse_board(text)


@settings(max_examples=300)
@given(st.binary(max_size=40) | st.text('12 ,;\t\n\r.#?-e+[]{}"猫，²', max_size=40))
def test_anything_is_a_board_or_a_clear_error(text):
    with suppress(BadInput):
        named = parse_board(text)
        assert set(named.names) == set(named.board.kinds())
