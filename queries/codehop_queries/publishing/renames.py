"""Rename detection: which of an update's new nodes are deleted ones that were moved or renamed.

Users' additions follow these matches. It compares the code's text, so it needs no git. Files are
matched first, then types, then the rest, and a match takes its members along. A pair must be each
other's clear best: a wrong match is worse than none, which only leaves an addition aside.
"""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from posixpath import basename, dirname
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")

_TOKEN = re.compile(r"\w+|[^\w\s]")
_STUB = re.compile(r"(pass|\. \. \.|\{ \}|NotImplemented\w*( \( \))?( ; \})?)( ;)?$")
_STUB_TOKENS = 20
# Words that say nothing about which code this is.
_FILLER = frozenset(
    """_ def fn func function class struct interface self this return pub public private protected
    static final const let var void async await export default new None null nil True False true
    false""".split()  # noqa: SIM905
)
_GROUPS = {"interface": "class", "method": "function"}
_ROUNDS = ("file", "class", "function", "variable")

_MARGIN = 0.1
"""How far a match must be ahead of its rival, in similarity."""
_NAME_BONUS = 0.15
_NEARLY_EQUAL = 0.85
"""The similarity that a renamed file needs, and whatever was both renamed and moved."""
_CANDIDATES = 8
"""The most nodes that one is compared with for each reason, which keeps the work linear."""


class _Threshold(NamedTuple):
    """What a match needs: a similarity, and so many distinct words if equal and if edited."""

    similarity: float
    words_if_equal: int
    words_if_edited: int


# By whether the name is the same, and whether the place is.
_NEEDED = {
    (True, True): _Threshold(0.3, 0, 0),  # An overload whose parameters changed.
    (True, False): _Threshold(0.55, 0, 2),
    (False, True): _Threshold(0.7, 1, 4),
    (False, False): _Threshold(_NEARLY_EQUAL, 3, 6),
}


class Successor(NamedTuple):
    """A vanished node's new id, or else its old one and a fingerprint to know it by later."""

    id: str
    fingerprint: str | None


class Snapshot:
    """The nodes that only one version of a project has, as properties, and their files' text."""

    def __init__(self, nodes: Iterable[Mapping[str, Any]], texts: Mapping[str, bytes]) -> None:
        files = {path: _Text(text) for path, text in texts.items()}
        self.nodes = {
            row["id"]: _Node(row, files[row["file"]]) for row in nodes if row.get("file") in files
        }
        self.members: dict[str, list[_Node]] = defaultdict(list)
        for node in self.nodes.values():
            self.members[node.parent].append(node)
        for node in self.nodes.values():
            if node.group == "file":
                # Licences and imports are much alike in all files, so they are left out.
                node.first = min((each.first for each in self.members[node.id]), default=1)


def find_successors(
    lost: Mapping[str, str | None], old: Snapshot, new: Snapshot
) -> dict[str, Successor]:
    """What became of the ids in `lost`, which has the fingerprints of those that went earlier."""
    found = _Matching(old, new).run() if lost.keys() & old.nodes.keys() else {}
    result = {id: Successor(found[id], None) for id in lost.keys() & found.keys()}

    unmatched = [old.nodes[id] for id in lost.keys() & old.nodes.keys() - found.keys()]
    names = {node.title for node in unmatched}
    # A node with a double, on either side, could later be mistaken for it.
    versions = Counter(
        node.fingerprint
        for node in (*old.nodes.values(), *new.nodes.values())
        if node.title in names
    )
    for node in unmatched:
        result[node.id] = Successor(
            node.id, node.fingerprint if versions[node.fingerprint] == 1 else None
        )

    earlier = _grouped((id for id in lost if lost[id] and id not in old.nodes), lost.get)
    if earlier:
        taken = set(found.values())
        fresh = (node for node in new.nodes.values() if node.id not in taken)
        for fingerprint, nodes in _grouped(fresh, lambda node: node.fingerprint).items():
            ids = earlier.get(fingerprint, [])
            if len(ids) == len(nodes) == 1:
                result[ids[0]] = Successor(nodes[0].id, None)
    return result


class _Text:
    def __init__(self, content: bytes) -> None:
        self._content = content

    @cached_property
    def lines(self) -> list[str]:
        return self._content.decode(errors="replace").split("\n")

    @cached_property
    def terms(self) -> Counter[Hashable]:
        return Counter(_terms(_words(_TOKEN.findall("\n".join(self.lines)))))


