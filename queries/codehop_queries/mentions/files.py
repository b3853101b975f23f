"""The stored files that may spell a name, and what kind of text each is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple

from codehop_queries.db import source
from codehop_queries.db.view import View
from codehop_queries.mentions.resident import ResidentFile, Residents
from codehop_queries.model.runtime import RuntimeModel, Runtimes


class Kind(Enum):
    SOURCE = auto()
    """Code that codehop has resolved."""
    MARKUP = auto()
    SQL = auto()
    DOCUMENT = auto()
    OTHER = auto()
    """Configuration, data, and code in another language."""


_MARKUP = re.compile(
    r"\.(x?html?|jinja2?|j2|njk|twig|tmpl|tpl|gohtml|hbs|mustache|ejs|erb|liquid|jsp|ftlh?|svg)$"
)
_TAG = re.compile(r"\{[{%]")
_SQL = re.compile(r"\.(sql|hql|cql|prisma|graphql|gql|proto|xml)$")
_DOCUMENT = re.compile(
    r"\.(mdx?|markdown|rst|adoc|txt)$|(^|/)(README|CHANGE|NEWS|LICEN[SC]E|NOTICE|AUTHORS)[^/.]*$"
    r"|(^|/)(docs?|locales?|i18n|lang|translations)/|(^|/)messages\w*\.properties$"
)
_MIGRATION = re.compile(
    r"(^|/)(\w*migrations?|migrate|alembic/versions|(liquibase|db)/changelog)/|(^|/)migrations\.\w+$",
    re.IGNORECASE,
)
_GENERATED = re.compile(r"[.-](min|bundle)\.\w+$|(^|/)(dist|vendor|node_modules|third_party)/")
_TESTS = re.compile(r"(^|/)(tests?|testdata|__tests__|__snapshots__)/")


class Holder(NamedTuple):
    """A file that may spell a name, as it is known before its text is read."""

    name: str
    size: int
    """Of its compressed text."""
    has_hint: bool
    language: str | None
    is_test: bool
    generated: str | None

    @property
    def path(self) -> str:
        return self.name.removeprefix(source.SIDE_FILE)

    @property
    def is_for_tests(self) -> bool:
        return self.is_test or (self.language is None and bool(_TESTS.search(self.name)))

    def rank(self) -> tuple[bool, bool, bool, int, str]:
        """Lower for a file that is likelier to need an edit, and then for one quicker to read."""
        is_minor = self.generated or (self.language is None and _is_document(self.name))
        return bool(is_minor), self.is_for_tests, not self.has_hint, self.size, self.name


@dataclass(eq=False)
class StoredFile:
    """`language` is None for a side file, and `runtime` for all that is not resolved as code."""

    path: str
    text: str
    language: str | None
    runtime: RuntimeModel | None
    is_test: bool
    generated: str | None
    local_names: str

    @cached_property
    def kind(self) -> Kind:
        if self.runtime:
            return Kind.SOURCE
        if _SQL.search(self.path):
            return Kind.SQL
        # A mail's template may have a document's extension.
        if self.language or ("template" in self.path and _TAG.search(self.text)):
            return Kind.MARKUP
        if _is_document(self.path):
            return Kind.DOCUMENT
        return Kind.MARKUP if _MARKUP.search(self.path) else Kind.OTHER

    def folded(self, home: str) -> str | None:
        """Why one row stands for it, if so. `home` is the file that defines the name."""
        if self.generated or _GENERATED.search(self.path):
            return self.generated or "generated"
        if self.kind is Kind.DOCUMENT:
            return "documentation"
        # Code that runs migrations lies in such a folder too.
        return "migration" if _MIGRATION.search(self.path) and not _MIGRATION.search(home) else None

    def has_local(self, name: str) -> bool:
        return f" {name} " in self.local_names


def files_holding(view: View, runtimes: Runtimes, needles: list[str]) -> Iterator[StoredFile]:
    """All the `holders_of` some needles, with their texts."""
    return read_files(view, runtimes, holders_of(view, needles, []))


def holders_of(view: View, needles: list[str], hints: list[str]) -> list[Holder]:
    """The files whose word lists hold one of the needles."""
    if texts := Residents.of(view).texts_to_scan(view):
        names, hinted = sorted({*texts.holding(needles), *texts.unlisted}), texts.holding(hints)
        return [_holder(name, texts.files[name], name in hinted) for name in names]
    (row,) = view.run("mentions/files", needles=needles, hints=hints)
    return [Holder(*each) for each in row["files"]]


def read_files(view: View, runtimes: Runtimes, holders: list[Holder]) -> Iterator[StoredFile]:
    """In the order given. The texts are fetched now, and each is unpacked when it is asked for."""
    if texts := Residents.of(view).texts(view):
        return (
            _file(runtimes, each, texts.text_of(each.name), texts.files[each.name].local_names)
            for each in holders
            if each.name in texts.files
        )
    (row,) = view.run("mentions/texts", names=[each.name for each in holders])
    stored = {name: (packed, local_names) for name, packed, local_names in row["files"]}
    return (
        _file(runtimes, each, source.unpack_text(stored[each.name][0]), stored[each.name][1])
        for each in holders
        if each.name in stored
    )


@lru_cache(8192)
def _is_document(path: str) -> bool:
    return bool(_DOCUMENT.search(path))


def _holder(name: str, file: ResidentFile, has_hint: bool) -> Holder:
    return Holder(name, len(file.packed), has_hint, file.language, file.is_test, file.generated)


def _file(runtimes: Runtimes, holder: Holder, text: str, local_names: str) -> StoredFile:
    return StoredFile(
        path=holder.path,
        text=text,
        language=holder.language,
        runtime=runtimes.get(holder.language or ""),
        is_test=holder.is_for_tests,
        generated=holder.generated,
        local_names=f" {local_names} ",
    )
