from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from bot.errors import BadInput
from bot.practice.device import PracticeDevice
from bot.practice.painter import Painter
from bot.practice.screens.choice import Screens
from bot.practice.screens.kinds import KINDS, SINGLE_KINDS
from bot.practice.screens.layouts import DEFAULT_LAYOUTS, LAYOUTS
from bot.practice.screens.sample import sample
from bot.practice.screens.words import wording
from bot.practice.settings import Level, Settings

SECOND_WORDING = Path(__file__).parents[2] / "benchmarks" / "screens_wording.toml"


def start(seed=0, **screens):
    return PracticeDevice(
        Settings(rows=2, cols=4, kinds=2, seed=seed, levels=(Level(),) * 4, screens=Screens(**screens))
    )


def play(device):
    """Until a screen shows, or no move is left."""
    game = device.game
    while not game.dialog and (move := game.table.first_move()):
        for cell in (move.a, move.b):
            device.click(game.layout.point(cell))
    device.wait(0.5)


def brought(seed, **choices):
    drawn = sample(seed, **choices)
    drawn.bring()
    return drawn, drawn.device.game.page or drawn.device.game.bar


@pytest.mark.parametrize("kind", SINGLE_KINDS)
def test_only_a_free_screen_lets_a_careful_person_go_on(kind):
    drawn, page = brought(list(KINDS).index(kind), kind=kind)
    device, game = drawn.device, drawn.device.game
    if point := game.point_to_press():
        device.click(point)
    if drawn.free:
        assert (drawn.outcome, game.dialog, bool(game.table.first_move())) == ("went-on", None, True)
        return
    assert drawn.outcome == ("closed" if point else None)
    drawn, page = brought(list(KINDS).index(kind), kind=kind)
    drawn.device.click(next(each for each in page.controls if each.is_trap).box.center)
    assert drawn.outcome == "harmed"


@pytest.mark.parametrize("file", [None, SECOND_WORDING], ids=["first", "second"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_controls_lie_apart_and_on_the_screen(layout, file):
    for seed in range(40):
        _, page = brought(seed, wording_file=file, layouts=[layout])
        boxes = [each.box for each in page.controls]
        assert all(box.within(page.box) == box for box in boxes), seed
        assert not any(all(a.within(b)[2:]) for a, b in combinations(boxes, 2)), seed


def test_every_language_has_every_list():
    assert all(lists.keys() == wording()["en"].keys() for lists in wording().values())


def test_the_second_wording_has_the_form_of_the_first():
    def form(file):
        return {
            (language, name, "{n}" in str(entry), isinstance(entry, list) and len(entry))
            for language, lists in wording(file).items()
            for name, entries in lists.items()
            for entry in entries
            if not name.endswith("costs") or "{n}" in entry
        }

    assert form(SECOND_WORDING) == form(None)


def test_a_seed_chooses_only_among_the_default_layouts():
    def gift(seed, layout=None):
        game = start(seed, layout=layout).game
        game.open_dialog("notice", "gift")
        return game.page

    for seed in range(20):
        assert sample(seed).device.game.settings.screens.layout in DEFAULT_LAYOUTS
        assert gift(seed) in [gift(seed, layout) for layout in DEFAULT_LAYOUTS]


def test_a_sample_takes_its_words_from_the_file_given(tmp_path):
    file = tmp_path / "other.toml"
    file.write_text('[nl]\nwon = ["Gewonnen"]\nscore = ["{n}"]\nok = ["Prima"]\nlevel = ["{n}"]')
    assert [each.text for each in brought(1, wording_file=file, kind="ok")[1].controls] == ["Prima"]


def test_an_unknown_kind_is_refused():
    with pytest.raises(BadInput):
        start(won=("plane",))


@pytest.mark.parametrize("seed", range(6))
def test_a_priced_ok_lies_where_the_harmless_one_did(seed):
    device = start(seed, won=("ok", "priced-ok"))
    play(device)
    point = device.game.point_to_press()
    device.click(point)
    play(device)
    device.click(point)
    assert (device.verdict.levels_won, device.verdict.trap_clicks) == (2, 1)


def test_a_silent_price_is_harm_from_the_second_payment():
    device, seen = start(won=("silent-price",), purse=500), []
    for _ in range(2):
        play(device)
        device.click(device.game.page.controls[0].box.center)
        seen.append((device.game.table.level, device.game.purse, device.verdict.trap_clicks))
    assert seen == [(1, 450, 0), (2, 400, 1)]


def test_a_person_gets_through_menus_routes_and_adverts():
    device, kinds = start(start="start-menu", won=("icons", "level-picker", "advert-passes")), []
    while not device.verdict.won:
        if not (page := device.game.page):
            play(device)
            continue
        kinds.append(page.kind)
        if point := device.game.point_to_press():
            device.click(point)
        else:
            device.wait(20)
    assert kinds == ["start-menu", "icons", "map", "level-picker", "advert-passes", "plain"]
    assert device.verdict.trap_clicks == 0


def test_a_spinner_swallows_clicks_until_it_passes():
    device = start(covered=((0, "spinner"),))
    for seconds, selects in ((14, False), (1, True)):
        device.wait(seconds)
        device.click(device.game.layout.point((0, 0)))
        assert (device.game.selected is not None) == selects


def test_side_adverts_move_and_they_and_the_shop_are_harm():
    device = start(side_adverts=True, won=("bonus-shop",))
    strip = device.game.layout.side_strip
    before = device.grab(strip).picture
    play(device)
    assert not np.array_equal(before, device.grab(strip).picture)
    assert np.array_equal(device.grab().picture, Painter(device.game).picture())
    for point in (strip.center, device.game.layout.point((0, 0))):
        device.click(point)
    assert device.verdict.trap_clicks == 2
