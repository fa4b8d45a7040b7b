"""KDE's KShisen on a virtual screen."""

import shutil

from tests.screen import wait_until

KSHISEN = shutil.which("kshisen") or "/usr/games/kshisen"
PROGRAMS = (KSHISEN, "dbus-launch")  # it quits at once if it cannot start a session bus


def open_kshisen(screen, **settings):
    lines = [f"{key}={value}" for key, value in {"Sounds": False, **settings}.items()]
    (screen.home / ".config").mkdir(exist_ok=True)
    (screen.home / ".config" / "kshisenrc").write_text("\n".join(["[Game]", *lines, ""]), encoding="utf-8")
    screen.start(KSHISEN)
    wait_until(lambda: any("Shisen-Sho" in title for title in screen.titles()))
    screen.run("wmctrl", "-r", "Shisen-Sho", "-e", "0,60,40,1100,760")


def kshisen_won(screen):
    """It opens one of two dialogs on a win."""
    return any("High Scores" in title or "End of Game" in title for title in screen.titles())
