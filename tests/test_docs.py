import doctest
import re
from pathlib import Path

import pytest

import rules_engine

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_examples_run():
    failed, tried = doctest.testfile(str(ROOT / "docs" / "architecture.md"), module_relative=False, encoding="utf-8")
    assert failed == 0
    assert tried > 5


@pytest.mark.parametrize("page", ["little-big-fish.md", "go-monster.md"])
def test_the_example_position_parses(page):
    [position] = re.findall(r"^(?:lbf|monster) \w+=.*", (ROOT / "docs" / page).read_text("utf-8"), re.MULTILINE)
    assert str(rules_engine.parse(position)) == position


def test_links_lead_somewhere():
    links = [
        (page, link) for page in PAGES for link in re.findall(r'(?:\]\(|src=")([^#)":]+)[#)"]', page.read_text("utf-8"))
    ]
    assert len(links) > 10
    assert [link for page, link in links if not (page.parent / link).exists()] == []
