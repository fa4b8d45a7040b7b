import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from bot.devices.protocol import Frame
from bot.pixels import Box, whole
from bot.replay.canvas import Canvas, changed_boxes

boxes = st.builds(Box, *[st.integers(0, 150)] * 4)


@given(st.lists(st.tuples(st.sampled_from([(130, 90), (77, 141)]), boxes, st.lists(boxes, max_size=5))))
def test_patches_bring_another_canvas_to_the_same_picture(looks):
    dice, source, copy = np.random.default_rng(0), Canvas(), Canvas()
    screen = np.zeros((150, 150, 3), np.uint8)
    for size, box, blots in looks:
        for blot in blots:
            blot.cut(screen)[:] = dice.integers(0, 256, 3)
        area = Box(0, 0, *size)
        box = box.within(area)
        copy.paint(source.take(Frame(box.cut(screen).copy(), box, area, 0.0)))
        assert whole(copy.picture) == area
        assert np.array_equal(box.cut(copy.picture), box.cut(screen))


def test_only_what_changed_is_cut_out_down_to_one_level_of_one_colour():
    old = np.zeros((200, 300, 3), np.uint8)
    new = old.copy()
    assert changed_boxes(old, new) == []
    new[5, 5, 0] = new[199, 299, 2] = 1
    assert sorted(changed_boxes(old, new)) == [Box(0, 0, 16, 16), Box(288, 192, 12, 8)]


def test_a_change_inside_the_crook_of_another_is_applied_once():
    picture = np.zeros((160, 160, 3), np.uint8)
    picture[:, 0] = picture[-1] = picture[40, 100] = 200
    copy = Canvas()
    copy.paint(Canvas().take(Frame(picture, whole(picture), whole(picture), 0.0)))
    assert np.array_equal(copy.picture, picture)
