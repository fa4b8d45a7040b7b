"""Opening recordings: the frozen one of version 1, and any that is cut off or damaged."""

import hashlib
import json
import os
import random
import shutil
from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import pytest

from bot.errors import BadInput
from bot.language import Text
from bot.matcher.board import Board
from bot.matcher.rules import Move
from bot.matcher.search import Plan
from bot.player.events import BoardChanged, Planned
from bot.replay import format
from bot.replay.canvas import Canvas
from bot.replay.format import values
from bot.replay.format.lines import parse_step, step_json
from bot.replay.format.reader import open_recording
from bot.replay.format.writer import Writer
from bot.replay.report.gif import animation
from bot.replay.report.page import report_page
from bot.replay.steps import Grab, Halt, Standing
from bot.vision.grid import Grid
from bot.vision.reading import Doubt, Reading
from tests.replay.editing import replayed

# Never remade: it stands for the recordings that users have kept.
FROZEN = Path(__file__).parent / "version-1"
FUZZ_ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "40"))
ODD_VALUES = (
    None, True, -1, 0, 1, 7, 10**6, 10**30, 0.5, -1e9, 1e9, float("nan"), float("inf"), "", "x", "\ud800",
    "{a.b}", [], [[]], [0, 0], [[1]], {}, {"text": "x"},
)  # fmt: skip


def frames_digest(recording):
    digest, canvas = hashlib.sha256(), Canvas()
    for step in recording.steps:
        if isinstance(step, Grab):
            canvas.paint(step)
            digest.update(step.box.cut(canvas.picture).tobytes())
    return digest.hexdigest()[:16]


def edit_header(folder, **fields):
    path = folder / "recording.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | fields))


def test_the_frozen_recording_opens_whole():
    recording = open_recording(FROZEN)
    assert len(recording.steps) == (FROZEN / "steps.jsonl").read_bytes().count(b"\n")
    assert Counter(type(step).__name__ for step in recording.steps) == {
        "Grab": 1047,
        "Wait": 966,
        "Dealt": 2,
        "MoveChosen": 18,
        "Click": 46,
        "Retried": 5,
        "Hover": 6,
        "PairGone": 15,
        "Noticed": 2,
        "Cleared": 1,
        "Halt": 1,
        "Finished": 1,
    }
    assert frames_digest(recording) == "752106dd1bd72578"
    assert (recording.title, recording.options.levels, recording.options.border) == (
        "连连看 practice",
        2,
        True,
    )
    assert len(recording.options.skin.art.kinds) == 6
    assert (recording.result.outcome, recording.result.levels, recording.result.pairs) == ("lost-game", 1, 15)
    assert isinstance(recording.result.reason, Text)
    assert len(list(replayed(FROZEN).pictures())) > recording.result.pairs


def test_the_steps_of_version_1_that_the_frozen_recording_lacks():
    lines = [
        '{"step":"resumed","level":3,"pairs":40,"reading":{"board":[[1,1]],"first_center":[5,5],'
        '"pitch":[10,10],"doubts":[{"reason":{"text":"Odd."},"cells":[[0,1]]}]}}',
        '{"step":"planned","status":"solved","moves":[{"a":[0,0],"b":[0,1],"path":[[0,0],[0,1]]}],'
        '"tiles_left":0}',
        '{"step":"changed","reading":{"board":[[1,1]],"first_center":[5,5],"pitch":[10,10],"doubts":[]}}',
        '{"step":"stopped","message":{"text":"Esc."}}',
    ]
    reading = Reading(Grid((5, 5), (10, 10), 1, 2), Board.of([[1, 1]]), (Doubt("Odd.", ((0, 1),)),))
    plan = Plan("solved", (Move((0, 0), (0, 1), ((0, 0), (0, 1))),), 0)
    steps = [
        Standing(3, 40, reading),
        Planned(plan),
        BoardChanged(replace(reading, doubts=())),
        Halt(False, "Esc."),
    ]
    assert [parse_step(json.loads(line), None) for line in lines] == steps
    assert [parse_step(json.loads(json.dumps(step_json(step, None))), None) for step in steps] == steps


def test_the_frozen_recording_is_written_again_as_it_was(tmp_path):
    recording = open_recording(FROZEN)
    with closing(Writer(tmp_path, recording.options, recording.title)) as writer:
        for step in recording.steps:
            writer.add(step)
    copy = open_recording(tmp_path)
    assert (copy.title, copy.options, frames_digest(copy)) == (
        recording.title,
        recording.options,
        frames_digest(recording),
    )
    for old, new in zip(recording.steps, copy.steps, strict=True):
        assert replace(old, patches=()) == replace(new, patches=()) if isinstance(old, Grab) else old == new


def test_a_format_from_the_future_is_refused(won):
    (won / "recording.json").write_text('{"format": "llk-bot recording", "version": 2}')
    with pytest.raises(BadInput, match=r"version 2.*Update"):
        open_recording(won)


def test_fields_and_steps_that_a_later_release_adds_are_passed_over(won):
    edit_header(won, weather="fine")
    steps = won / "steps.jsonl"
    steps.write_bytes(b'{"step":"sneeze"}\n' + steps.read_bytes().replace(b'{"step"', b'{"mood":1,"step"'))
    assert replayed(won).differences == ()


