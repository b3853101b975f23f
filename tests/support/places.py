"""Where the repository's own files lie."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
TESTS = ROOT / "tests"
SUPPORT = TESTS / "support"
RESOLVER_CASES = TESTS / "ingest/resolve/cases"
