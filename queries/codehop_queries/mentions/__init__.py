"""Mentions: the lines that spell a symbol's name and that no edge explains.

The stored texts are searched as grep would search them. Then what the graph or the line itself
shows to mean something else is left out, and the rest is ranked.
"""

import math
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import accumulate, groupby
from pathlib import PurePosixPath
from threading import Event
from typing import Any, NamedTuple

from codehop_queries.db.view import View
from codehop_queries.mentions.files import Holder, StoredFile, holders_of, read_files
from codehop_queries.mentions.likelihood import Likelihood, likelihood, receiver_of
from codehop_queries.mentions.namesakes import Explained, Place, explained_lines, external_calls
from codehop_queries.mentions.occurrences import Context, Occurrence, occurrences
from codehop_queries.mentions.subject import Subject
from codehop_queries.model.answers import UNREAD, Mention, MentionFile, Mentions
from codehop_queries.model.options import TRACE_LIMIT
from codehop_queries.model.runtime import Runtimes

MOST_BYTES = 700_000
"""If the files that hold a name are larger when compressed, only the likeliest are searched."""
_BOUNDED_BYTES, _BOUNDED_WORDS = 500_000, 350
"""How much such a search fetches, and after how many unexplained words it reads no further file."""
_SECONDS_FOR_TURN = 0.02
"""How long a search waits for its turn. A question that fails never gives it one."""
_NAMED_KINDS = ("class", "interface", "function", "method", "variable", "file")
_CHARACTERS_SHOWN = 80
"""On each side of the name."""


class _Candidate(NamedTuple):
    """They sort with the likeliest first."""

    is_folded: bool
    is_prose: bool
    doubt: int
    path: str
    line: int
    found: Occurrence
    folded: str | None


def seek_mentions(
    view: View,
    runtimes: Runtimes,
    nodes: Iterable[Mapping[str, Any]],
    limit: int,
    turn: Event | None = None,
) -> Future[Mentions]:
    """Start `mentions_of`, so that the server scans its word lists during a question's own work.

    Reading the texts holds Python's lock, which would keep the question from sending its next
    statement. So that waits for its `turn`, which is to be set when the server has a long one.
    """
    beside = ThreadPoolExecutor(1)
    seeking = beside.submit(mentions_of, view, runtimes, nodes, limit, turn=turn)
    beside.shutdown(wait=False)
    return seeking


def mentions_of(
    view: View,
    runtimes: Runtimes,
    nodes: Iterable[Mapping[str, Any]],
    limit: int,
    listed: Container[Place] | None = None,
    turn: Event | None = None,
) -> Mentions:
    """The mentions of some nodes, each with its id, name, kind, file and language.

    An answer that promises every place to edit gives those that it has `listed`. Any other use
    is then a mention, even if an edge explains it. For that answer, and for a `limit` above the
    usual ones, every file is searched however common the name is.
    """
    named = (node for node in nodes if node["kind"] in _NAMED_KINDS and node["file"])
    subjects = [each for each in (Subject(node, runtimes) for node in named) if each.needles]
    if not subjects:
        return _answer([], limit)
    # A name's own spelling comes first, since a word list is read only until one is found.
    needles = list(dict.fromkeys(needle for each in subjects for needle in each.needles))
    hints = sorted({f" {each.owner} " for each in subjects if each.owner})
    holders = holders_of(view, needles, hints)
    is_bounded = sum(each.size for each in holders) > MOST_BYTES * len(subjects)
    is_bounded = is_bounded and listed is None and limit <= TRACE_LIMIT

    def search_in(holders: list[Holder], enough: float) -> _Search:
        paths = [each.path for each in holders]
        search = _Search(view, subjects, explained_lines(view, subjects, listed, paths))
        files = read_files(view, runtimes, holders)
        if turn:
            turn.wait(_SECONDS_FOR_TURN)
        search.read(files, enough)
        return search

    if is_bounded:
        search = search_in(_likeliest(holders, subjects), _BOUNDED_WORDS * len(subjects))
    else:
        search = search_in(holders, math.inf)
    candidates = search.candidates()
    unread = [each for each in holders if each.path not in search.paths]
    if unread and not candidates:  # An empty answer must be an all-clear.
        candidates, unread = search_in(unread, math.inf).candidates(), []
    answer = _answer(candidates, limit)
    answer["mention_files"] += [
        MentionFile(file=path, lines=[], folded=UNREAD) for path in sorted(h.path for h in unread)
    ]
    return answer


def _likeliest(holders: list[Holder], subjects: list[Subject]) -> list[Holder]:
    """As many as fit `_BOUNDED_BYTES` for each subject, starting with those that define them."""
    homes = {each.file for each in subjects}
    ranked = sorted(holders, key=lambda each: (each.name not in homes, each.rank()))
    sizes = accumulate(each.size for each in ranked)
    room = _BOUNDED_BYTES * len(subjects)
    return [each for each, size in zip(ranked, sizes, strict=True) if size <= room]


