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
from codehop_ingest.facts import FileFacts, ScopeKind, roots_of
from codehop_ingest.languages.registry import JAVASCRIPT
from codehop_ingest.words import WORD, tokens, words_in_strings

_SLASH_COMMENTS = r"//[^\n]*|/\*.*?(?:\*/|\Z)"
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
    qualifies_each: bool = False
    """Each method that is defined outside its type spells the type's name again."""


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
        directives=r"@jsx\w* +(\S+)",
        keywords="as async await catch default delete export finally from get import new of "
        "return set throw type",
    ),
    "go": _Lexicon(
        inert=_SLASH_COMMENTS,
        strings=rf"{_QUOTED}|{_CHARACTER}|`[^`]*`",
        directives=r"^//(?:go:linkname|go:generate|export) (.*)|@(?:Success|Failure|Param)\s(.*)",
        qualifies_each=True,
    ),
    "java": _Lexicon(
        rf"{_SLASH_COMMENTS}|\b[A-Z]\w*\.this\b", f"{_TEXT_BLOCK}|{_QUOTED}|{_CHARACTER}"
    ),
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
        qualifies_each=True,
    ),
}
_JSDOC = _LEXICONS["typescript"]._replace(directives=r"@(?!see)\w+ +\{(?!@)(.*)\}|@jsx\w* +(\S+)")
_LEXICONS["cpp"] = _LEXICONS["c"]


def note_unread(facts: FileFacts, source: bytes) -> FileFacts:
    """Fill in the facts' `unread_names` and `unread_words`, and hand them back."""
    lexicon = _LEXICONS.get(facts.language, _LEXICONS["java"])
    if facts.path.endswith(JAVASCRIPT):
        lexicon = _JSDOC
    code, strings = _split(source.decode("utf-8", "replace"), lexicon)
    known, kept = _used(facts)
    known.update(_declared(facts, lexicon))
    dropped = [_ESCAPE.sub(" ", each) for each in strings if each not in kept]
    words = words_in_strings(dropped)
    spelled = Counter(tokens(code))
    spelled.update(each for each in tokens(" ".join(dropped)) if each in words)
    unread = {name for name, count in spelled.items() if count > known.get(name, 0)}
    unread = set(filter(WORD.fullmatch, unread))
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


def _used(facts: FileFacts) -> tuple[Counter[str], set[str]]:
    """How often the facts use each name, and the strings that they hold."""
    names: list[str] = []
    strings: set[str] = set()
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
                if each.line:  # One with no line makes no edge.
                    names.append(each.name)
                if type(each) is e.Member:
                    pending.append(each.base)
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


def _declared(facts: FileFacts, lexicon: _Lexicon) -> Iterator[str]:
    """The name of each declaration and assignment, once for each time that it is written."""
    yield from facts.package.split(".")
    prototypes = (each.prototype for each in facts.linkages if each.prototype)
    symbols = Counter(each.name.lstrip("~#") for each in (*facts.definitions, *prototypes))
    bound: Counter[str] = Counter()
    aliases = set()
    for binding in facts.bindings:
        if binding.is_alias:
            aliases.add((binding.name, binding.scope, binding.value))
        else:
            bound[binding.name] += 1
    for name, _, value in aliases:
        yield from _without_line(value)
        if name != getattr(value, "name", None):
            bound[name] += 1
    yield from (symbols | bound).elements()
    if lexicon.qualifies_each:
        yield from (each.qualifier for each in facts.definitions)
    else:
        extensions = (each for each in facts.scopes if each.kind is ScopeKind.EXTENSION)
        for extended in (base for each in extensions for base in each.bases[:1]):
            yield from _without_line(e.head_of(extended))
    yield from (each.key.text for each in facts.stores if type(each.key) is e.Literal)


def _without_line(path: e.Expression | None) -> Iterator[str]:
    """The parts of a dotted name that only say what is declared."""
    while type(path) is e.Name or type(path) is e.Member:
        if not path.line:
            yield path.name
        path = path.base if type(path) is e.Member else None
