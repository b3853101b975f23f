"""The docs' links, anchors and paths lead somewhere, as do the pages that the source names."""

import re

import pytest
from places import DOCS, ROOT

PAGES = [*ROOT.glob("*.md"), *DOCS.glob("*.md"), ROOT / "benchmarks/accuracy/README.md"]
SOURCE_FOLDERS = ("ingest", "queries", "platform", "docker", "benchmarks", "scripts")
# Users make these, so a clone lacks them.
USERS_FILES = {"docker/.env"}

each_page = pytest.mark.parametrize("page", sorted(PAGES), ids=lambda p: str(p.relative_to(ROOT)))


def prose_of(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL | re.M)


def anchors_of(page):
    """The anchors that GitHub gives a page's headings. A repeated one is numbered."""
    slugs = [
        re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        for heading in re.findall(r"^#+ (.+)", prose_of(page), re.M)
    ]
    repeats = [slugs[:n].count(slug) for n, slug in enumerate(slugs)]
    return {f"{slug}-{n}" if n else slug for slug, n in zip(slugs, repeats, strict=True)}


def links_of(page):
    prose = re.sub(r"`[^`]*`", "", prose_of(page))
    return [link for link in re.findall(r"\]\(([^)\s]+)\)", prose) if "://" not in link]


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


def exists(path, folder=ROOT):
    return any(folder.glob(path.replace("LANGUAGE", "*").replace("NAME", "*").rstrip("/")))


@each_page
def test_every_link_and_anchor_exists(page):
    assert [link for link in links_of(page) if not leads_somewhere(link, page)] == []


@each_page
def test_every_path_from_the_root_exists(page):
    roots = "|".join((*SOURCE_FOLDERS, "docs", "tests(?=/(?:ingest|queries|platform|support)/)"))
    paths = set(re.findall(rf"(?<![\w/.])(?:{roots})/[\w/.*-]*[\w/*]", page.read_text("utf-8")))
    assert {path for path in paths - USERS_FILES if not exists(path)} == set()


def test_the_map_has_every_folder_and_no_other():
    maps = re.findall(r"^### `(\S+)`\n(.*?)(?=^#)", prose_of(DOCS / "architecture.md"), re.S | re.M)
    assert len(maps) == 3
    for root, table in maps:
        cells = " ".join(re.findall(r"^\| (`.*?) \|", table, re.M))
        listed = set(re.findall(r"`(\S+?)/?`", cells))
        assert {name for name in listed if not exists(name, ROOT / root)} == set()
        assert {each.parent.name for each in (ROOT / root).glob("*/__init__.py")} - listed == set()


def test_every_page_that_the_source_names_exists():
    files = [ROOT / ".env.example", ROOT / "install.py"]
    files += [file for folder in SOURCE_FOLDERS for file in (ROOT / folder).rglob("*")]
    named = {
        link.decode()
        for file in files
        if file.is_file() and file.suffix != ".pyc"
        for link in re.findall(rb"(?<![\w/])docs/[\w/-]+\.md(?:#[\w-]+)?", file.read_bytes())
    }
    assert "docs/cli.md" in named
    assert {link for link in named if not leads_somewhere(link, ROOT / "README.md")} == set()


def test_the_readme_leads_to_every_page():
    linked = {ROOT / link.partition("#")[0] for link in links_of(ROOT / "README.md")}
    assert set(DOCS.rglob("*.md")) - linked == set()
