"""`llk play --url` in a real Chromium with no screen, on a page that says when it is won."""

import json
import os
import shlex
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil
import pytest

from tests.browser import QUIET
from tests.screen import need, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the browser is wrapped in a shell script")
PAGE = Path(__file__).with_name("game.html").read_bytes()


@contextmanager
def serving():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.visits.append(self.path)
            self.send_response(200)
            self.end_headers()
            self.wfile.write(PAGE)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.visits, server.address = [], f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def site():
    with serving() as server:
        yield server


@pytest.fixture
def play(tmp_path, monkeypatch):
    need("chromium")
    flags = [flag for flag in QUIET if not flag.startswith(("--headless", "--window"))]
    flags += ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    browser = tmp_path / "my browser"
    browser.write_text(
        f'#!/bin/sh\nexec chromium {shlex.join(flags + ["--no-sandbox"] * (not os.geteuid()))} "$@"\n'
    )
    browser.chmod(0o755)
    monkeypatch.setenv("LLK_BROWSER", str(browser))
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    players = []

    def start(address, *flags):
        command = sys.executable, "-m", "bot", "play", "--url", address, "--json", "--timeout", "90", *flags
        players.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
        return players[-1]

    yield start
    for player in players:
        player.kill()
        player.communicate()


def ending(player):
    out, err = player.communicate(timeout=120)
    return json.loads(out), err


def browser_of(player):
    assert any("Level 1" in line for line in iter(player.stderr.readline, ""))
    return psutil.Process(player.pid).children(recursive=True)


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_a_page_is_won_past_a_pop_up_a_jump_and_an_alert(play, site):
    with serving() as other:
        result, said = ending(play(f"{site.address}?other={other.address}"))
    assert (result["outcome"], "/won" in site.visits, other.visits) == ("cleared", True, []), said
    assert all(words in said for words in ("another window", "another site", "Keep going"))


def test_a_board_that_does_not_fit_is_zoomed_out(play, site):
    result, said = ending(play(f"{site.address}?size=190"))
    assert (result["outcome"], result["pairs"], "/won" in site.visits) == ("cleared", 12, True), said


def test_a_second_run_is_refused_and_a_kill_leaves_no_browser(play, site):
    first = play(site.address, "--pace", "20")
    browser = browser_of(first)
    assert ending(play(site.address))[0]["code"] == "taken"
    first.send_signal(signal.SIGKILL)
    wait_until(lambda: all(map(is_gone, browser)))


def test_a_browser_that_dies_ends_the_run_with_that_cause(play, site):
    player = play(site.address, "--pace", "20")
    browser_of(player)[0].kill()
    result, _ = ending(player)
    assert (result["outcome"], result["code"]) == ("lost-game", "game-closed")
