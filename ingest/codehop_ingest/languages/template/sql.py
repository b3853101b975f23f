"""Splits a SQL script into statements, which `fields/scripts.py` reads.

Each is a string with its first line. Its comments and values are left out, and its lines are kept.
"""

import re
from collections import Counter

from codehop_ingest import expressions as e
from codehop_ingest.facts import Statement
from codehop_ingest.languages.template.lowering import Lowering

_NO_NAME = re.compile(r"'(?:[^'\\]++|\\.)*+'?|--[^\n]*+|/\*.*?(?:\*/|\Z)|\b\d[\w.]*+", re.DOTALL)
_END = re.compile(
    r";|^(?=[ \t]*+(?:create|alter[ \t]++table|insert|go)\b)", re.IGNORECASE | re.MULTILINE
)
_NAMES_TABLE = re.compile(r"\b(?:table|index|from|into|update)\b", re.IGNORECASE)
_MOST_ALIKE = 100
"""A dump repeats one statement for each row."""


def lower(file: Lowering) -> None:
    text = _NO_NAME.sub(lambda found: " ? " * _is_value(found[0]) + _breaks(found[0]), file.text)
    line, seen = 1, Counter[str]()
    for part in _END.split(text):
        statement = part.strip()
        seen[statement] += 1
        if _NAMES_TABLE.search(statement) and seen[statement] <= _MOST_ALIKE:
            first = line + part.count("\n", 0, part.index(statement[0]))
            file.out.facts.statements.append(Statement(0, e.Literal("str", statement, first)))
        line += part.count("\n")


def _is_value(text: str) -> bool:
    return not text.startswith(("--", "/*"))


def _breaks(text: str) -> str:
    return "\n" * text.count("\n")
