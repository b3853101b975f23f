"""Splits a question into words and names of code, and takes out words that may stand anywhere."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from codehop_queries.model.options import MAX_DEPTH
from codehop_queries.plans.english.shapes import plain_shape
from codehop_queries.plans.english.vocabulary import (
    ACRONYMS,
    ADVERBS,
    ARTICLES,
    FILLERS,
    FRAMEWORK_WORDS,
    MODEL_LIBRARIES,
    NEVER_NAMES,
    NOUNS,
)
from codehop_queries.plans.hops import METHODS, is_code

NAME = "<name>"
"""Stands for a name among the words, so that no table takes it for English."""

_METHOD = "|".join(METHODS)
_PIECE = re.compile(
    rf"""
    (?:(?P<verb>{_METHOD})\ )? (?: `(?P<ticked>[^`]+)` | "(?P<quoted>[^"]+)"
      | (?<!\w)'(?P<single>[^']+)'(?!\w)
      | (?P<url> (?:https?:/)?/ (?:[^\s,;]*[^\s,;.?!:)'])? ) )
  | (?P<stop> [;?!\n] | ->|=>|→ | [.:](?=\s|$) ) | (?P<comma> [,()—] | (?<!\S)--?(?!\S) )
  | (?P<owner> 's\b | (?<=s)'(?=\s) ) | \[(?P<attribute>[A-Z]\w*)\]
  | (?P<word> [^\s,;?!()`"'—]* [^\s,;?!()`"'—.:] (?:\([^()\s,]*(?:,\ ?[^()\s,]+)*\))? )
  | (?P<other> \S )
    """,
    re.VERBOSE,
)
_TYPOGRAPHY = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"", "§")
_PLACE = re.compile(r"(?<=[\w`]) \((`?[\w.-]+(?:/[\w.-]+)+`?|`?\w+\.(?:py|go|[jt]sx?|java|cs)`?)\)")
_FOREIGN_KEY = re.compile(r"@?\b(?:ForeignKey|FK|ManyToOne)s?\b(?=(?: \w+)? (?:to|pointing))")
_RELATION = re.compile(r"@?\b(?:Many|One)To(?:Many|One)(?:Field)?\b(?=(?: \w+)? (?:to|with))")
_REQUEST = re.compile(rf"\b({_METHOD})(?:s| requests?| calls?)? (?:to|on) (?=`?/)")
_METHOD_PAIR = re.compile(rf"\b({_METHOD})/(?=(?:{_METHOD})\b)")
_WRAPPED = re.compile(r"@?(?:Depends|Security|UseGuards)\((\w[\w.]*)\)")
_NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10, "twenty": 20}
_NUMBER = rf"(\d{{1,4}}|{'|'.join(_NUMBERS)})"
_DAYS = {"day": 1, "week": 7, "month": 30, "year": 365}
_QUANTITIES = {
    "days": rf"(?:(?:in|from|of|over|within) )?(?:last|past) (?:{_NUMBER} )?({'|'.join(_DAYS)})s?",
    "depth": rf"(?:(?:within|up to|at most) {_NUMBER} (?:hop|level|step|call)s?"
    rf"|(?:(?:up to|to|at) )?depth {_NUMBER}|{_NUMBER} (?:hop|level)s?)(?: deep| away| up| down)?",
    "limit": rf"(?:last|latest|newest) {_NUMBER}|{_NUMBER} (?:most recent|latest)"
    r"|(?:last|latest|newest|most recent)(?= (?:commit|pr|pull request)\b)",
}


class Token(NamedTuple):
    """`word` is in lower case, or `NAME`. `article` stood before it, and `start` is in the text."""

    text: str
    word: str
    start: int
    end: int
    article: str = ""


class Adverb(NamedTuple):
    """A field's value. `at` is the position of the token that followed its words."""

    field: str
    value: Any
    at: int
    text: str


@dataclass
class Sentence:
    text: str
    tokens: list[Token] = field(default_factory=list)
    adverbs: list[Adverb] = field(default_factory=list)

    def quote(self, start: int, end: int) -> str:
        """Some tokens, as they were written."""
        return self.text[self.tokens[start].start : self.tokens[end - 1].end]


