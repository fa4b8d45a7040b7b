"""`llk play --background` on practice games that lie under a window in which somebody types."""

import json
import subprocess
import sys

from tests.screen import wait_until

LLK = sys.executable, "-m", "bot"
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
COVER = """
import tkinter as tk
root = tk.Tk(); root.title("Letter"); root.geometry("1600x980+0+0")
text = tk.Text(root); text.pack(fill="both", expand=True); text.focus_force()
root.bind("<Return>", lambda _: print(text.get("1.0", "1.end"), flush=True))
root.mainloop()
"""


def deal(screen, *flags):
    before = len(screen.titles())
    game = screen.start(*LLK, "practice", "--rows", "4", "--cols", "6", "--kinds", "6", *flags, **PIPES)
    wait_until(lambda: len(screen.titles()) > before)
    return game


def test_two_covered_games_are_won_at_once_while_the_person_keeps_mouse_and_keys(screen):
    games = []
    for seed in "12":
        games.append(deal(screen, "--seed", seed))
        screen.run("wmctrl", "-r", "llk-bot practice", "-N", f"Game {'AB'[len(games) - 1]}")
    cover = screen.start(sys.executable, "-c", COVER, stdout=subprocess.PIPE)
    wait_until(lambda: screen.run("xdotool", "getactivewindow", "getwindowname").stdout == "Letter\n")
    pointer = screen.run("xdotool", "getmouselocation").stdout
    play = *LLK, "play", "--background", "--json", "--pace", "0.5", "--window"
    players = [screen.start(*play, f"Game {name}", **PIPES) for name in "AB"]
    assert any("Level 1" in line for line in iter(players[0].stderr.readline, ""))
    screen.run("xdotool", "key", "Escape", "type", "--delay", "60", "Dear aunt, all is well")
    for player in players:
        assert json.loads(player.stdout.read())["outcome"] == "cleared", player.stderr.read()
    screen.run("xdotool", "key", "Return")
    assert cover.stdout.readline() == "Dear aunt, all is well\n"
    assert screen.run("xdotool", "getmouselocation").stdout == pointer
    for name, game in zip("AB", games, strict=True):
        screen.run("wmctrl", "-c", f"Game {name}")
        assert "Levels won: 1" in game.stdout.read()
    runs = json.loads(screen.llk("history", "--json").stdout)["runs"]
    assert {(run["game"], run["levels"][0]["pairs"]) for run in runs} == {("Game A", 12), ("Game B", 12)}


def test_a_second_run_on_one_game_is_refused(screen):
    deal(screen, "--seed", "1")
    first = screen.start(*LLK, "play", "--background", "--pace", "20", **PIPES)
    assert any("Level 1" in line for line in iter(first.stderr.readline, ""))
    second = screen.llk("play", "--background", "--window", "practice", "--json")
    assert (second.returncode, json.loads(second.stdout)["code"]) == (2, "taken")


def test_a_program_that_ignores_sent_clicks_is_named_and_the_mouse_is_left_alone(screen):
    show = "import tkinter as tk; root = tk.Tk(); root.title('Still'); picture = tk.PhotoImage(file=%r);"
    show += "tk.Label(root, image=picture).pack(); root.mainloop()"
    screen.start(sys.executable, "-c", show % "fixtures/screens/candy-full.png")
    wait_until(screen.titles)
    pointer = screen.run("xdotool", "getmouselocation").stdout
    first, second = (screen.llk("play", "--background", "--window", "Still", "--json") for _ in range(2))
    assert (first.returncode, json.loads(first.stdout)["code"]) == (4, "no-background")
    assert "the last time" in second.stderr and "the last time" not in first.stderr
    assert screen.run("xdotool", "getmouselocation").stdout == pointer


def test_the_doctor_finds_that_a_sent_click_lands(screen):
    checks = json.loads(screen.llk("doctor", "--background", "--json").stdout)["checks"]
    assert {check["name"]: check["status"] for check in checks}["click"] == "ok"
