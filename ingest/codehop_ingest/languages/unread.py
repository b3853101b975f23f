"""Finds the names that occur in a file's text more often than in its facts.

A front end may skip a construct, and keeps no long string. Counting each name in the text and in
the facts shows what it skipped, so that `dead-code` never takes a gap in a front end for the
absence of a use.
"""

import re
from collections import Counter
from collections.abc import Iterator

from codehop_ingest import expressions as e
from codehop_ingest.facts import FileFacts, ScopeKind, roots_of
from codehop_ingest.language import WordSyntax
from codehop_ingest.words import WORD, tokens, words_in_strings

_ESCAPE = re.compile(r"\\.")
_CONTINUES = tuple("([{,=+%\\")


def note_unread(facts: FileFacts, source: bytes, syntax: WordSyntax) -> FileFacts:
    """Fill in the facts' `unread_names` and `unread_words`, and return the facts."""
    code, strings = _split(facts.path, source.decode("utf-8", "replace"), syntax)
    known, kept = _used(facts)
    known.update(_declared(facts, syntax))
    dropped = [_ESCAPE.sub(" ", each) for each in strings if each not in kept]
    words = words_in_strings(dropped)
    written = Counter(tokens(code))
    written.update(each for each in tokens(" ".join(dropped)) if each in words)
    unread = {name for name, count in written.items() if count > known.get(name, 0)}
    unread = set(filter(WORD.fullmatch, unread))
    facts.unread_names = tuple(sorted(unread - words - {*syntax.keywords.split()}))
    facts.unread_words = tuple(sorted(unread & words))
    return facts


def _split(path: str, text: str, syntax: WordSyntax) -> tuple[str, list[str]]:
    """The code, with the directives in its comments, and what each string holds."""
    pieces = re.split(f"({syntax.inert})|({syntax.strings})", text, flags=re.DOTALL)
    code, comments, strings = pieces[::3], list(filter(None, pieces[1::3])), []
    for before, string in zip(code, pieces[2::3], strict=False):
        if string and syntax.has_docstrings and _is_docstring(before, string):
            comments.append(string)
        elif string:
            strings.append(string.strip("\"'`"))
    directives = re.finditer(syntax.directives(path), "\n".join(comments), re.MULTILINE)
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


def _declared(facts: FileFacts, syntax: WordSyntax) -> Iterator[str]:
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
    if syntax.qualifies_each:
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
