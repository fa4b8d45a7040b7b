import re

import pytest

from bot.cli.main import run
from bot.cli.output import show, warn
from bot.cli.usage import expanded


@pytest.mark.parametrize(
    "line",
    ["plya", "zzz", "play --levles 3", "play --zzzzzz", "play --levels x", "play --pace x", "play --levels",
     "play --json=3", "replay", "read a b", "skins --rename a", "read /none/a.png", "--"],
)  # fmt: skip
def test_a_mistake_is_told_in_chinese_throughout(line, monkeypatch, capsys):
    monkeypatch.setenv("LLK_LANG", "zh")
    assert run(line.split()) == 2
    said = capsys.readouterr().err.replace("llk --help", "")
    assert re.search("[\u4e00-\u9fff]", said) and not re.search("[a-z]+ [a-z]+", said), said


@pytest.mark.parametrize("line", ["-h", "replay -h", "play --help"])
def test_the_headings_of_the_help_are_translated(line, monkeypatch, capsys):
    monkeypatch.setenv("LLK_LANG", "zh")
    assert run(line.split()) == 0
    said = capsys.readouterr().out
    assert "用法" in said and not re.search(
        r"(Usage|Options|Commands|Arguments):|\[default|\[required|Show this", said
    )


def test_wildcards_and_the_home_folder_are_expanded_but_not_in_a_title(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    for name in ("[1] b.png", "[1] a.png"):
        (tmp_path / name).touch()
    assert expanded(["--json", "[1]*.png", "*.gif", "--window", "*", "~", "~x"]) == [
        "--json", "[1] a.png", "[1] b.png", "*.gif", "--window", "*", str(tmp_path), "~x",
    ]  # fmt: skip


def test_escapes_in_a_name_are_shown_and_not_obeyed(capsys):
    show("连\x1b[2J\r\x9b\u202e\n看")
    warn("\x1b]0;title\x07")
    assert capsys.readouterr() == ("连\\x1b[2J\\r\\x9b\\u202e\n看\n", "\\x1b]0;title\\x07\n")
