import pytest

from bot.player.buttons.phrases import is_trap, role_of, says


@pytest.mark.parametrize(
    ("label", "role"),
    [
        ("NEXT STAGE", "next"), ("NextLevel>>", "next"), ("I Next Level", "next"), ("下一关一", "next"),
        ("進入第12關", "next"), ("次のステージへ", "next"), ("다음 단계", "next"), ("Màn tip theo", "next"),
        ("Get, and Continue", "continue"), ("TIẾP TỤC", "continue"), ("開始遊戲", "start"),
        ("再玩一次", "again"), ("C 重新开始", "restart"), ("Shuffle (3)", "shuffle"), ("洗牌×2", "shuffle"),
        ("重排3", "shuffle"), ("Shuffle 1 left", "shuffle"), ("No, thanks", "decline"), ("OK", "ok"),
    ],
)  # fmt: skip
def test_a_label_is_known_however_it_is_decorated(label, role):
    assert role_of(label) == role


@pytest.mark.parametrize(
    "label",
    [
        "Continue $1", "Continue 5", "Next level (Ad)", "Watch to continue", "Shuffle 50", "Shuffle 💎5",
        "洗牌 20", "看视频继续", "不继续", "Do not continue", "Tip", "Play now", "Next: 3", "",
    ],
)  # fmt: skip
def test_a_label_with_anything_more_on_it_has_no_role(label):
    assert role_of(label) is None


def test_latin_phrases_count_only_as_whole_words():
    assert is_trap("Watch ad") and is_trap("€1,99") and is_trap("50金币") and is_trap("Sign in")
    assert not is_trap("Get ready, adventurer") and not says("Window", "won")
