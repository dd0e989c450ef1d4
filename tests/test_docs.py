"""The docs name what exists, and the README reaches every page."""

import re

from harness.paths import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
OTHERS = [ROOT / "CHANGELOG.md", *ROOT.glob("examples/*/README.md")]


def prose(page):
    return re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)


def links(page):
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_has_a_target():
    broken = [
        f"{page.name}: {path.name}#{anchor}"
        for page in PAGES + OTHERS
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) - {path for path, _ in links(PAGES[0])} == set()


def test_every_page_that_the_source_names_exists():
    named = {
        page
        for top in ("cmake", "examples", "include", "scripts", "spec", "src", "tests")
        for path in (ROOT / top).rglob("*")
        if path.is_file() and path.suffix != ".pyc"
        for page in re.findall(r"docs/[\w/-]+\.md", path.read_text(errors="replace"))
    }
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []


def test_every_make_target_that_the_docs_name_exists():
    targets = set(re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE))
    targets |= {f"bench-{path.stem}" for path in ROOT.glob("bench/*.py")}
    text = "".join(page.read_text() for page in PAGES)
    named = set(re.findall(r"(?:^|`)make ([a-z][\w-]*)(?=`| +[#A-Z])", text, re.MULTILINE))
    assert named
    assert named - targets == set()