class _Node:
    def __init__(self, row: Mapping[str, Any], text: _Text) -> None:
        self.id: str = row["id"]
        self.name: str = row["name"]
        self.file: str = row["file"]
        self.group: str = _GROUPS.get(row["kind"], row["kind"])
        self.text = text
        self.first: int = row.get("first_line") or row.get("line") or 1
        self.last: int | None = None if self.group == "file" else row.get("end_line") or self.first
        # An id reads `path::Owner.name(types)#2`.
        path = self.id.removeprefix(f"{self.file}::").partition("(")[0]
        owner = "" if self.group in ("file", "route") else path.rpartition(f".{self.name}")[0]
        self.title = f"{owner}.{self.name}"
        self.parent = "" if self.group == "file" else f"{self.file}::{owner}".removesuffix("::")

    @cached_property
    def tokens(self) -> list[str]:
        """Its code, without its own name."""
        code = "\n".join(self.text.lines[self.first - 1 : self.last])
        return ["_" if token == self.name else token for token in _TOKEN.findall(code)]

    @cached_property
    def digest(self) -> str:
        return _digest(self.tokens)

    @cached_property
    def terms(self) -> Counter[Hashable]:
        return Counter(_terms(_words(self.tokens)))

    @cached_property
    def words(self) -> int:
        """How much it says that is its own. An empty body says nothing."""
        is_stub = len(self.tokens) < _STUB_TOKENS and _STUB.search(" ".join(self.tokens))
        return 0 if is_stub else len(set(_words(self.tokens)))

    @cached_property
    def fingerprint(self) -> str | None:
        return _digest([self.group, self.title, self.digest]) if self.words else None


