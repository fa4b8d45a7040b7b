import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]
CATALOGUE = json.loads((ROOT / "bot/language/zh.json").read_text(encoding="utf-8"))


def find(pattern, page):
    return re.findall(pattern, page.read_text(encoding="utf-8"), re.MULTILINE)


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for name, anchor in find(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = (re.sub(r"[^\w -]", "", each).lower() for each in find("^#+ (.+)", target))
            assert anchor in [heading.replace(" ", "-") for heading in headings]


def test_both_guides_name_the_same_controls_of_the_app():
    english, chinese = (
        set(find(r"\*\*(.+?)\*\*", ROOT / "docs" / name)) for name in ("guide.md", "guide.zh.md")
    )
    controls = english & CATALOGUE.keys()
    assert len(controls) > 20
    assert {CATALOGUE[name].strip("“”") for name in controls} <= chinese
