"""Works out, as tags, the evidence that rests on many files: the public API, open classes,
reflection, and the words that mean a class or a file."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct

from codehop_ingest.usage.evidence import ProjectEvidence, Searches
from codehop_ingest.usage.project_index import ProjectIndex, of_files
from codehop_ingest.usage.rows import Tag, TagUse
from codehop_ingest.usage.subtype_scans import scanned
from codehop_ingest.usage.text_files import words_by_reason
from codehop_ingest.words import file_word
from codehop_queries.model.implicit import Implicit


class Reach(Struct):
    """One language's. All its numbers are tags."""

    public: list[int]
    documented: list[int]
    declared: dict[Implicit, list[int]]
    by_words: dict[Implicit, list[int]]
    opened: list[int]
    """The members that external code may know."""
    used: dict[int, list[str | None]]
    """By a class's members, what each base of it or of its subclasses uses."""
    external_methods: str
    in_code: Searches
    in_tests: Searches


def write_reach(index: ProjectIndex) -> None:
    conventions, in_code = index.conventions, ProjectEvidence(index, is_test=False)
    opened, used = set[str](), defaultdict[str, set[str | None]](set)
    for cls in index.classes:  # A mixin shares its subclasses' fate.
        opened.update(cls.lineage if cls.is_open else ())
        for each in cls.lineage if cls.used else ():
            used[each].update(cls.used)
    declared = [
        *index.entry_points_in(conventions.entry_files),
        *conventions.other_uses(index),
        *scanned(index),
        *((tag, Implicit.OUTSIDE_OVERRIDE) for tag in in_code.escaping_members()),
    ]
    reach = Reach(
        index.exposed(conventions.public_api(index)),
        index.exposed(_documented(index)),
        _by_reason(index, declared),
        _by_reason(index, _named_by_words(index)),
        sorted(map(Tag.MEMBER.of, opened)),
        {Tag.MEMBER.of(cls): sorted(used[cls], key=str) for cls in sorted(used)},
        conventions.external_methods(index).pattern,
        in_code.searches(),
        ProjectEvidence(index, is_test=True).searches(),
    )
    index.builder.write(f"reach {index.program.name}", reach)


def _documented(index: ProjectIndex) -> Iterator[int]:
    """What the documented names lead to, and the exports of the documented modules."""
    builder, files = index.builder, index.files
    names = builder.among("documented", (name for file in files for name in file.by_name))
    for file in files:
        yield from (tag for name in names.intersection(file.by_name) for tag in file.by_name[name])
    modules = builder.among("documented module", (file.name for file in files))
    yield from of_files(Tag.EXPORTED, (file for file in files if file.name in modules))


def _named_by_words(index: ProjectIndex) -> Iterator[TagUse]:
    """A script's path means its default export, or all its exports if no code imports it.

    Whoever loads a class by its dotted path may call its methods, with no base to declare them.
    """
    meant = defaultdict[str, list[int]](list)
    for cls in (each for each in index.classes if each.name and index.conventions.loaders):
        meant[f".{cls.name}"] += map(Tag.VISIBLE_MEMBER.of, cls.lineage)
    if index.conventions.imports_paths:
        alone = set(index.never_imported)
        for file in index.files:
            kind = Tag.EXPORTED if file in alone else Tag.DEFAULT_EXPORT
            meant[file_word(file.path)].append(kind.of(file.path))
    for reason, words in words_by_reason(index.builder, index.program, meant):
        yield from ((tag, reason) for word in words for tag in meant[word])


def _by_reason(index: ProjectIndex, uses: Iterable[TagUse]) -> dict[Implicit, list[int]]:
    tags = defaultdict(list)
    for tag, reason in uses:
        tags[reason].append(tag)
    return {reason: index.covered(tags[reason]) for reason in sorted(tags)}
