"""The game's tab: its latest picture, its dialogs, and the guards that keep it on the game's site.

Nothing here reads the page, runs a script in it, or hides from it.
"""

from __future__ import annotations

import html
import time
from collections import deque
from concurrent.futures import Future, wait
from urllib.parse import quote

from bot.devices.browser.address import site_of
from bot.devices.browser.pipe import Message, Pipe
from bot.devices.browser.program import Running
from bot.devices.clock import POLL_SECONDS, Clock
from bot.devices.protocol import GameClosed
from bot.errors import NoBoard, Unsupported
from bot.language import Text, say
from bot.language.problem import Problem

ANSWER_SECONDS = 40.0
SETTLE_SECONDS = 0.3
FORMAT = {"format": "jpeg", "quality": 96}  # with PNG a game takes a sixth longer

CLOSED = Problem("game-closed", Text("The browser was closed."), Text("Start again."))
CRASHED = Problem("game-closed", Text("The game's page has crashed."), Text("Start again."))
BEHIND = Text(
    "llk-bot is playing in the other tab. Go there to watch, or to press a button. "
    "Come back to this tab before you cover or minimise the window, or each click will bring it to the front."
)
POP_UP_REFUSED = Text("The game tried to open another window, which was refused.")
JUMP_REFUSED = Text("The game tried to go to another site, which was refused.")


