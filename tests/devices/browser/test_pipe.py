"""The pipe, with Python in the browser's place. This part also runs under Wine."""

import sys

from bot.devices.browser import program
from bot.devices.browser.pipe import Pipe

ECHO = """
import json, os, sys
ends = 3, 4
if sys.platform == "win32":
    import msvcrt
    handles = sys.argv[-1].split("=")[1].split(",")
    ends = [msvcrt.open_osfhandle(int(handle), os.O_BINARY) for handle in handles]
while asked := os.read(ends[0], 9999):
    answer = {"id": json.loads(asked[:-1])["id"], "result": {"data": "x" * 300_000}}
    with open(ends[1], "wb", closefd=False) as answers:
        answers.write(b'{"method": "Page.hello"}\\0' + json.dumps(answer).encode() + b"\\0")
"""


def test_a_long_answer_and_an_event_arrive_whole_and_the_program_leaves_with_the_pipe(tmp_path, monkeypatch):
    monkeypatch.setattr(program, "FLAGS", ("-c", ECHO))
    events = []
    with program.running(sys.executable, tmp_path / "profile") as running:
        pipe = Pipe(running.commands, running.answers, events.append)
        assert len(pipe.send("Page.enable").result(30)["result"]["data"]) == 300_000
        running.commands.close()
        assert pipe.closed.wait(30)
    assert events == [{"method": "Page.hello"}]
