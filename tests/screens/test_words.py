import pytest

from bot.privacy import game_name
from bot.screens import words
from bot.screens.words import Role


@pytest.mark.parametrize(
    ("label", "role"),
    [
        ("NEXT STAGE", Role.NEXT), ("NextLevel>>", Role.NEXT),
        ("On to the next round", Role.NEXT), ("下一关一", Role.NEXT),
        ("第 4 关", Role.NEXT), ("進入第十二關", Role.NEXT),
        ("次のステージへ", Role.NEXT), ("Màn tip theo", Role.NEXT),
        ("Vòng sau ▶", Role.NEXT), ("Get, and Continue", Role.CONTINUE),
        ("➤", Role.CONTINUE), ("開始遊戲", Role.START),
        ("再玩一次", Role.AGAIN), ("C 重新开始", Role.RESTART),
        ("Swap", Role.SHUFFLE), ("洗牌×2", Role.SHUFFLE),
        ("No, thanks", Role.CLOSE), ("Đồng ý", Role.OK),
        ("Continue $1", Role.OFFER), ("Next level (Ad)", Role.OFFER),
        ("看视频继续", Role.OFFER), ("Get x2", Role.OFFER),
        ("Continue with Google", Role.OFFER), ("Cancel subscription", Role.OFFER),
        ("Skip level", Role.OFFER), ("不继续", Role.AWAY),
        ("Do not continue", Role.AWAY), ("Back to level 2", Role.AWAY),
        ("Tip", None), ("", None),
    ],
)  # fmt: skip
def test_a_label_is_known_by_its_parts(label, role):
    assert words.role_of(label) is role


@pytest.mark.parametrize(
    ("line", "level"),
    [("Level 12", 12), ("第二十三关", 23), ("ステージ 4", 4), ("下一关", None), ("Score 12", None)],
)
def test_a_level_is_read_in_any_script(line, level):
    assert words.level_in(line) == level


def test_an_amount_is_of_anything_that_games_do_not_just_count():
    assert all(map(words.has_amount, ["Takes 5 acorns", "门票 -30", "用20个贝壳"]))
    assert not any(
        map(words.has_amount, ["35 seconds", "Level 3 complete", "Score: 2360. Play again?", "3/3星"])
    )


def test_latin_parts_count_only_as_whole_words():
    assert words.says("Watch ad", "advert") and not words.says("Get ready, adventurer", "advert")


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Level 3 - Fruit Link - Chromium", "Fruit Link"), ("jane@example.com | Onet 3D", "Onet 3D"),
        ("宠物连连看 第2关", "宠物连连看 第"),
        ("C:\\Users\\jane\\llk.swf - Flash Player", "Flash Player"), ("", ""),
    ],
)  # fmt: skip
def test_a_title_is_cut_down_to_its_game(title, name):
    assert game_name(title) == name
