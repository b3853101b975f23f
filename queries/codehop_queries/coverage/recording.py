"""Turns a tool's report into a recording of one version of a project, or refuses it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import UTC, datetime
from functools import reduce
from operator import or_
from typing import NamedTuple, NoReturn

from codehop_queries.coverage.attribution import attribute, fits
from codehop_queries.coverage.names import Match, Matcher, Run
from codehop_queries.coverage.once import BlindSpots
from codehop_queries.coverage.paths import match_paths
from codehop_queries.coverage.sources import Source, read_sources
from codehop_queries.coverage.storage import Entry, Header, Part, RecordedTest, as_bytes, packed
from codehop_queries.db.view import View
from codehop_queries.errors import RequestError
from codehop_queries.impact.outline import read_outline
from codehop_queries.impact.question import runner_of
from codehop_queries.model.answers import Answer
from codehop_queries.model.coverage import HOW_TO_RECORD, Context, Report
from codehop_queries.model.runtime import Runtimes
from codehop_queries.model.schema import TEMPLATE

_MOST_NAMED = 3


class Recorded(Answer):
    """What was stored. `files` counts those measured, and `functions` those that a test ran."""

    format: str
    tests: int
    suite_size: int
    files: int
    functions: int
    bytes: int
    warnings: list[str]


class Recording(NamedTuple):
    answer: Recorded
    parts: list[Part]


def record(
    view: View,
    runtimes: Runtimes,
    report: Report,
    edited_among: Callable[[Collection[str]], Collection[str]],
) -> Recording:
    """`edited_among` picks those of some files that were not as indexed when the tests ran."""
    digests = dict(view.run("coverage/digests")[0]["digests"])
    sources = read_sources(view, runtimes, digests)
    # A template's lines are those of the code that it was compiled to.
    code = {path for path, each in sources.items() if each.symbols[0].language != TEMPLATE}
    if not (paths := match_paths(report.ran, code)):
        _refuse(f"None of its files, such as {_some(report.ran)}, is in project {view.name!r}.")
    tests = _Tests(view, runtimes, sources, report)
    files = _Files(sources, tests, report, paths, edited_among(set(paths.values())))
    if 2 * len(files.unfit) > len(files.unfit) + len(files.fit):
        version = f"commit {view.commit[:12]}" if view.commit else "the files as last indexed"
        raise RequestError(
            f"The recording is not of the code in the graph, which holds {version}: see "
            f"{_some(files.unfit)}. Index the code that the tests ran, and try again."
        )
    ran = {id: tests.within(bits) for id, bits in files.functions.items()}
    blind = BlindSpots(sources, ran, files.loaded)
    once = blind.run_once({id: tests.around(bits) for id, bits in files.functions.items()})
    once |= {id for id, bits in files.functions.items() if bits & tests.outside}
    sharing = blind.sharing()
    launching, around_launches = blind.launchers()
    partial = tests.partial | files.in_unfit | launching | tests.under(around_launches)
    entries = {
        path: {
            each.id: Entry(
                source.fingerprints[each.id],
                each.is_case,
                as_bytes(ran.get(each.id, 0)),
                each.id in ran and each.id not in once,
                as_bytes(sharing.get(each.id, 0) & ~ran.get(each.id, 0)),
                source.shape(each) if each.is_function and not each.is_test else None,
            )
            for each in source.symbols
        }
        for path, source in sources.items()
    }
    now = datetime.now(UTC).isoformat(timespec="seconds")
    listed = [RecordedTest(run.case.id, run.runner, run.runner_id) for run in tests.runs]
    header = Header(
        view.commit, view.project.dirty, view.generation, now, listed, as_bytes(partial)
    )
    parts = packed(header, entries, digests)
    answer = Recorded(
        **view.answer,
        format=report.format,
        tests=len({run.case.id for run in tests.runs}),
        suite_size=tests.suite_size,
        files=len(files.fit),
        functions=sum(map(bool, ran.values())),
        bytes=sum(len(content) for _, _, content in parts),
        warnings=_warnings(tests.unknown, files.unfit),
    )
    return Recording(answer, parts)


class _Tests:
    """The recorded tests. Each has a bit, and another for its set-up. `outside` is for none."""

    def __init__(
        self, view: View, runtimes: Runtimes, sources: Mapping[str, Source], report: Report
    ) -> None:
        suite = _suite(view, runtimes)
        self.suite_size = len({run.case.id for run in suite})
        symbols = (each for source in sources.values() for each in source.symbols)
        matcher = Matcher(suite, {s.id: s.qualified_name for s in symbols if s.qualified_name})
        contexts = {c for ran in report.ran.values() for c, lines in ran.items() if lines}
        matches = {name: matcher.match(name) for name in {c.test for c in contexts} - {""}}
        self.unknown = [name for name, match in matches.items() if match is None]
        known = {name: match for name, match in matches.items() if match}
        if len(known) < max(len(self.unknown), 1):
            _refuse(
                f"Its tests, such as {_some(self.unknown)}, are not those of project {view.name!r}."
            )
        positions = sorted({position for match in known.values() for position in match.runs})
        self.runs = [suite[position] for position in positions]
        self._numbers = {position: number for number, position in enumerate(positions)}
        self._named = {name: self._bits(match) for name, match in known.items()}
        self._all = (1 << len(self.runs)) - 1
        self.outside = 1 << 2 * len(self.runs)
        # A test that was only set up may have been skipped.
        begun = (c.test for c in contexts if c.test in known and not c.is_around)
        whole = (self._named[name] for name in begun if not known[name].is_ambiguous)
        self.partial = self._all & ~reduce(or_, whole, 0)

    def of(self, context: Context) -> int:
        """A test that the graph lacks counts as none, so what it ran is left to the graph."""
        bits = self._named.get(context.test)
        return self.outside if bits is None else bits << len(self.runs) * context.is_around

    def within(self, bits: int) -> int:
        return bits & self._all | self.around(bits)

    def around(self, bits: int) -> int:
        return bits >> len(self.runs) & self._all

    def under(self, ids: Collection[str]) -> int:
        """The tests that are, or lie in, one of some symbols and files."""
        bits = 0
        for number, (item, case, _, _) in enumerate(self.runs):
            holders = (
                case.id,
                item.file,
                *(each.parent.id for each in (item, case) if each.parent),
            )
            bits |= any(each in ids for each in holders) << number
        return bits

    def _bits(self, match: Match) -> int:
        return sum(1 << self._numbers[position] for position in match.runs)


class _Files:
    """The measured files. Nothing is taken from one whose text is not what the tests ran."""

    def __init__(
        self,
        sources: Mapping[str, Source],
        tests: _Tests,
        report: Report,
        paths: Mapping[str, str],
        edited: Collection[str],
    ) -> None:
        self.fit: list[str] = []
        self.unfit: list[str] = []
        self.in_unfit = 0
        self.functions: dict[str, int] = {}
        self.loaded: dict[str, int] = {}
        """By file, the tests that loaded it for others too."""
        ran: dict[str, dict[int, int]] = {path: defaultdict(int) for path in paths.values()}
        watched: dict[str, int] = defaultdict(int)
        for written, path in paths.items():
            watched[path] |= (report.watched or {}).get(written, 0)
            for context, lines in report.ran[written].items():
                ran[path][lines] |= tests.of(context)
        watches_all = report.watched is None
        for path, by_lines in ran.items():
            if path in edited or not fits(sources[path], reduce(or_, by_lines, 0), watches_all):
                self.unfit.append(path)
                self.in_unfit |= tests.within(reduce(or_, by_lines.values(), 0))
                continue
            self.fit.append(path)
            functions, loaders = attribute(
                sources[path], by_lines, None if watches_all else watched[path], tests.outside
            )
            self.functions |= functions
            users = reduce(or_, functions.values(), 0)
            if watches_all or not users or users & ~loaders:
                self.loaded[path] = tests.within(loaders)


def _suite(view: View, runtimes: Runtimes) -> list[Run]:
    suite = read_outline(view, runtimes).suite
    return [Run(item, suite.origin(item), *runner_of(item)) for item in suite.runs]


def _warnings(unknown: Collection[str], unfit: Collection[str]) -> list[str]:
    kinds = (
        (unknown, "Some recorded tests are not in the graph"),
        (unfit, "Some files are not as indexed"),
    )
    return [
        f"{what} ({len(names):,}), such as {_some(names)}. The graph chooses the tests for them."
        for names, what in kinds
        if names
    ]


def _some(names: Iterable[str]) -> str:
    return ", ".join(f"{name!r:.200}" for name in sorted(names)[:_MOST_NAMED])


def _refuse(reason: str) -> NoReturn:
    raise RequestError(f"Cannot use the recording. {reason} {HOW_TO_RECORD}")
