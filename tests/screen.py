"""A private virtual screen for the live tests."""

import os
import shutil
import subprocess
import sys
import time

import pytest


def need(*programs):
    """Skip the test where a program is missing. CI must have them all."""
    missing = [program for program in programs if not shutil.which(program)]
    if missing and os.environ.get("CI") == "true" and sys.platform == "linux":
        pytest.fail(f"CI must run this test, but lacks {', '.join(missing)}")
    if missing:
        pytest.skip(f"not installed: {', '.join(missing)}")


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


class Screen:
    """Xvfb with a window manager and an empty home folder. It ends all that was started on it."""

    def __init__(self, home, size="1600x1000", manager=True):
        self.home = home
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(("XDG_", "XAUTH", "WAYLAND"))}
        self.env |= {"HOME": str(home), "XDG_RUNTIME_DIR": str(home), "LANG": "C.UTF-8"}
        self._processes = []
        server = self.start(
            "Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{size}x24", stdout=subprocess.PIPE
        )
        self.env["DISPLAY"] = ":" + server.stdout.readline().strip()
        if manager:
            self.start("openbox", "--startup", "touch ready", cwd=home)
            wait_until((home / "ready").exists)

    def start(self, *command, **options):
        quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen(command, env=self.env, encoding="utf-8", **(quiet | options))
        self._processes.append(process)
        return process

    def run(self, *command, timeout=120):
        return subprocess.run(command, env=self.env, encoding="utf-8", capture_output=True, timeout=timeout)

    def llk(self, *arguments):
        return self.run(sys.executable, "-m", "bot", *map(str, arguments))

    def titles(self):
        return [" ".join(line.split()[3:]) for line in self.run("wmctrl", "-l").stdout.splitlines()]

    def close(self):
        for process in reversed(self._processes):
            process.terminate()
            try:
                process.wait(5)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()
            for pipe in (process.stdin, process.stdout, process.stderr):
                if pipe:
                    pipe.close()
