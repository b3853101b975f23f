"""A project as one process sees it: files that load when they are needed, and the resolver's tasks.

The tasks of a stage read only the tables of earlier stages. A *subject* is a file's path, or all
the stubs of a language.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from codehop_ingest import expressions as e
from codehop_ingest.facts import FileFacts, ScopeKind
from codehop_ingest.language import Language, Rules
from codehop_ingest.resolve.api import unit_keys
from codehop_ingest.resolve.argument_inference import setters_in
from codehop_ingest.resolve.engine import Engine, Sources
from codehop_ingest.resolve.excerpts import Excerpts
from codehop_ingest.resolve.members import name_rows
from codehop_ingest.resolve.modules import Heading
from codehop_ingest.resolve.part import Phase
from codehop_ingest.resolve.program import File, Program
from codehop_ingest.resolve.rounds import FEEDING, Rounds
from codehop_ingest.resolve.sites.collect import Site, stored_names, walked
from codehop_ingest.resolve.spelling import names_in
from codehop_ingest.resolve.stub_bodies import has_body
from codehop_ingest.resolve.waking import PROJECT, READS
from codehop_ingest.tables import Posted, Rows, Tables, decode, hash_of, postings_row, set_row

STUBS = "\U0010ffff"
"""Starts the subject for a language's stubs, which so comes after all paths."""
NAMED_KINDS = ("member", "method", "function", "setter", "stored", "setting function")
"""The postings that the resolver asks about only for names that a file spells."""
PROJECT_KINDS = ("registry", "structural", "implemented")
"""Those on which any answer may depend. They seldom come or go."""

Results = Iterator[tuple[str, Rows]]