class _Matching:
    def __init__(self, old: Snapshot, new: Snapshot) -> None:
        self._old, self._new = old, new
        self._found: dict[str, str] = {}
        self._taken: set[str] = set()

    def run(self) -> dict[str, str]:
        for group in _ROUNDS:
            # Owners come before their members, which they may take along.
            for old, new in sorted(self._pairs(group), key=lambda pair: len(pair[0].id)):
                self._accept(old, new)
            if group == "file":
                self._match_folders()
        self._match_files_by_members()
        self._match_routes()
        return self._found

    def _free(self, group: str) -> tuple[list[_Node], list[_Node]]:
        return (
            [n for n in self._old.nodes.values() if n.group == group and n.id not in self._found],
            [n for n in self._new.nodes.values() if n.group == group and n.id not in self._taken],
        )

    def _accept(self, old: _Node, new: _Node) -> None:
        if old.id in self._found or new.id in self._taken or old.group != new.group:
            return
        self._found[old.id] = new.id
        self._taken.add(new.id)
        for member in self._old.members.get(old.id, ()):
            rest = member.id.removeprefix(old.id)
            if member.name == old.name:  # A constructor that is named after its class.
                rest = rest.replace(old.name, new.name, 1)
            if twin := self._new.nodes.get(new.id + rest):
                self._accept(member, twin)

    def _pairs(self, group: str) -> Iterator[tuple[_Node, _Node]]:
        olds, news = self._free(group)
        if not (olds and news):
            return
        index: dict[Hashable, list[_Node]] = defaultdict(list)
        for new in news:
            for key in (*_keys(new, new.parent), *new.terms):
                index[key].append(new)
        rivals: dict[_Node, list[tuple[float, _Node]]] = defaultdict(list)
        for old in olds:
            rare = (index[term] for term in old.terms if len(index[term]) <= _CANDIDATES)
            alike = Counter(new for holders in rare for new in holders).most_common(_CANDIDATES)
            keyed = (
                new for key in _keys(old, self._place(old)) for new in index[key][:_CANDIDATES]
            )
            for new in {*keyed, *(new for new, _ in alike)}:
                score = _similarity(old, new) + _NAME_BONUS * self._has_same_name(old, new)
                rivals[old].append((score, new))
                rivals[new].append((score, old))
        best = {node: _clear_best(scored) for node, scored in rivals.items()}
        for old in olds:
            match = best.get(old)
            if match and best[match] is old and self._is_convincing(old, match):
                yield old, match

    def _place(self, old: _Node) -> str:
        return self._found.get(old.parent, old.parent)

    def _has_same_name(self, old: _Node, new: _Node) -> bool:
        return old.title == new.title or (old.name == new.name and self._place(old) == new.parent)

    def _is_convincing(self, old: _Node, new: _Node) -> bool:
        has_same_name = self._has_same_name(old, new)
        if old.group == "file":
            is_in_place = not has_same_name and dirname(old.file) == dirname(new.file)
        else:
            is_in_place = self._place(old) == new.parent
            if not is_in_place and not self._may_have_left(old, new):
                return False
        needed = _NEEDED[has_same_name, is_in_place]
        if not has_same_name and old.group == "file":
            needed = needed._replace(similarity=_NEARLY_EQUAL)
        if old.digest == new.digest:
            return bool(old.tokens) and old.words >= needed.words_if_equal
        if old.words < needed.words_if_edited or _similarity(old, new) < needed.similarity:
            return False
        if has_same_name or old.group == "file":
            return True
        # Neighbours often share a pattern, so what set the old one apart must be there too.
        own = [term for term, count in old.terms.items() if old.text.terms[term] <= count]
        return 2 * sum(term in new.terms for term in own) > len(own)

    def _may_have_left(self, old: _Node, new: _Node) -> bool:
        """Whether like code in another place is a sign of a move, and not only of a habit."""
        if old.group == "variable" and old.title != new.title:
            return False
        # A deleted type and an unrelated new one may well have a member in common.
        was, now = self._old.nodes.get(old.parent), self._new.nodes.get(new.parent)
        if not (was and now) or "file" in (was.group, now.group):
            return True
        return was.id in self._found or now.id in self._taken

    def _match_folders(self) -> None:
        """Files that text cannot tell apart, such as empty ones, go where their folder went."""
        went: dict[str, set[str]] = defaultdict(set)
        for old_id, new_id in self._found.items():
            if self._old.nodes[old_id].group == "file":
                was, now = dirname(old_id), dirname(new_id)
                went[was].add(now)
                while was and now and basename(was) == basename(now):
                    was, now = dirname(was), dirname(now)
                    went[was].add(now)
        claims = defaultdict(list)
        for old in self._free("file")[0]:
            folder = dirname(old.id)
            while folder and folder not in went:
                folder = dirname(folder)
            if len(went.get(folder, ())) == 1:
                path = f"{min(went[folder])}/{old.id.removeprefix(folder).lstrip('/')}".lstrip("/")
                new = self._new.nodes.get(path)
                if new and _similarity(old, new) >= _NEEDED[True, False].similarity:
                    claims[new].append(old)
        for new, olds in claims.items():
            if len(olds) == 1:
                self._accept(olds[0], new)

    def _match_files_by_members(self) -> None:
        """A file became the one that got most of its members, if they are most of that one's."""
        for old in self._free("file")[0]:
            members = self._old.members.get(old.id, ())
            went = Counter(
                self._new.nodes[self._found[n.id]].parent for n in members if n.id in self._found
            )
            for id, count in went.most_common(1):
                if id in self._new.nodes and 2 * count > max(
                    len(members), len(self._new.members[id])
                ):
                    self._accept(old, self._new.nodes[id])

    def _match_routes(self) -> None:
        """A route is its method and path, wherever it is declared."""
        olds, news = (_grouped(nodes, lambda node: node.name) for nodes in self._free("route"))
        for name in olds.keys() & news.keys():
            if len(olds[name]) == len(news[name]) == 1:
                self._accept(olds[name][0], news[name][0])


def _keys(node: _Node, place: str) -> list[Hashable]:
    """What makes two nodes worth comparing. No term is a tuple of three."""
    return [
        ("text", node.digest, ""),
        ("text", node.digest, node.title),
        ("title", node.title, ""),
        ("place", place, node.name),
    ]


def _similarity(old: _Node, new: _Node) -> float:
    if old.digest == new.digest:
        return 1.0
    return 2 * (old.terms & new.terms).total() / (old.terms.total() + new.terms.total() or 1)


def _clear_best(scored: list[tuple[float, _Node]]) -> _Node | None:
    (score, best), *others = sorted(scored, key=lambda each: -each[0])
    return best if not others or score - others[0][0] >= _MARGIN else None


def _words(tokens: Iterable[str]) -> list[str]:
    return [
        each for each in tokens if each not in _FILLER and (each[0].isalnum() or each[0] == "_")
    ]


def _terms(words: Sequence[str]) -> list[Hashable]:
    return [*words, *pairwise(words)]


def _digest(tokens: Iterable[str]) -> str:
    return hashlib.blake2b(" ".join(tokens).encode(), digest_size=12).hexdigest()


def _grouped(items: Iterable[T], key: Callable[[T], Hashable]) -> dict[Hashable, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups
