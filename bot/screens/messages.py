"""What is said to the person about the screens between levels."""

from __future__ import annotations

from bot.language import Text
from bot.screens.refusal import Refusal
from bot.screens.screen import Moment

PURSE_FELL = Text(
    "A purse in the game has gone down. What was just pressed will not be pressed again unasked."
)

NO_LEVEL = Text(
    "These pictures are new, and may be a shop's. If they are a level, take its first pair yourself."
)

_REQUESTS = {
    Moment.START: Text("Start a game. If it is at its menu, what you press there will be learnt."),
    Moment.WON: Text(
        "How does the game go on? Press its buttons until the next board shows, and they will be learnt."
    ),
    Moment.LOST: Text(
        "How is the level tried again? Press the buttons until a board shows, and they will be learnt."
    ),
    Moment.DEAD_END: Text("If the game has a button that shuffles, click it once, and it will be learnt."),
    Moment.COVERED: Text("Something covers the board. Close it, and what you press will be learnt."),
}


def request(moment: Moment, refusal: Refusal | None = None) -> Text:
    if refusal is None:
        return _REQUESTS[moment]
    return Text(
        "Nothing is pressed, as {reason}. Go on in the game yourself, if you wish.", reason=_reason(refusal)
    )


def costly(button: str) -> Text:
    return Text(
        "A purse went down the last time that {button} was pressed. Press it yourself, if you wish.",
        button=_named(button),
    )


def not_learnt(refusal: Refusal) -> Text:
    return Text("That press is not learnt, as {reason}.", reason=_reason(refusal))


def pressed(button: str, again: bool) -> Text:
    if again:
        return Text("That did nothing. Pressed {button} again.", button=_named(button))
    return Text("Pressed {button}.", button=_named(button))


def leads_nowhere(button: str) -> Text:
    return Text("Pressing {button} leads nowhere, so no more is pressed.", button=_named(button))


def _reason(refusal: Refusal) -> Text:
    if refusal.sight:
        return Text("{words!r} may be a price, an advert or an agreement", words=refusal.sight)
    return Text("the screen shows a coin, a gem or a video sign")


def _named(button: str) -> str:
    return repr(button) if button else Text("the button that was shown")
