"""Code that lies inside another format, such as a component or a notebook.

A format is translated into its language, with the file's line for each line of the translation.
The language's own front end reads that, and the facts are moved back to the file's lines.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace

from msgspec import Struct, structs

from codehop_ingest.facts import FileFacts
from codehop_ingest.language import Language, Stripped

SCAFFOLD = "__scaffold"
"""Starts the name of a declaration that only a translation has. It becomes no symbol."""
HTML_COMMENT = r"<!--(.*?)(?:-->|\Z)"

_LINE_FIELDS = frozenset({"line", "end_line", "first_line"})
_AT_LINE = re.compile(r"(?<=at line )\d+")


class Translation:
    """The code of a file, put together from pieces of its text and the words between them."""

    def __init__(self, text: str, suffix: str = "") -> None:
        self.text = text
        self.suffix = suffix
        """The extension by which the front end knows the dialect."""
        self.lines = [1]
        """The file's line for each of the translation's."""
        self.problems: list[str] = []
        self._pieces: list[str] = []
        self._line_ends = [each.start() for each in re.finditer("\n", text)]

    @property
    def code(self) -> bytes:
        return "".join(self._pieces).encode(errors="replace")

    def line_at(self, position: int) -> int:
        return bisect_left(self._line_ends, position) + 1

    def write(self, words: str, at: int | None = None) -> None:
        """Add words that stand for the text at a position, or else follow what came last."""
        if at is not None and (line := self.line_at(at)) != self.lines[-1]:
            self._pieces.append("\n")
            self.lines.append(line)
        self._pieces.append(words)
        self.lines += [self.lines[-1]] * words.count("\n")

    def copy(self, start: int, end: int, before: str = "", after: str = "") -> None:
        """Add a piece of the text, between some words."""
        self.write(before, start)
        self._pieces.append(self.text[start:end])
        self.lines += range(self.line_at(start) + 1, self.line_at(end) + 1)
        self.write(after)

    def extend(self, other: Translation) -> None:
        """Add a part of the same file that was translated apart."""
        self._pieces += ["\n", *other._pieces]
        self.lines += other.lines
        self.problems += other.problems

    def note_unclosed(self, what: str, at: int) -> None:
        self.problems.append(f"unclosed {what} at line {self.line_at(at)}")

    def moved(self, line: int) -> int:
        """The file's line for one of the translation's. 0 stays, since it stands for none."""
        return line and self.lines[min(line, len(self.lines)) - 1]


def embedded(
    host: Language,
    translate: Callable[[str, str], Translation],
    comments: tuple[str, ...] = (),
) -> Language:
    """The language of a format, given its translation from a path and a text, and its comments."""

    def translated(path: str, source: bytes) -> Translation:
        return translate(path, source.decode(errors="replace"))

    def extract(path: str, source: bytes) -> FileFacts:
        translation = translated(path, source)
        facts = host.extract(path + translation.suffix, translation.code)
        facts.path, facts.lines = path, source.count(b"\n") + (not source.endswith(b"\n"))
        _drop_scaffolding(facts)
        _move_lines(facts, translation)
        return facts

    def strip(facts: FileFacts, source: bytes) -> Stripped:
        translation = translated(facts.path, source)
        as_host = structs.replace(facts, path=facts.path + translation.suffix)
        return _moved_back(host.strip(as_host, translation.code), translation, source)

    return replace(
        host,
        extract=extract,
        strip=strip,
        code_of=lambda path, source: translated(path, source).code,
        lexicon=replace(host.lexicon, literals=(*comments, *host.lexicon.literals)),
    )


def _drop_scaffolding(facts: FileFacts) -> None:
    """What a dropped symbol held goes to the one around it."""
    places, kept = {-1: -1}, list[int]()
    for place, definition in enumerate(facts.definitions):
        definition.parent = places[definition.parent]
        if definition.name.startswith(SCAFFOLD):
            places[place] = definition.parent
        else:
            places[place] = len(kept)
            kept.append(place)
    own = {place: places[place] for place in kept}
    for scope in facts.scopes:
        scope.definition = own.get(scope.definition, -1)
    for binding in facts.bindings:
        binding.definition = own.get(binding.definition, -1)
    facts.definitions = [facts.definitions[place] for place in kept]


def _move_lines(facts: FileFacts, translation: Translation) -> None:
    pending: list[object] = [facts]
    seen = set()
    while pending:
        each = pending.pop()
        if isinstance(each, (list, tuple)):
            pending += each
        elif isinstance(each, Struct) and id(each) not in seen:
            seen.add(id(each))
            for name in each.__struct_fields__:
                if name in _LINE_FIELDS:
                    structs.force_setattr(each, name, translation.moved(getattr(each, name)))
                else:
                    pending.append(getattr(each, name))
    moved = (_AT_LINE.sub(lambda n: str(translation.moved(int(n[0]))), p) for p in facts.problems)
    facts.problems = list(dict.fromkeys([*translation.problems, *moved]))


def _moved_back(stripped: Stripped, translation: Translation, source: bytes) -> Stripped:
    """A line of the file is blanked if all the code that it gave is comments and imports."""
    had_code, has_code = (
        {translation.moved(n) for n, line in enumerate(code.split(b"\n"), 1) if line.strip()}
        for code in (translation.code, stripped.code)
    )
    blank = had_code - has_code
    return Stripped(
        b"\n".join(b"" if n in blank else line for n, line in enumerate(source.split(b"\n"), 1)),
        stripped.import_words,
        {(translation.moved(line), name): n for (line, name), n in stripped.counts.items()},
        set(map(translation.moved, stripped.call_lines)),
    )
