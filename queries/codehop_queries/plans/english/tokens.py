"""Splits a question into words and names of code, and takes out words that may stand anywhere."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from codehop_queries.model.options import MAX_DEPTH
from codehop_queries.plans.english.vocabulary import (
    ACRONYMS,
    ADVERBS,
    ARTICLES,
    FILLERS,
    FRAMEWORK_WORDS,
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
  | (?P<word> [^\s,;?!()`"'—]* [^\s,;?!()`"'—.:] (?:\([^()\s]*\))? )
  | (?P<other> \S )
    """,
    re.VERBOSE,
)
_TYPOGRAPHY = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
_FORMAT = (
    "(?:give|list|as|by|with|and|the|their|each|just|only|me|http|methods?|verbs?|paths?|urls?|"
    "routes?|handlers?|functions?|class|files?|names?)"
)
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in {
        r"\b(?:can't|cannot)\b": "can not",
        r"\bwon't\b": "will not",
        r"n't\b": " not",
        r"\b(what|where|who|that|there)'s\b": r"\1 is",
        r"\b(?:project|app|application|codebase|repo)'s ": "",
        r"\band/or\b|&": "or",
        r"(?<=\w)-related\b": "",
        r"\b((?:pr|pull request|merge request) )(?=\d+\b)": r"\1#",
        r"\bat all\b|\bif any\b": "",
        rf"\b(?-i:({_METHOD})/(?=(?:{_METHOD})\b))": r"\1 or ",
        # What form the answer should have says nothing of what is in it.
        rf"\((?:{_FORMAT}\b[ +,/&]*){{2,12}}\)": "",
        rf"[?.] +(?:give|list|name|answer|return) (?=[^.?]{{0,60}}(?:name|path))"
        rf"(?:{_FORMAT}\b[ +,/]*){{1,12}}\.?$": "",
        r"\bi\.e\.,?|\bto (?:run|execute|be (?:called|run|executed|invoked))\b(?=[?.,]|$)": "",
        r"\b((?:route|endpoint)s? (?:are |is )?)(?:registered|mounted)\b": r"\1defined",
        r"\b(?:is|are)( not)? (admin|superuser|staff)-only\b": r"do\1 require \2",
        r"(?<=[\w`]) \((`?[\w.-]+(?:/[\w.-]+)+`?|`?\w+\.(?:py|go|[jt]sx?|java|cs)`?)\)": r" in \1",
        r"(?<=ed|en) when ((?:[A-Z]+ )?\S+) (?:runs|is (?:called|hit|requested|invoked))\b": (
            r" transitively by \1"
        ),
        r" being (?:called|invoked|run|executed)(?=[?.,]|$)": "",
        r"\b(?:instead of|rather than)\b": "but not",
        r"^from which (.{1,200}?) (?:is|can) (\S+) (?:reachable|be reached)": r"which \1 reach \2",
        r"(?<![\w/.])apis\b": "API endpoints",
        r"\b(?:have|has|with) no (?=foreign key|relation)": "not have ",
        r"\bif (\S+) (?:(?:is|was|were|gets) )?(?:chang|remov|delet|renam|modifi)e[ds]\b": (
            r"if I change \1"
        ),
        r"^how is (\S+) (?:reached|called) from ([^?]+)": r"how does \2 reach \1",
        r"\b(?:only (called|used)|(called|used) only) (?:by|from|in) tests\b": (
            r"\1\2 by tests and not \1\2 outside tests"
        ),
        r"\b(?:whether |either )?directly,? or (?:indirectly |transitively )?(?:through|via|by way"
        r" of) (?:(?!\b(?:call|use|reach|send|write)s?\b)[^,;?()—]){1,80}": "transitively ",
        r"^(?:if|when) (?:i|we|you) ([^,]{1,200}), ([^?]+)": r"\2 if I \1",
        r"^where is `?([^\s`]+)`? (?:defined|declared|implemented)\b": r"`\1`",
        r"^who (?:last )?(?:wrote|changed|edited|modified|touched)\b": "commits that touch",
        r" does (?:the|this|our) (?:project|codebase) (?:use|import|depend on)\b": "",
        r"\b(?:blast radius|impact) of(?: changing)?\b": "everything if I change",
        r"^(?:is it safe to|can i safely)\b": "everything if I",
    }.items()
]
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
    text = text.translate(_TYPOGRAPHY)
    for pattern, plain in _REWRITES:
        text = pattern.sub(plain, text)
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
        elif filler := next(FILLERS.at(words, at), None):
            end = filler[1]
        else:
            end = at + 1
            is_framework = pieces[at].text.lower() in FRAMEWORK_WORDS and any(NOUNS.at(words, end))
            if not is_framework:
                sentence.tokens.append(pieces[at])
        at = end
    return sentence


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
            article = token.word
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
