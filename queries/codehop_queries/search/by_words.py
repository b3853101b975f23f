"""Search by words, in the full-text index. Only quoted terms of the user's text reach Lucene."""

import re
from functools import partial
from typing import NamedTuple

from codehop_queries.db.projects import list_projects
from codehop_queries.db.view import View
from codehop_queries.model import format_1
from codehop_queries.model.schema import TEXT_INDEX
from codehop_queries.model.words import spellings, split_words
from codehop_queries.search.filters import SearchFilter

_NAME_WEIGHT = 0.6
_ALL_IN_NAME_WEIGHT = 3
_LONGEST_NAMING_TEXT = 60
_MOST_NAMING_WORDS = 5
_ARTICLES = ("a", "an", "the")
# The analyzer drops these. A clause for one would read all the project's nodes, to score none.
_STOP_WORDS = frozenset(
    split_words(
        "a an and are as at be but by for if in into is it no not of on or such that the their "
        "then there these they this to was will with"
    )
)
# Lucene takes 1,024 clauses, and makes one of each character of a script that has no spaces.
_MOST_TERMS = 100
_MOST_WIDE_CHARACTERS = 150


class _Index(NamedTuple):
    """A full-text index, and its fields for a node's name and for its other words."""

    name: str
    name_words: str
    other_words: str

    @property
    def weights(self) -> dict[str, float]:
        return {self.name_words: _NAME_WEIGHT, self.other_words: 1.0, "doc": 1.0}


def by_words(view: View, text: str, wanted: SearchFilter, limit: int) -> list[str]:
    """The ids of the nodes that share words with the text, best first."""
    terms = " ".join(map(_quoted, _terms(text)))
    if not terms:
        return []
    if view.visible is not None or view.project.synced:
        scored = partial(_scored_per_project, view, text, wanted, limit)
        # An owner's name may be in the project's, and the clause then leaves that out too.
        return (scored(views) if (views := _without_views(view)) else []) or scored("")
    index = _index_of(view)
    fields = " ".join(f"{_field(key)}({terms})^{weight}" for key, weight in index.weights.items())
    lucene = _in_project(view, f"{fields} {_all_in_name(index, text)}")
    rows = view.run("search/words", index=index.name, lucene=lucene, limit=limit, only=wanted)
    # When every term is a stop word, only the project's clause is left, and it scores nothing.
    return [id for _, id in sorted((-row["score"], row["id"]) for row in rows if row["score"])]


def by_name(view: View, text: str, wanted: SearchFilter, limit: int) -> list[str]:
    """The ids of the nodes whose bare or dotted name is the whole text, or else its words."""
    dotted = text.strip().removesuffix("()")
    if len(dotted.split()) == 1:
        names, ending = [dotted.rpartition(".")[2]], dotted if "." in dotted else None
    else:
        words = [word for word in split_words(text) if word not in _ARTICLES]
        if not 1 < len(words) <= _MOST_NAMING_WORDS:
            return []
        names, ending = spellings(words), None
    rows = view.run("search/named", names=names, dotted=ending, limit=limit, only=wanted)
    return [row["id"] for row in rows]


def _without_views(view: View) -> str:
    """A clause that only saves work: the name of each view holds its project's.

    Only the owner is named, since Lucene skips a word far more quickly than a phrase.
    """
    views = (each.name for each in list_projects(view.database) if each.view_of == view.name)
    start = len(view.name)
    owners = {name[start + 1 :].partition("/")[0] for name in views if name[start:].startswith("@")}
    return "".join(f" -project:{_quoted(each)}" for each in sorted(owners)[:_MOST_TERMS])


def _scored_per_project(
    view: View, text: str, wanted: SearchFilter, limit: int, exclusions: str
) -> list[str]:
    """The same, where how common a word is in other projects must not show: for a limited caller,
    and for a team's project, whose words each view repeats."""
    index = _index_of(view)
    queries = [
        (_field(field) + _quoted(term), field, weight)
        for term in _terms(text)
        if term not in _STOP_WORDS
        for field, weight in index.weights.items()
    ]
    if whole := _all_in_name(index, text):
        queries.append((whole, index.name_words, _ALL_IN_NAME_WEIGHT))
    clauses = [
        {"lucene": _in_project(view, query) + exclusions, "field": field, "weight": weight}
        for query, field, weight in queries
    ]
    rows = view.run(
        "search/words_per_project",
        index=index.name,
        clauses=clauses,
        size=view.project.nodes,
        limit=limit,
        only=wanted,
    )
    return [row["id"] for row in rows]


def _index_of(view: View) -> _Index:
    if view.project.format_version == 1:
        return _Index(format_1.TEXT_INDEX, "_name_words", "_other_words")
    return _Index(TEXT_INDEX, "~name_words", "~other_words")


def _field(key: str) -> str:
    return key.replace("~", "\\~") + ":"


def _in_project(view: View, lucene: str) -> str:
    """The project's clause only saves work: the statements compare the exact name."""
    return f"+project:{_quoted(view.name)}^0 +({lucene})"


def _all_in_name(index: _Index, text: str) -> str:
    """A name that holds every word beats its callers and its class, which hold them too."""
    words = split_words(text)
    if not words or len(" ".join(words)) > _LONGEST_NAMING_TEXT:
        return ""
    every = " ".join("+" + _quoted(word) for word in words)
    return f"{_field(index.name_words)}({every})^{_ALL_IN_NAME_WEIGHT}"


def _terms(text: str) -> list[str]:
    """Each word, and each identifier whole, as a name is indexed and as a doc may spell it."""
    terms = split_words(text)
    for identifier in re.findall(r"\w+", text):
        terms += ["".join(split_words(identifier)), identifier.lower()]
    kept, room = [], _MOST_WIDE_CHARACTERS
    for term in dict.fromkeys(filter(None, terms)):
        if term.isascii():
            kept.append(term)
        elif room > 0:
            kept.append(term[:room])
            room -= len(term)
    return kept[:_MOST_TERMS]


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
