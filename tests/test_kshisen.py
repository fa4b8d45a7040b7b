"""A real game on a real screen: KDE's KShisen says who won."""

import json

from tests.kshisen import PROGRAMS, kshisen_won, open_kshisen
from tests.screen import need, wait_until


def test_llk_play_wins_with_no_flags(screen):
    need(*PROGRAMS)
    # Only without gravity can KShisen promise a winnable deal, so that the test does not hang on luck.
    open_kshisen(screen, Size=0, Speed=4, Gravity=False, Solvable=True)

    done = screen.llk("play", "--json")

    result = json.loads(done.stdout)
    assert (done.returncode, result["outcome"], result["pairs"]) == (0, "cleared", 42), done.stderr
    wait_until(lambda: kshisen_won(screen))