@pytest.mark.parametrize("name", ["steps.jsonl", "patches.bin"])
@pytest.mark.parametrize("share", [0.45, 0.6, 0.8, 0.999])
def test_a_recording_cut_short_replays_as_far_as_it_goes(won, name, share):
    os.truncate(won / name, int((won / name).stat().st_size * share))
    story = replayed(won)
    assert (story.result, story.differences) == (None, ()) and "cut short" in story.caveats[0]
    assert len(list(story.pictures())) == len(story.scenes) > story.moves


@pytest.mark.parametrize("name", ["recording.json", "steps.jsonl", "patches.bin"])
@pytest.mark.parametrize("fate", ["missing", "empty", "folder", "other"])
def test_a_file_that_is_no_use_is_named_or_its_folder_is(won, name, fate):
    size = (won / name).stat().st_size
    (won / name).unlink()
    if fate == "folder":
        (won / name).mkdir()
    elif fate != "missing":
        (won / name).write_bytes(b"" if fate == "empty" else b"Dear diary\n" * (size // 10))
    with pytest.raises(BadInput) as caught:
        replayed(won)
    assert str(won) in caught.value.message


@pytest.mark.parametrize(
    "line",
    [
        b'{"step":"grab","time":0,"box":[0,0,1,1],"area":[100000,100000]}',
        b'{"step":"grab","time":0,"box":[0,0,1,1],"area":[9,9],"patches":[[8,8,2,2,0,9]]}',
        b'{"step":"grab","time":NaN,"box":[0,0,1,1],"area":[9,9]}',
        b'{"step":"wait","seconds":1,"work":1000000000}',
        b'{"step":"gone","move":{"a":[0,0],"b":[0,1],"path":[]},"board":[[0]]}',
        b"[" * 100_000,
        b'"' + b"x" * 2**20 + b'"',
    ],
    ids=lambda line: line[:40].decode(),
)
def test_a_line_past_the_limits_is_named(won, line):
    lines = (won / "steps.jsonl").read_bytes().split(b"\n")
    (won / "steps.jsonl").write_bytes(b"\n".join([*lines[:30], line, *lines[30:]]))
    with pytest.raises(BadInput, match="Line 31"):
        open_recording(won)


def test_a_recording_that_is_too_long_is_refused_unread(won, monkeypatch):
    monkeypatch.setattr(format, "MAX_STEPS_BYTES", 1000)
    with pytest.raises(BadInput, match="over the limit"):
        open_recording(won)


def test_a_skin_cannot_be_named_outside_the_recording(won):
    edit_header(won, skin="../../other")
    with pytest.raises(BadInput, match="cannot be a name"):
        open_recording(won)


def test_a_message_comes_back_fit_to_be_translated():
    inner = Text("After {seconds:.1f} s at {a}.", seconds=2.25, a=[1, 2])
    back = values.message(json.loads(json.dumps(values.message_json(Text("Oh. {why}", why=inner)))))
    assert (back, back.template, back.values["why"].template) == (f"Oh. {inner}", "Oh. {why}", inner.template)


@pytest.mark.parametrize(
    "template", ["{a.__class__}", "{a:99999999999}", "{b}", "{", "{a[0]}", "{0}", "other"]
)
def test_a_template_that_does_not_give_its_text_is_dropped(template):
    back = values.message({"text": "plain", "template": template, "values": {"a": "x"}})
    assert (type(back), back) == (str, "plain")


def _mistype(value, dice):
    """The value with something changed, at any depth."""
    if isinstance(value, dict | list) and value and dice.random() < 0.85:
        key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if dice.random() < 0.1:
            del value[key]
        else:
            value[key] = _mistype(value[key], dice)
        return value
    if type(value) in (int, float) and dice.random() < 0.6:
        return value + dice.choice((-100, -2, -1, 1, 2, 100))
    return dice.choice(ODD_VALUES)


def _spoil(folder, dice):
    name = dice.choice(["recording.json", "patches.bin", *["steps.jsonl"] * 8])
    data = bytearray((folder / name).read_bytes())
    if name == "patches.bin" or dice.random() < 0.1:
        data[dice.randrange(len(data))] = dice.randrange(256)
    elif name == "recording.json":
        data = json.dumps(_mistype(json.loads(data), dice)).encode()
    else:
        lines = data.splitlines(keepends=True)
        kind = dice.choice(sorted({bytes(line[:14]) for line in lines}))
        at = dice.choice([at for at, line in enumerate(lines) if line.startswith(kind)])
        if (how := dice.random()) < 0.7:
            lines[at] = json.dumps(_mistype(json.loads(lines[at]), dice)).encode() + b"\n"
        elif how < 0.9:
            lines.insert(dice.choice((0, len(lines), dice.randrange(len(lines)))), lines.pop(at))
        else:
            del lines[dice.choice((0, at // 2)) : at]
        data = b"".join(lines)
    (folder / name).write_bytes(data)


@pytest.mark.parametrize("seed", range(FUZZ_ROUNDS))
def test_any_damage_gives_a_replay_or_a_clear_error(won, tmp_path, seed):
    """FUZZ_ROUNDS=5000 makes a fuzzer of this."""
    folder = won if seed % 4 else shutil.copytree(FROZEN, tmp_path / "frozen")
    _spoil(folder, random.Random(seed))
    with suppress(BadInput):
        story = replayed(folder)
        assert all(1 <= each.frame <= max(1, len(story.scenes)) for each in story.differences)
        assert report_page(story, "").encode().endswith(b"</html>\n")
        assert seed % 5 or animation(story).startswith(b"GIF")