class Project:
    def __init__(
        self,
        tables: Tables,
        languages: Sequence[Language],
        headings: Sequence[Heading],
        manifests: dict[str, str],
        facts_of: Callable[[str], FileFacts],
    ) -> None:
        self.tables, self.manifests, self.facts_of = tables, manifests, cache(facts_of)
        self.unit_keys = cache(unit_keys)
        self.excerpts = cache(lambda file: Excerpts(tables, file, self.sites(file)))
        self.programs = [
            Program(language, own, manifests, self.facts_of)
            for language in languages
            if (own := [each for each in headings if language.reads(each.language)])
        ]
        self._walked = cache(walked)
        """Most files that are loaded for their declarations are never walked."""
        self._sources = Sources(tables, self.programs, lambda file: self._walked(file)[1])
        self.sought_below = self._sources.sought_below
        self._homes = {path: program for program in self.programs for path in program.files}
        self._names = cache(lambda file: names_in(file.facts))
        self.engine = Engine(self._sources, Phase.EXTENSIONS)
        """That of the rounds, once they have begun."""
        self._rounds = Rounds(self.engine, {})

    def file(self, path: str) -> File | None:
        program = self._homes.get(path)
        return program.files[path] if program else None

    def sites(self, file: File) -> list[Site]:
        return self._walked(file)[0]

    def outline(self, subjects: Sequence[str]) -> Results:
        """The names that each file declares and spells."""
        for subject in subjects:
            files = self._files(subject)
            rows = _implicit_rows(subject, files)
            for file in () if subject.startswith(STUBS) else files:
                self.sites(file)  # The walk makes its facts smaller.
                setters = {each.name for each in setters_in(file)} - {""}
                rows |= name_rows(file) | postings_row("setting function", subject, setters)
                rows |= set_row("postings spelled", subject, self._names(file))
            yield subject, rows

    def declare(self, phase: Phase, subjects: Sequence[str]) -> Results:
        """The rows of one of the phases before the rounds."""
        engine, setters = Engine(self._sources, phase), Posted(self.tables, "setting function")
        for subject in subjects:
            files = self._files(subject)
            if phase <= Phase.BASES:  # Cycles are cut where they are entered, so nothing is shared.
                engine = Engine(self._sources, phase)
            match phase:
                case Phase.EXTENSIONS:
                    sites = (it for file in files for it in self.sites(file))
                    feeding = (each for each in sites if each.kind in FEEDING)
                    stored = [name for each in feeding for name in stored_names(each, setters)]
                    rows = postings_row("stored", subject, stored)
                    rows |= engine.hierarchy.extension_rows(files)
                case Phase.BASES:
                    rows = engine.hierarchy.base_rows(files)
                case Phase.NAMED_CLASSES:
                    rows = engine.registry.name_rows(files)
                    rows |= engine.lookups[files[0].program].interface_rows(subject, files)
                case Phase.SETTINGS:
                    rows = engine.registry.setting_rows(files)
                case _:
                    rows = engine.registry.relation_rows(files)
            yield subject, rows

    def run_round(self, number: int, subjects: Sequence[str]) -> Results:
        if not number:
            self.engine = Engine(self._sources, Phase.ROUNDS)
            files = filter(None, map(self.file, subjects))
            self._rounds = Rounds(self.engine, {each: self.sites(each) for each in files})
        return ((file.facts.path, rows) for file, rows in self._rounds.run(number))

    def merge_arrivals(self, targets: Sequence[str]) -> Results:
        return ((each, self.engine.inference.history_rows(each)) for each in targets)

    def finish(self, subjects: Sequence[str]) -> Results:
        """Each file's API, and all that it has read."""
        self._rounds.finish()
        apis, self._rounds = self._rounds.apis, Rounds(self.engine, {})
        for subject in subjects:
            rows, reads = Rows(), {PROJECT}
            for file in self._files(subject):
                reads.update(map(hash_of, file.reads))
                if api := apis.pop(file, None):
                    rows = api.rows()
                    reads.update(self.engine.mentions.of_imports(file))
                    reads |= (
                        self._names(file) | self.engine.mentions.hashes(file.seen) | api.reads()
                    )
                    api.close()
            yield subject, rows | set_row(READS, subject, reads)
        self._names.cache_clear()

    def release(self) -> None:
        """Free what served one stage's tasks to note their reads."""
        for each in (self.unit_keys, self.excerpts, self.engine.mentions.of):
            each.cache_clear()

    def has_changed(self, path: str, excerpts: bytes) -> bool:
        """Whether any of a file's excerpts differs from what a task's row says of it."""
        file = self.file(path)
        return file is None or any(
            self.excerpts(file).digest(self.engine, excerpt) != seen
            for excerpt, seen in decode(excerpts, list[tuple[str, int]])
        )

    def _files(self, subject: str) -> list[File]:
        if file := self.file(subject):
            return [file]
        program = next(each for each in self.programs if STUBS + each.name == subject)
        return list(program.stubs.values())


def _implicit_rows(subject: str, files: list[File]) -> Rows:
    """The members that may be looked up where no source spells them."""
    names, rules = set[str](), files[0].rules
    for scope in (scope for file in files for scope in file.scopes):
        is_generic = scope.facts.type_parameters and not rules.overloads.by_type
        if scope.kind is ScopeKind.CLASS and is_generic:
            names.update(scope.names)
        elif has_body(scope) and scope.facts.result:
            names.update(it.name for it in e.walk(scope.facts.result) if type(it) is e.Member)
    if not files[0].is_stub:
        return postings_row("implicit", subject, names)
    exports = postings_row("implicit export", subject, [rules.default_export])
    return exports | postings_row("implicit", subject, [*names, *_named_by(rules)])


def _named_by(rules: Rules) -> list[str]:
    members, types = rules.members, rules.types
    return [
        *(step for protocol in rules.protocols.values() for step in protocol.steps),
        *rules.constructors,
        *(rules.call_member, types.converts_from, types.converts_to),
        *(members.catch_all, members.descriptor, getattr(members, "deref", "")),
    ]
