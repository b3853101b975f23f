"""The stored files that may spell a name, and what kind of text each is."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from codehop_queries.db import source
from codehop_queries.db.view import View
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
        if _DOCUMENT.search(self.path):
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


def files_holding(view: View, runtimes: Runtimes, needles: list[str]) -> list[StoredFile]:
    """The files whose word lists hold one of the needles."""
    (row,) = view.run("mentions/texts", needles=needles)
    return [
        StoredFile(
            path=name.removeprefix(source.SIDE_FILE),
            text=source.unpack(packed).decode(errors="replace"),
            language=language,
            runtime=runtimes.get(language),
            is_test=is_test or (language is None and bool(_TESTS.search(name))),
            generated=generated,
            local_names=f" {local_names} ",
        )
        for name, packed, language, is_test, generated, local_names in row["files"]
    ]
