"""The Chinese catalogue keeps up with the source, and only what a person reads is translated."""

import ast
import io
import json
import os
import re
import subprocess
import sys
from collections import Counter
from functools import cache
from pathlib import Path
from string import Formatter

import pytest

from bot.cli.main import run
from bot.language import Text, say
from bot.language.choice import wants_chinese

ROOT = Path(__file__).resolve().parents[1]
CATALOGUE = json.loads((ROOT / "bot/language/zh.json").read_text(encoding="utf-8"))
CHINESE = re.compile(r"[\u4e00-\u9fff]")
REMAKE_TEXTS = ["bot/language/problem.py", "bot/replay/format/values.py"]  # from what were literals


@cache
def first_arguments():
    """Of every Text, each with its file. The source is parsed, as some modules load only on their system."""
    return [
        (path.relative_to(ROOT).as_posix(), node.args[0])
        for path in sorted((ROOT / "bot").rglob("*.py"))
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "Text"
    ]


def templates():
    return {argument.value for _, argument in first_arguments() if isinstance(argument, ast.Constant)}


def fields(template):
    return Counter(tuple(field) for _, *field in Formatter().parse(template) if field[0] is not None)


def flags(template):
    return set(re.findall(r"--[a-z][a-z-]*|LLK_[A-Z]+", template))


@pytest.fixture
def chinese(monkeypatch):
    monkeypatch.setenv("LLK_LANG", "zh")


def test_every_text_begins_with_a_literal():
    computed = [path for path, argument in first_arguments() if not isinstance(argument, ast.Constant)]
    assert computed == REMAKE_TEXTS


def test_every_template_is_translated():
    assert sorted(templates() - CATALOGUE.keys()) == []


def test_no_translation_is_unused():
    assert sorted(CATALOGUE.keys() - templates()) == []


@pytest.mark.parametrize("parts", [fields, flags])
def test_translations_keep_their_fields_and_flags(parts):
    assert [english for english, chinese in CATALOGUE.items() if parts(english) != parts(chinese)] == []


def test_the_catalogue_is_sorted():
    assert list(CATALOGUE) == sorted(CATALOGUE)


def test_a_gbk_console_can_show_every_translation():
    assert [text for text in CATALOGUE.values() if text.encode("gbk", "replace").decode("gbk") != text] == []


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({"LLK_LANG": "zh", "LC_ALL": "en_US.UTF-8"}, True),
        ({"LLK_LANG": "ZH-cn"}, True),
        ({"LLK_LANG": "en", "LC_ALL": "zh_CN.UTF-8"}, False),
        ({"LLK_LANG": "", "LANG": "zh_CN.UTF-8"}, True),
        ({"LANG": "fr_FR.UTF-8"}, False),
        ({"LC_ALL": "zh_CN.GBK", "LANG": "en_US.UTF-8"}, True),
        ({"LC_ALL": "en_US.UTF-8", "LC_MESSAGES": "zh_CN.UTF-8"}, False),
        ({"LC_MESSAGES": "zh_CN.UTF-8", "LANG": "en_US.UTF-8"}, True),
        ({"LANGUAGE": "zh_CN:en", "LANG": "en_US.UTF-8"}, True),
        ({"LANGUAGE": "en:zh_CN", "LANG": "zh_CN.UTF-8"}, False),
        ({"LANGUAGE": "zh_CN", "LC_ALL": "C"}, False),
    ],
)
def test_the_environment_chooses_the_language(monkeypatch, environment, expected):
    for name in ("LLK_LANG", "LC_ALL", "LC_MESSAGES", "LANG", "LANGUAGE"):
        monkeypatch.delenv(name, raising=False)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert wants_chinese() is expected


@pytest.mark.parametrize(("encoding", "expected"), [("gbk", "已停止。"), ("cp1252", "Stopped.")])
def test_a_stream_that_cannot_carry_chinese_gets_english(chinese, monkeypatch, encoding, expected):
    monkeypatch.setattr(sys, "stderr", io.TextIOWrapper(io.BytesIO(), encoding=encoding))
    assert say(Text("Stopped.")) == expected


def test_a_text_within_a_text_is_translated(chinese):
    text = Text("Impossible. {reason}", reason=Text("Level {level}.", level=2))
    assert say(text) == "不符合规则。第 2 关。"
    assert text == "Impossible. Level 2."


@pytest.mark.parametrize("words", ["{path} {0} {", "Stopped."])
def test_the_users_own_words_are_left_alone(chinese, words):
    assert say(words) == words
    assert say(Text("Saved {path}.", path=words)) == f"已保存 {words}。"


def test_a_template_that_the_catalogue_lacks_stays_english(chinese):
    assert say(Text("From an older {what}.", what="recording")) == "From an older recording."


def test_an_error_is_in_chinese(chinese, tmp_path, capsys):
    assert run(["solve", str(tmp_path)]) == 2
    assert capsys.readouterr().err == f"{tmp_path} 是文件夹。请指定一个文件。\n"


def test_the_help_is_in_chinese(chinese):
    """In a process of its own, since the help is worded when the command is imported."""
    shown = subprocess.run(
        [sys.executable, "-m", "bot", "--help"],
        cwd=ROOT,
        env=os.environ | {"PYTHONIOENCODING": "gbk"},
        capture_output=True,
        encoding="gbk",
        check=True,
    ).stdout
    commands = shown.partition(CATALOGUE["Commands:"])[2].strip().splitlines()
    assert CATALOGUE["Find the game on the screen and play it."] in commands[0]
    assert all(CHINESE.search(line) for line in commands)


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["solve", "odd.txt"], 1),
        (["solve", "missing.txt"], 2),
        (["solve", "--no-such-flag"], 2),
        (["skins"], 0),
        (["replay", str(ROOT / "fixtures/recordings/closed")], 0),
    ],
)
def test_json_is_the_same_in_both_languages(monkeypatch, tmp_path, capsys, arguments, status):
    monkeypatch.chdir(tmp_path)
    Path("odd.txt").write_text("1 1 1\n2 2 ?\n", encoding="utf-8")

    def printed(language):
        monkeypatch.setenv("LLK_LANG", language)
        assert run([*arguments, "--json"]) == status
        return re.sub(r'"seconds": [\d.e-]+', '"seconds": 0', capsys.readouterr().out)

    english = printed("en")
    assert json.loads(english)
    assert printed("zh") == english
