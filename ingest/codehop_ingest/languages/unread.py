"""Finds the names that a file spells more often than its facts account for.

A front end may pass over a construct, and keeps no long string. Counting each name in the text and
in the facts shows what it passed over without knowing what that was, so that `dead-code` never
takes a gap in a front end for the absence of a use.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from codehop_ingest import expressions as e
from codehop_ingest.facts import FileFacts, roots_of
from codehop_ingest.words import WORD, words_in_strings

_SLASH_COMMENTS = r"//[^\n]*|/\*.*?\*/"
_QUOTED = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"'
_SINGLE_QUOTED = _QUOTED.replace('"', "'")
_CHARACTER = r"'(?:[^'\\\n]|\\[^\n][^'\n]{0,8})'"
_TEXT_BLOCK = r'"""[^"\\]*(?:(?:\\.|"(?!""))[^"\\]*)*"""'
_ESCAPE = re.compile(r"\\.")
_CONTINUES = tuple("([{,=+%\\")


class _Lexicon(NamedTuple):
    """Just enough of a language's tokens to tell its code from its comments and strings."""

    inert: str
    """Comments, and whatever else uses no name."""
    strings: str
    directives: str = r"(?!)"
    """The parts of comments that a tool reads as code."""
    keywords: str = ""
    """Those that are also common names of symbols."""
    has_docstrings: bool = False


_LEXICONS = {
    "python": _Lexicon(
        inert=r"#[^\n]*",
        strings="|".join((_TEXT_BLOCK, _TEXT_BLOCK.replace('"', "'"), _QUOTED, _SINGLE_QUOTED)),
        directives=r"(?:^# *type:|>>> )(.*)",
        keywords="match case type",
        has_docstrings=True,
    ),
    "typescript": _Lexicon(
        # After the comments: a closing tag, the text before one, and a regular expression.
        inert=rf"{_SLASH_COMMENTS}|</[\w.]+>|>(?<!=>)[^<>{{}}()=;`]*(?=</)"
        r"|/(?:(?<=[(=,]/)|(?<=[=,:] /))(?:[^/\\\n]|\\[^\n])+/",
        strings=rf"{_QUOTED}|{_SINGLE_QUOTED}|`[^`\\]*(?:\\.[^`\\]*)*`",
        directives=r"@(?!link|see)\w+ +\{(.*)\}|@jsx\w* +(\S+)",
        keywords="as async await catch default delete export finally from get import new of "
        "return set throw type",
    ),
    "go": _Lexicon(
        inert=_SLASH_COMMENTS,
        strings=rf"{_QUOTED}|{_CHARACTER}|`[^`]*`",
        directives=r"^//(?:go:linkname|go:generate|export) (.*)|@(?:Success|Failure|Param)\s(.*)",
    ),
    "java": _Lexicon(_SLASH_COMMENTS, f"{_TEXT_BLOCK}|{_QUOTED}|{_CHARACTER}"),
    "csharp": _Lexicon(
        inert=rf"{_SLASH_COMMENTS}|#(?:end)?region[^\n]*|namespace [\w.]+",
        strings=rf'""".*?"""|@\$?"[^"]*(?:""[^"]*)*"|{_QUOTED}|{_CHARACTER}',
    ),
    "rust": _Lexicon(
        inert=_SLASH_COMMENTS,
        strings=rf'r#+".*?"#|"[^"\\]*(?:\\.[^"\\]*)*"|{_CHARACTER}',
    ),
    "c": _Lexicon(
        inert=rf"{_SLASH_COMMENTS}|# *include[^\n]*",
        strings=rf'R"\w*\(.*?\)\w*"|{_QUOTED}|{_CHARACTER}',
    ),
}


def note_unread(facts: FileFacts, source: bytes) -> FileFacts:
    """Fill in the facts' `unread_names` and `unread_words`, and hand them back."""
    lexicon = _LEXICONS.get(facts.language, _LEXICONS["java"])
    code, strings = _split(source.decode("utf-8", "replace"), lexicon)
    known, kept = _accounted(facts)
    dropped = [_ESCAPE.sub(" ", each) for each in strings if each not in kept]
    words = words_in_strings(dropped)
    spelled = Counter(WORD.findall(code))
    spelled.update(each for each in WORD.findall(" ".join(dropped)) if each in words)
    unread = {name for name, count in spelled.items() if count > known.get(name, 0)}
    facts.unread_names = tuple(sorted(unread - words - {*lexicon.keywords.split()}))
    facts.unread_words = tuple(sorted(unread & words))
    return facts


def _split(text: str, lexicon: _Lexicon) -> tuple[str, list[str]]:
    """The code, with the directives in its comments, and what each string holds."""
    pieces = re.split(f"({lexicon.inert})|({lexicon.strings})", text, flags=re.DOTALL)
    code, comments, strings = pieces[::3], list(filter(None, pieces[1::3])), []
    for before, string in zip(code, pieces[2::3], strict=False):
        if string and lexicon.has_docstrings and _is_docstring(before, string):
            comments.append(string)
        elif string:
            strings.append(string.strip("\"'`"))
    directives = re.finditer(lexicon.directives, "\n".join(comments), re.MULTILINE)
    code += (part for each in directives for part in each.groups(""))
    return " ".join(code), strings


def _is_docstring(before: str, string: str) -> bool:
    """Whether a string in triple quotes starts a statement."""
    if not string.startswith(('"""', "'''")):
        return False
    earlier, _, margin = before.rpartition("\n")
    return not margin.strip(" \trRu") and not earlier.rstrip().endswith(_CONTINUES)


def _accounted(facts: FileFacts) -> tuple[Counter[str], set[str]]:
    """How often the facts use or declare each name, and the strings that they hold."""
    names, strings = list(_declared(facts)), set()
    pending = [root for _, root in roots_of(facts)]
    pending += (each for definition in facts.definitions for each in definition.decorators)
    pending += (wildcard.source for wildcard in facts.wildcards)
    seen: set[int] = set()
    imports: set[e.Imported] = set()
    while pending:
        each = pending.pop()
        if type(each) is e.Name or type(each) is e.Member:
            if id(each) not in seen:
                seen.add(id(each))
                base = each.base if type(each) is e.Member else None
                # One with no line is the front end's own, and makes no edge.
                if each.line or type(base) is e.Imported:
                    names.append(each.name)
                if base is not None:
                    pending.append(base)
        elif type(each) is e.Literal:
            strings.add(each.text)
        elif type(each) is e.Imported:
            imports.add(each)
        else:
            pending += e.parts_of(each)
            if type(each) is e.Call:
                names += each.labels
    for each in imports:
        strings.add(each.specifier)
        if "/" not in each.specifier:
            names += each.specifier.replace("::", ".").split(".")
    return Counter(names), strings


def _declared(facts: FileFacts) -> Iterator[str]:
    """The name of each declaration and assignment, once for each time that it is written."""
    yield from facts.package.split(".")
    symbols = Counter(each.name for each in facts.definitions)
    bound: Counter[str] = Counter()
    for binding in facts.bindings:
        value = binding.value
        repeats = type(value) in (e.Name, e.Member) and getattr(value, "name", "") == binding.name
        if not (repeats and binding.is_alias):
            bound[binding.name] += 1
    yield from (symbols | bound).elements()
    yield from (each.key.text for each in facts.stores if type(each.key) is e.Literal)