def tokenize(text: str) -> Sentence:
    text = _RELATION.sub("relation", _FOREIGN_KEY.sub("foreign key", text))
    text = _REQUEST.sub(r"request to \1 ", text)
    text = _METHOD_PAIR.sub(r"\1 or ", _PLACE.sub(r" in \1", text.translate(_TYPOGRAPHY)))
    text = plain_shape(
        text, [(each.start, each.end) for each in _pieces(text) if each.word == NAME]
    )
    pieces = list(_without_articles(_pieces(text)))
    words = [piece.word for piece in pieces]
    sentence, at = Sentence(text), 0
    while at < len(pieces):
        if found := _quantity(words, at) or next(ADVERBS.at(words, at), None):
            (name, value), end = found
            said = text[pieces[at].start : pieces[end - 1].end]
            # The commas or brackets around it go with it.
            if words[at - 1 : at] == [","] and words[end : end + 1] in ([], [","], ["."]):
                del sentence.tokens[-1:]
                end += words[end : end + 1] == [","]
            sentence.adverbs.append(Adverb(name, value, len(sentence.tokens), said))
        elif (filler := next(FILLERS.at(words, at), None)) and not _is_subject(words, filler[1]):
            end = filler[1]
        else:
            end = at + 1
            piece, noun = pieces[at], words[end] if any(NOUNS.at(words, end)) else ""
            said = piece.text.lower()
            if said in MODEL_LIBRARIES and noun.startswith(("class", "struct")):
                sentence.tokens.append(piece._replace(word="model"))
            elif said not in FRAMEWORK_WORDS | MODEL_LIBRARIES or noun in (
                "",
                "request",
                "requests",
            ):
                sentence.tokens.append(piece)
        at = end
    return sentence


def _is_subject(words: list[str], end: int) -> bool:
    """Whether a filler's last word says what a noun is about, as in "of the app handlers"."""
    return words[end - 1] in ("project", "repo", "app", "application") and any(NOUNS.at(words, end))


def _pieces(text: str) -> Iterator[Token]:
    marks = {"stop": ".", "comma": ",", "owner": "'s"}
    # Capitals mark a name only where some words have none.
    has_plain, is_first = any(map(str.islower, text.split())), True
    for match in _PIECE.finditer(text):
        group = match.lastgroup or "word"
        said, word = match[group], marks.get(group, NAME)
        if group in ("word", "other"):
            is_title = said.istitle() and len(said) > 1 and has_plain and not is_first
            is_name = (is_title or is_code(said)) and said.removesuffix("s") not in ACRONYMS
            is_name = is_name and said.lower() not in NEVER_NAMES
            word = NAME if is_name else said.lower()
        if word == NAME:
            said = said.removesuffix("()") if "/" in said else said.strip("[]").removesuffix("()")
            said = f"@{said}" if group == "attribute" or match[0].startswith("`[") else said
            said = wrapped[1] if (wrapped := _WRAPPED.fullmatch(said)) else said
            said = f"{match['verb']} {said}" if match["verb"] else said
        is_first = word == "."
        yield Token(said, word, *match.span())


def _without_articles(tokens: Iterator[Token]) -> Iterator[Token]:
    article = ""
    for token in tokens:
        if token.word in ARTICLES or (article and token.word == "of"):
            article = article if article in ("all", "every") else token.word
        else:
            yield token._replace(article=article)
            article = ""


def _quantity(words: list[str], at: int) -> tuple[tuple[str, Any], int] | None:
    text = " ".join(words[at : at + 7])
    for name, pattern in _QUANTITIES.items():
        if match := re.match(rf"(?:{pattern})(?!\S)", text):
            said = [each for each in match.groups() if each]
            unit = _DAYS[said.pop()] if name == "days" else 1
            number = max(_NUMBERS.get(said[0]) or int(said[0]), 1) if said else 1
            value = min(number, MAX_DEPTH) if name == "depth" else number * unit
            return (name, value), at + len(match[0].split())
    return None
