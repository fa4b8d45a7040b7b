from bot.pixels import Box
from bot.screens.items import _one_to_a_plate
from bot.screens.screen import Item

PLATE, LEFT, RIGHT = Box(0, 0, 450, 70), Box(40, 20, 90, 30), Box(250, 20, 160, 30)


def test_of_two_buttons_that_pass_for_one_the_press_goes_to_the_one_that_was_chosen():
    (label,) = _one_to_a_plate([Item("Shuffle", LEFT, PLATE), Item("Start over", RIGHT, PLATE)])
    assert (label.text, label.box) == ("Shuffle Start over", LEFT)
