"""Templates: Django's and Jinja's, Go's, Thymeleaf's and Node's. SQL scripts count among them.

A template's names get their values from the code that renders it, so it is in no `Program`. The
pass in `codehop_ingest/templates` reads its facts, in the terms of `vocabulary`.
"""

import re
from pathlib import Path

from codehop_ingest.facts import NOT_SOURCE, FileFacts, Unreadable
from codehop_ingest.language import Language, Lexicon, ModuleMap, Rules
from codehop_ingest.languages.template import express, go, jinja, sql, thymeleaf
from codehop_ingest.languages.template.lowering import Lowering
from codehop_ingest.languages.template.vocabulary import EXPRESS, GO, JINJA, SQL, THYMELEAF
from codehop_ingest.languages.template_paths import is_likely_plain, is_node_view, is_script
from codehop_queries.model.schema import TEMPLATE

_LOWER = {
    JINJA: jinja.lower,
    GO: go.lower,
    THYMELEAF: thymeleaf.lower,
    EXPRESS: express.lower,
    SQL: sql.lower,
}
_SIGNS = {
    JINJA: re.compile(r"\{%[-+]?\s*+[a-z_]\w"),
    THYMELEAF: re.compile(r"[ \t\n<](?:th:|data-th-|layout:)[a-z-]++\s*+[=>]|\[[\[(]\$\{"),
    GO: re.compile(
        r"\{\{-?\s*+(?:\.[\w }]|\.\}|/\*|(?:define|template|block) +\"|end\s*+-?\}\}"
        r"|\$\w*+(?:\.[A-Z]| :=)|\w++ +[.\"])"
    ),
}
"""What only one dialect has. A bare `{{ name }}` is also Angular's, Vue's and many others'."""
_MOST_SCRIPT_BYTES = 2**20
"""A larger one is a dump of data, which is not to be stored."""
_IN_TESTS = re.compile(r"(^|/)(tests?|testdata|__tests__)/")


def extract(path: str, source: bytes) -> FileFacts:
    text = source.decode(errors="replace")
    if is_script(path):
        dialect = SQL if len(source) <= _MOST_SCRIPT_BYTES else ""
    elif is_node_view(path, text):
        dialect = EXPRESS
    else:
        dialect = next((name for name, sign in _SIGNS.items() if sign.search(text)), "")
    if not dialect and is_likely_plain(path):
        raise Unreadable(NOT_SOURCE)
    file = Lowering(path, source, text)
    facts = file.out.facts
    facts.dialect = dialect or (JINJA if "{{" in text else "")
    facts.is_test = bool(_IN_TESTS.search(path))
    if facts.dialect:
        _LOWER[facts.dialect](file)
    return facts


LANGUAGE = Language(
    name=TEMPLATE,
    extract=extract,
    lexicon=Lexicon(()),
    module_map=lambda files, manifests: ModuleMap(),
    rules=Rules(stubs=Path(__file__).parent, prelude=(), is_builtin=lambda name: False),
)
