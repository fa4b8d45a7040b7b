import json

from bot.cli.main import run
from bot.skins.skin import Skin
from bot.skins.store import load_skin, save_skin

SHIPPED = ["kshisen", "practice-candy", "practice-critters", "practice-ivory", "qq"]


def test_it_lists_the_users_skins_first_and_tells_of_a_broken_one(capsys):
    save_skin(Skin("坏")).profile.write_bytes(b"format = 1\nwindow = 3")
    assert run(["skins", "--json"]) == 0
    broken, *shipped = json.loads(capsys.readouterr().out)["skins"]
    assert "window is 3" in broken["error"]
    assert [skin["name"] for skin in shipped] == SHIPPED
    assert [skin["kinds"] for skin in shipped] == [0, 48, 48, 48, 0]


def test_the_list_for_people(capsys):
    assert run(["skins"]) == 0
    assert "no pictures, 11 rows by 19 columns" in capsys.readouterr().out


def test_a_skin_is_passed_on_with_its_comments_and_replaces_none(tmp_path, llk_home, capsys):
    gift = str(tmp_path / "gift")
    assert run(["skins", "--export", "qq", gift]) == run(["skins", "--add", gift]) == 0
    assert b"a clone and screenshots" in (llk_home / "calibration" / "qq.toml").read_bytes()
    assert load_skin(gift) == load_skin("qq")
    assert run(["skins", "--add", gift]) == 2
    assert "there already" in capsys.readouterr().err


def test_an_unknown_skin_names_the_known_ones(capsys):
    assert run(["read", "any.png", "--skin", "nope"]) == 2
    assert "practice-candy" in capsys.readouterr().err
