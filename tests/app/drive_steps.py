"""A person solves a screenshot with stones, and says with a click that they are tiles. It needs a screen."""

from concurrent.futures import ThreadPoolExecutor
from itertools import product

from bot.app.widgets import box_of
from bot.matcher.board import WALL
from bot.practice.screenshot import screenshot
from bot.practice.settings import Settings
from bot.skins.index import SkinIndex
from tests.app.person import use
from tests.screen import wait_until


def script(person):
    app, page = person.app, person.app.steps
    picture, _ = screenshot(Settings(rows=7, cols=9, kinds=15, walls=3, wall_look="stone"))
    person.click(app.tabs["steps"])
    app.mailbox.post(page, page.load, lambda: picture)
    first = wait_until(lambda: page.solution)
    board = first.reading.board
    assert board.tile_count == 60
    stone = next(
        (x + 8, y + 8)
        for x, y in product(range(0, 900, 4), repeat=2)
        if (cell := first.source_at(0, (x, y))) and board[cell] == WALL
    )
    wait_until(lambda: page.caption["text"])
    (x, y), box = page.picture.to_view(stone), box_of(page.picture)
    person.do("mousemove", box.left + x, box.top + y, "click", 1)
    wait_until(lambda: page.solution and page.solution.reading.board.tile_count == 63)


if __name__ == "__main__":
    SkinIndex.stored = lambda notify=None: SkinIndex()  # a shipped skin knows these stones
    pool = ThreadPoolExecutor(1)
    pool.submit(int)  # as after a page was read ahead. Its idle thread must not keep the app from closing
    use(script)
