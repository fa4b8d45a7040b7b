"""Every failure has a code, a row in both guides, and advice that suits where it is shown."""

import ast
import pickle
import re
from pathlib import Path

import pytest

from bot.language import Text
from bot.language.problem import Problem, for_app
from bot.player import reasons

ROOT = Path(__file__).parents[1]
COMMAND = re.compile(r"(?<![\w-])--[a-z]|\bllk [a-z]+(?<!llk is)(?<!llk as)(?<!llk so)\b|Ctrl-C here")
GENERAL = {"bad-input", "unsupported", "failed"}  # of an error that has no code of its own


def calls(name, folder="bot"):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == name:
                yield node


def words(node):
    return " ".join(each.value for each in ast.walk(node) if isinstance(getattr(each, "value", None), str))


@pytest.mark.parametrize("guide", ["guide.md", "guide.zh.md"])
def test_the_guides_table_lists_exactly_the_codes(guide):
    listed = re.findall(
        r"^\| `([a-z-]+)` \|", (ROOT / "docs" / guide).read_text(encoding="utf-8"), re.MULTILINE
    )
    assert sorted(listed) == sorted({call.args[0].value for call in calls("Problem")} | GENERAL)


def test_what_the_app_shows_of_a_problem_names_no_flag_or_command():
    for call in calls("Problem"):
        shown = [call.args[1], *([each.value for each in call.keywords] or call.args[2:])]
        assert not COMMAND.search(" ".join(map(words, shown))), ast.unparse(call)


def test_the_player_words_terminal_advice_only_as_a_problems_advice():
    advice = {
        words(call.args[2]) for call in calls("Problem", "bot/player") if call.keywords and call.args[2:]
    }
    naming = {words(call) for call in calls("Text", "bot/player") if COMMAND.search(words(call))}
    assert naming - advice == {"--levels takes a whole number, 0 or more."}


def test_a_quoted_problem_gets_the_apps_advice_too():
    quoting = Text("This run may be missing from the history. {cause}", cause=reasons.NO_BOARD_IN_SIGHT)
    assert "--window" in quoting and "--window" not in for_app(quoting)
    assert "Pick a window" in for_app(quoting)


def test_a_problem_keeps_its_code_between_processes():
    copy = pickle.loads(pickle.dumps(reasons.REFUSING))
    assert isinstance(copy, Problem) and (copy, copy.code) == (reasons.REFUSING, "misread")
