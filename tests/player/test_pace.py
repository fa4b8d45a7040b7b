from bot.player.pace import Pace

EAGER = Pace().after_selection(0.01).after_selection(0.01)


def test_the_first_lost_click_only_ends_eagerness():
    assert EAGER.eager
    assert (EAGER.slower().eager, EAGER.slower().pause) == (False, 0)
    assert EAGER.slower().slower().pause > 0


def test_a_faster_timing_is_tried_ever_less_often():
    def pairs_until_faster(pace):
        count = 0
        while pace.pause:
            pace, count = pace.after_clean_pair(), count + 1
        return pace, count

    pace, first = pairs_until_faster(Pace().slower())
    _, second = pairs_until_faster(pace.slower())
    assert second == 2 * first


def test_a_skins_pace_is_never_undercut():
    pace = Pace(least_pause=0.3, least_hold=0.2).after_selection(0).after_selection(0).after_clean_pair()
    assert (pace.pause, pace.hold, pace.eager) == (0.3, 0.2, False)
