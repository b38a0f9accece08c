"""The manual's links and paths lead somewhere, and only the developers' pages name code."""

import re

import pytest

from tests.support import ROOT

README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").rglob("*.md"))
NOT_FOR_DEVELOPERS = [page for page in PAGES if page.parent.name in ("playing", "rules", "scenarios")]


def name(page):
    return page.relative_to(ROOT).as_posix()


def prose(page):
    """Without its fenced blocks, in which a recipe may name a file that the reader is to create."""
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def links(page):
    """The file and the anchor of each relative link."""
    for target in re.findall(r"\]\((?!\w+:)([^)]+)\)", prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [README, *PAGES], ids=name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for path, anchor in links(page):
        assert path.exists()
        assert not anchor or anchor in anchors(path), name(path)


def test_the_readme_links_to_every_page():
    assert set(PAGES) - {path for path, _ in links(README)} == set()


@pytest.mark.parametrize("page", [README, *PAGES], ids=name)
def test_every_path_and_module_that_a_page_names_exists(page):
    paths = re.findall(r"(?<![\w/])(?:game|tests|assets)/[\w./-]*\w", prose(page))
    assert [path for path in paths if not (ROOT / path).exists()] == []
    for module in re.findall(r"python -m ([\w.]*\w)", page.read_text("utf-8")):
        path = ROOT / module.replace(".", "/")
        assert path.with_suffix(".py").exists() or (path / "__main__.py").exists(), module


@pytest.mark.parametrize("page", NOT_FOR_DEVELOPERS, ids=name)
def test_only_a_developers_page_names_source_files_or_tests(page):
    assert re.findall(r"\S*\.py\b|pytest|python -m|\btests[./]\S*|\bgame/\S*", page.read_text("utf-8")) == []