class _Search:
    """Gathers the candidates of some subjects, file by file."""

    def __init__(self, view: View, subjects: list[Subject], explained: list[Explained]) -> None:
        self._view = view
        self._found = [
            (*pair, list[_Candidate]()) for pair in zip(subjects, explained, strict=True)
        ]
        self._shown: dict[str, set[int]] = defaultdict(set)
        for path, lines in (pair for each in explained for pair in each.own.items()):
            self._shown[path] |= lines
        self.paths: set[str] = set()
        """Of the files that have been read."""

    def read(self, files: Iterable[StoredFile], enough: float) -> None:
        words = 0
        for file in files:
            self.paths.add(file.path)
            for subject, known, own in self._found:
                found = list(occurrences(file, subject, self._shown[file.path], known.others))
                own += _candidates(subject, file, known, found)
                words += len(found)
            if words >= enough:
                break

    def candidates(self) -> list[_Candidate]:
        """Less the calls that leave the project."""
        return [each for found in self._found for each in self._inside(*found)]

    def _inside(
        self, subject: Subject, known: Explained, own: list[_Candidate]
    ) -> list[_Candidate]:
        calls = [c for c in own if c.found.after.startswith("(") and _is_lone_call(c, subject)]
        external = external_calls(self._view, subject.name, {each.path for each in calls})
        outside = {(each.path, each.line) for each in calls} & external
        # Where the name means only something else, so does the line that imports it.
        foreign = {path for path, *_ in (*outside, *known.others)} - known.own.keys()
        return [
            each
            for each in own
            if (each.path, each.line) not in outside
            if not (each.path in foreign and _is_bare(each, subject))
        ]


def _candidates(
    subject: Subject, file: StoredFile, known: Explained, spelled: list[Occurrence]
) -> Iterator[_Candidate]:
    """The likeliest occurrence on each line that may mean the subject."""
    nearness = None
    for line, on_line in groupby(spelled, key=lambda each: each.line):
        is_related = (file.path, line) in known.related
        judged = [
            (level, each)
            for each in on_line
            for level in [Likelihood.STRONG if is_related else likelihood(subject, file, each)]
            if level is not None
        ]
        if any((file.path, line, each.word) in known.others for _, each in judged):
            judged = _unexplained(judged, file.path, known)
        if not judged:
            continue
        level, found = max(judged, key=lambda pair: pair[0])
        if nearness is None:
            nearness = _nearness(subject, file)
        folded = file.folded(subject.file)
        is_prose = level is Likelihood.PROSE
        # `order.total` is likelier to be that of `Order` than that of `Cart`.
        receiver = receiver_of(found.before).lower().replace("_", "")
        is_others = receiver != subject.owner.lower() and receiver in known.other_owners
        doubt = 0 if is_others else -level - nearness
        yield _Candidate(bool(folded), is_prose, doubt, file.path, line, found, folded)


def _unexplained(
    judged: list[tuple[Likelihood, Occurrence]], path: str, known: Explained
) -> list[tuple[Likelihood, Occurrence]]:
    """An edge has no column, so it explains a word only if its line has no more uses than edges."""
    uses = defaultdict(set)
    for _, each in judged:
        if each.context is not Context.COMMENT:
            receiver = receiver_of(each.before)
            is_other_value = each.before.endswith(".") and not receiver
            uses[each.word].add((each.context, each.start if is_other_value else receiver))
    return [
        (level, each)
        for level, each in judged
        if not 0 < known.others.get((path, each.line, each.word), 0) >= len(uses[each.word])
    ]


def _nearness(subject: Subject, file: StoredFile) -> int:
    """A file that also names the member's type is likelier to mean it, and a test matters less."""
    names_owner = subject.owner and (
        subject.owner in file.text or subject.owner.lower() in file.text
    )
    return 2 * bool(names_owner or file.path == subject.file) - file.is_test


def _is_lone_call(candidate: _Candidate, subject: Subject) -> bool:
    found = candidate.found
    is_alone = subject.name not in found.before and subject.name not in found.after
    return found.context is Context.CODE and found.word == subject.name and is_alone


def _is_bare(candidate: _Candidate, subject: Subject) -> bool:
    """Whether it is code that names no member, and says nothing of the subject's module."""
    found = candidate.found
    module = PurePosixPath(subject.file).stem
    is_bare = found.context is Context.CODE and not found.before.endswith(".")
    return is_bare and not subject.is_member and module not in found.before + found.after


def _answer(candidates: list[_Candidate], limit: int) -> Mentions:
    """If the list must be cut, each file keeps its likeliest line before any keeps a second."""
    files: dict[str, dict[int, _Candidate]] = defaultdict(dict)
    rows: list[_Candidate] = []
    firsts = []
    for each in sorted(candidates, key=lambda each: each[:5]):
        lines = files[each.path]
        if not lines:
            firsts.append(len(rows))
        if not lines or not (each.folded or each.line in lines):
            rows.append(each)
        lines.setdefault(each.line, each)
    kept = list(dict.fromkeys([*firsts, *range(len(rows))]))[:limit]
    return Mentions(
        mentions=[_mention(rows[n]) for n in sorted(kept)],
        mentions_total=len(rows),
        mention_files=[
            MentionFile(file=first.path, lines=sorted(files[first.path]), folded=first.folded)
            for first in map(rows.__getitem__, firsts)
        ],
    )


def _mention(candidate: _Candidate) -> Mention:
    found = candidate.found
    before, after = found.before.lstrip(), found.after.rstrip()
    if len(before) > _CHARACTERS_SHOWN:
        before = "…" + before[-_CHARACTERS_SHOWN:]
    if len(after) > _CHARACTERS_SHOWN:
        after = after[:_CHARACTERS_SHOWN] + "…"
    return Mention(file=candidate.path, line=candidate.line, text=before + found.word + after)