class Tab:
    """The pipe's thread replaces its fields whole, so that the thread that plays may read them."""

    def __init__(self, browser: Running, clock: Clock, closes_alerts: bool) -> None:
        self.title = self.address = ""
        self.picture = ""  # the latest, in base64
        self.dialog: Message | None = None  # the page stands still while one is open
        self.home: object = None  # the site that is played, once a board has been found
        self.news: deque[Text] = deque(maxlen=20)
        self.id = ""
        self.zoom = 1.0  # pixels of the picture for each of the page's
        self._browser, self._clock, self._closes_alerts = browser, clock, closes_alerts
        self._session, self._first_page = "", Future[Message]()
        self._ending: Text | None = None
        self._changed_at: float | None = None
        self._is_loaded = False  # a question about a page that is being replaced can crash the browser
        self._pipe = Pipe(browser.commands, browser.answers, self._hear)

    def open(self, address: str) -> None:
        try:
            self._pipe.send("Target.setDiscoverTargets", discover=True)
            self._pipe.send(
                "Target.setAutoAttach",
                autoAttach=True,
                waitForDebuggerOnStart=True,
                flatten=True,
                filter=[{"type": "page"}],
            )
            self._answer(self._first_page)
        except GameClosed:
            cause = self._browser.last_words or Text(
                "It gave no reason. A policy may forbid remote debugging."
            )
            raise Unsupported(
                Problem(
                    "no-browser",
                    Text("The browser did not start: {cause}", cause=cause),
                    Text("Update it, or name another in LLK_BROWSER."),
                )
            ) from None
        self._pipe.send("Browser.setDownloadBehavior", behavior="deny")
        self.ask("Page.enable")
        self.send("Inspector.enable")
        self.send("Fetch.enable", patterns=[{"resourceType": "Document"}])
        self.send("Emulation.setFocusEmulationEnabled", enabled=True)  # or games pause behind other windows
        # While frames are asked for, even a minimised window is drawn.
        self.ask("Page.startScreencast", **FORMAT)
        if failure := self.ask("Page.navigate", url=address).get("errorText"):
            raise NoBoard(
                Problem(
                    "no-page",
                    Text("The page did not open: {cause}.", cause=failure),
                    Text("Check the address."),
                )
            )

    def send(self, method: str, **params: object) -> Future[Message]:
        return self._pipe.send(method, self._session, **params)

    def ask(self, method: str, **params: object) -> Message:
        """The result, which is empty if the browser refuses."""
        return dict(self._answer(self.send(method, **params)).get("result", {}))

    def check_open(self) -> None:
        if self._ending or self._pipe.closed.is_set():
            raise GameClosed(self._ending or CLOSED)

    def step_behind(self) -> None:
        """Open a notice in front of the game's tab. A click in a front tab raises its window."""
        window = self.ask("Browser.getWindowForTarget", targetId=self.id)
        page = f'<title>llk-bot</title><p style="font:20px sans-serif;margin:3em">{html.escape(say(BEHIND))}'
        self._answer(
            self._pipe.send("Target.createTarget", url=f"data:text/html;charset=utf-8,{quote(page)}")
        )
        if window.get("bounds", {}).get("windowState") == "minimized":  # a new tab raises it too
            self.ask(
                "Browser.setWindowBounds", windowId=window["windowId"], bounds={"windowState": "minimized"}
            )

    def settle(self) -> None:
        """A busy browser drops frames. If it has dropped the last, no other would take its place."""
        if (
            self._is_loaded
            and self._changed_at is not None
            and time.monotonic() > self._changed_at + SETTLE_SECONDS
        ):
            self._changed_at = None
            self.send("Page.stopScreencast")
            self.send("Page.startScreencast", **FORMAT)  # which begins with a frame

    def lay_out(self, width: int, height: int, scale: float) -> None:
        """Lay the page out at this size, and draw it at this scale."""
        self.ask(
            "Emulation.setDeviceMetricsOverride", width=width, height=height, scale=scale,
            deviceScaleFactor=1, mobile=False, dontSetVisibleSize=True,
        )  # fmt: skip

    def measure(self) -> None:
        """No event tells of a new title, nor of the person's zoom. The answers come by and by."""

        def take_title(answer: Future[Message]) -> None:
            self.title = answer.result().get("result", {}).get("targetInfo", {}).get("title", self.title)

        def take_zoom(answer: Future[Message]) -> None:
            self.zoom = answer.result().get("result", {}).get("cssVisualViewport", {}).get("zoom", self.zoom)

        self._pipe.send("Target.getTargetInfo", targetId=self.id).add_done_callback(take_title)
        if self._is_loaded and not self.dialog:
            self.send("Page.getLayoutMetrics").add_done_callback(take_zoom)

    def _answer(self, answer: Future[Message]) -> Message:
        deadline = time.monotonic() + ANSWER_SECONDS
        while not wait([answer], POLL_SECONDS).done:
            self._clock.check_stop()
            self.check_open()
            if time.monotonic() > deadline:
                raise GameClosed(
                    Problem("game-closed", Text("The browser does not answer."), Text("Start again."))
                )
        return answer.result()

    @property
    def _is_guarded(self) -> bool:
        return self.home is not None and not self._clock.pause.is_set()

    def _hear(self, event: Message) -> None:
        facts = event.get("params", {})
        match event["method"]:
            case "Page.screencastFrame":
                self.send("Page.screencastFrameAck", sessionId=facts["sessionId"])
                if facts["data"] != self.picture:
                    self.picture, self._changed_at = facts["data"], time.monotonic()
            case "Page.frameStartedNavigating" if facts["frameId"] == self.id:
                self._is_loaded = False
            case "Page.domContentEventFired" | "Page.frameStoppedLoading" if (
                facts.get("frameId", self.id) == self.id
            ):
                self._is_loaded, self._changed_at = True, time.monotonic()
                self.measure()
            case "Target.attachedToTarget":
                self._meet(facts["targetInfo"], facts["sessionId"])
            case "Target.targetInfoChanged" if facts["targetInfo"]["targetId"] == self.id:
                self.title, self.address = facts["targetInfo"]["title"], facts["targetInfo"]["url"]
            case "Fetch.requestPaused":
                self._vet(facts)
            case "Page.javascriptDialogOpening":
                self._open_dialog(facts)
            case "Page.javascriptDialogClosed":
                self.dialog = None
            case "Inspector.targetCrashed":
                self._ending = CRASHED
            case "Target.detachedFromTarget" if facts["sessionId"] == self._session:
                self._ending = self._ending or CLOSED

    def _meet(self, page: Message, session: str) -> None:
        """A new page waits for our word before it loads."""
        if self._is_guarded and page.get("openerId"):
            self._pipe.send("Target.closeTarget", targetId=page["targetId"])
            self.news.append(POP_UP_REFUSED)
        self._pipe.send("Runtime.runIfWaitingForDebugger", session)
        if not self._first_page.done():
            self.id, self._session = page["targetId"], session
            self._first_page.set_result(page)

    def _vet(self, request: Message) -> None:
        is_jump = request["frameId"] == self.id and site_of(request["request"]["url"]) != self.home
        if is_jump and self._is_guarded:
            self.send("Fetch.failRequest", requestId=request["requestId"], errorReason="Aborted")
            self.news.append(JUMP_REFUSED)
        else:
            self.send("Fetch.continueRequest", requestId=request["requestId"])

    def _open_dialog(self, dialog: Message) -> None:
        """An alert can only be closed. Any other dialog asks something, and a yes may cost."""
        words = " ".join(dialog["message"].split())[:200]
        if dialog["type"] == "alert" and self._closes_alerts and self._is_guarded:
            self.send("Page.handleJavaScriptDialog", accept=True)
            self.news.append(Text("Closed the game's message {words!r}.", words=words))
        else:
            self.dialog = dialog
            self.news.append(Text("The game asks {words!r}. Answer it in the browser.", words=words))
