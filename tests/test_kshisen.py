"""A real game on a real screen: KDE's KShisen says who won."""

import json
import shutil

from tests.screen import need, wait_until

KSHISEN = shutil.which("kshisen") or "/usr/games/kshisen"
# Without gravity KShisen can deal a board that is sure to be winnable, so the test does not hang on luck.
SETTINGS = "[Game]\nSounds=false\nSize=0\nSpeed=4\nGravity=false\nSolvable=true\n"


def test_llk_play_wins_with_no_flags(screen):
    need(KSHISEN)
    (screen.home / ".config").mkdir(exist_ok=True)
    (screen.home / ".config" / "kshisenrc").write_text(SETTINGS, encoding="utf-8")
    screen.start(KSHISEN)
    wait_until(lambda: any("Shisen-Sho" in title for title in screen.titles()))
    screen.run("wmctrl", "-r", "Shisen-Sho", "-e", "0,60,40,1100,760")

    done = screen.llk("play", "--json")

    result = json.loads(done.stdout)
    assert (done.returncode, result["outcome"], result["pairs"]) == (0, "cleared", 42), done.stderr
    wait_until(lambda: any("High Scores" in t or "End of Game" in t for t in screen.titles()))
