import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import BadInput
from bot.matcher.shift import SHIFTS
from bot.skins.profile import parse_profile
from bot.skins.profile_writer import profile_text
from bot.skins.skin import MOMENTS, LevelRules, Skin, is_name

RULES = st.builds(LevelRules, st.none() | st.sampled_from(list(SHIFTS)), st.none() | st.booleans())
SKINS = st.builds(
    Skin,
    name=st.just("game"),
    window=st.none() | st.text(max_size=20).filter(str.strip),
    rows=st.none() | st.integers(1, 100),
    cols=st.none() | st.integers(1, 100),
    pitch=st.sampled_from([None, (31.0, 35.25)]),
    rules=RULES,
    levels=st.dictionaries(st.integers(1, 30), RULES, max_size=3),
    walls=st.frozensets(st.integers(1, 9)),
    groups=st.sampled_from([(), (frozenset({10, 11}), frozenset({20, 21, 22}))]),
    pause=st.none() | st.floats(0, 60),
    hold=st.none() | st.floats(0, 60),
    buttons=st.dictionaries(
        st.sampled_from(["next", "确定", "a.b", "play again"]),
        st.lists(st.sampled_from(MOMENTS), max_size=2).map(tuple),
    ),
)
PIECES = st.sampled_from(
    [
        *profile_text(Skin("")).split(),
        *"\n\n\n[]{},.",
        "1",
        "-1",
        "nan",
        "true",
        '"down"',
        "1979-05-27",
        "9" * 30,
    ]
)


def parse(text):
    return parse_profile(f"format = 1\n{text}", "game")


def test_a_profile_needs_only_its_format():
    assert parse("") == Skin("game")


def test_words_may_be_typed_in_any_case_or_width():
    skin = parse('rules = { shift = "Down", border = "ａｕｔｏ" }\nbuttons.ok = "DIALOG"')
    assert (skin.rules, skin.buttons) == (LevelRules("down"), {"ok": ("dialog",)})


def test_a_level_takes_the_general_rule_where_it_has_none():
    skin = parse('[rules]\nshift = "down"\nborder = true\n[levels]\n2 = { border = false }\n3.shift = "up"')
    assert [skin.rules_for(level) for level in (1, 2, 3)] == [
        LevelRules("down", True),
        LevelRules("down", False),
        LevelRules("up", True),
    ]


@pytest.mark.parametrize(
    ("text", "key", "allowed"),
    [
        ('[rules]\nshift = "dwon"', "rules.shift", '"gather-xy"'),
        ("[rules]\nshift = []", "rules.shift", '"down"'),
        ('[rules]\nborder = "no"', "rules.border", "true, false"),
        ("[rules]\nwalls = 7", "rules.walls", "[7, 12]"),
        ("[rules]\ngroups = [1, 2]", "rules.groups", "[[1, 2]"),
        ("[rules]\ngroups = [[1, 2], [2, 3]]", "rules.groups", "once"),
        ("[rules]\nwalls = [1]\ngroups = [[1, 2]]", "rules.groups", "no wall"),
        ("[grid]\nrows = 0", "grid.rows", "1 to 100"),
        ("[grid]\nrows = true", "grid.rows", "1 to 100"),
        ("[grid]\ncols = 8", "grid.cols", "rows, columns, pitch"),
        ("[grid]\npitch = [40, nan]", "grid.pitch", "8 to 1000"),
        ("grid = 3", "grid", "a table"),
        ("[pace]\npause = -1", "pace.pause", "0 to 60"),
        ("[levels]\n0 = {}", "levels.0", "from 1"),
        ('[levels]\n2 = { shift = "x" }', "levels.2.shift", '"left"'),
        ('[buttons]\nnext = "later"', "buttons.next", '"level-end"'),
        ('[buttons]\n"../../secret" = "start"', "buttons.../../secret", "without a path"),
        ("window = 3", "window", "in quotes"),
        ("window = “连连看”", "Line 2", "straight quotes"),
        ("\n\nwindow = " + "[" * 5000, "Line 4", "key = value"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_mistake_is_reported_with_its_key_and_what_is_allowed(text, key, allowed):
    with pytest.raises(BadInput) as caught:
        parse(text)
    assert key in caught.value.message
    assert allowed in caught.value.message


@pytest.mark.parametrize(
    ("text", "advice"),
    [("format = 3\nnovelty = 1", "Upgrade"), ("", "format = 1"), ("format = 0", "Allowed: 1")],
)
def test_the_format_is_checked_first(text, advice):
    with pytest.raises(BadInput, match=advice):
        parse_profile(text, "game")


@pytest.mark.parametrize(
    "name", ["", ".", "..", "../x", "a/b", "a\\b", "C:x", ".x", "x.", "x ", "NUL", "con.txt", "x\n", "x" * 51]
)
def test_unsafe_names_are_refused(name):
    assert not is_name(name)


@pytest.mark.parametrize("name", ["x", "宠物连连看3.1", "QQ（角色版）", "my game_2"])
def test_names_may_be_in_any_language(name):
    assert is_name(name)


@settings(max_examples=25)
@given(SKINS, SKINS)
def test_what_is_written_is_read_back_whatever_was_there(first, second):
    text = profile_text(first)
    assert parse_profile(text, "game") == first
    assert parse_profile(profile_text(second, text), "game") == second


@pytest.mark.parametrize(
    "layout",
    [
        '# mine\n[rules]\nshift = "up"  # mine too\n[levels.2]\nshift = "left"\n[grid]\n[levels.3]',
        '# mine\nrules.shift = "up"  # mine too\nlevels.2.shift = "left"\ngrid.rows = 3',
        '# mine\n# mine too\nlevels.3.shift = "up"\n[levels.2]\n[grid]\n[levels.4]',
        '# mine\nrules = { shift = "up" }  # mine too\nlevels = { 2 = { shift = "left" } }',
    ],
)
def test_writing_keeps_the_owners_comments(layout):
    levels = {2: LevelRules("right"), 5: LevelRules(border=True)}
    skin = Skin("game", "Title", 8, 9, rules=LevelRules("up"), levels=levels, walls=frozenset({4}))
    text = profile_text(skin, f"format = 1\n{layout}")
    assert parse_profile(text, "game") == skin
    assert "# mine\n" in text
    assert "# mine too" in text


@given(st.lists(PIECES, max_size=12).map(" ".join) | st.text())
def test_any_text_gives_a_skin_or_a_clear_error(text):
    with contextlib.suppress(BadInput):
        assert parse(text).name == "game"
