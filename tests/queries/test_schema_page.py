"""The schema page says what the declaration says."""

from places import DOCS

from codehop_queries.schema_page import render


def test_the_page_is_current():
    page = DOCS / "graph.md"
    advice = "run: python -m codehop_queries.schema_page > docs/graph.md"
    assert page.read_text(encoding="utf-8") == render(), advice
