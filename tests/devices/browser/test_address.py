import pytest

from bot.devices.browser.address import checked
from bot.errors import BadInput


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" https://example.com/a?b=1&c=$(x) ", "https://example.com/a?b=1&c=$(x)"),
        ("example.com/连连看", "https://example.com/连连看"),
        ("127.0.0.1:8000", "http://127.0.0.1:8000"),
    ],
)
def test_an_address_is_taken_as_people_paste_it(typed, address):
    assert checked(typed) == address


def test_a_files_path_becomes_its_address(tmp_path):
    (page := tmp_path / "my game.html").touch()
    assert checked(f'"{page}"') == page.resolve().as_uri()


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "javascript:alert(1)",
        "chrome://settings",
        "data:text/html,a",
        "--no-sandbox",
        "http://",
        "http://a\nb",
    ],
)
def test_anything_else_is_refused(typed):
    with pytest.raises(BadInput, match="no web address"):
        checked(typed)
