"""Build constraints: when a Go file is compiled, and whether two files can be compiled together."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from posixpath import basename

_UNIX = frozenset(
    "aix android darwin dragonfly freebsd hurd illumos ios linux netbsd openbsd solaris".split()  # noqa: SIM905
)
_SYSTEMS = _UNIX | {"js", "nacl", "plan9", "wasip1", "windows", "zos"}
_ALSO = {"android": "linux", "illumos": "solaris", "ios": "darwin"}
_PROCESSORS = frozenset(
    "386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc ppc64 ppc64le riscv riscv64 "  # noqa: SIM905
    "s390 s390x sparc sparc64 wasm".split()
)
_TOKEN = re.compile(r"&&|\|\||[!()]|[\w.]+")
_MOST_FREE_TAGS = 8
_MOST_TOKENS = 300

_IGNORED = "ignore"


def condition_of(path: str, comments: Sequence[str]) -> str:
    """A file's constraint, from its name and the comments above its package clause."""
    name = basename(path)
    modern = [each.removeprefix("//go:build") for each in comments if each.startswith("//go:build")]
    legacy = [each.removeprefix("// +build") for each in comments if each.startswith("// +build ")]
    terms = modern[:1] or [" || ".join(line.replace(",", "&&").split()) for line in legacy]
    suffixes = name.partition(".")[0].removesuffix("_test").split("_")[1:]
    for known in (_PROCESSORS, _SYSTEMS):
        if suffixes and suffixes[-1] in known:
            terms.append(suffixes.pop())
    if name.startswith(("_", ".")):
        terms.append(_IGNORED)
    return " && ".join(f"({term.strip()})" for term in terms)


def is_ignored(condition: str) -> bool:
    """Whether a file is in no build of its package, as a generator that is run by its name."""
    return _IGNORED in condition and not can_coexist(condition, f"!{_IGNORED}")


@lru_cache(maxsize=4096)
def can_coexist(one: str, other: str) -> bool:
    """Whether some build meets two conditions. It is taken to, if they are too many to try."""
    if not one or not other or one == other:
        return True
    tokens = _TOKEN.findall(f"({one}) && ({other})")
    tags = {token for token in tokens if token[0] not in "&|!()"}
    free = sorted(tags - _SYSTEMS - _PROCESSORS - {"unix"})
    if len(free) > _MOST_FREE_TAGS or len(tokens) > _MOST_TOKENS:
        return True
    return any(_any_of(tokens[::-1], build) for build in _builds(tags, free))


def _builds(tags: set[str], free: list[str]) -> Iterator[set[str]]:
    """Each build that the tags can tell apart, as the set of those that hold in it."""
    systems = [{each, _ALSO.get(each, each)} for each in tags & _SYSTEMS]
    systems = [each | {"unix"} if each & _UNIX else each for each in systems] + [{"unix"}, set()]
    choices = [(*tags & _PROCESSORS, ""), *[(tag, "") for tag in free]]
    for system, chosen in product(systems, product(*choices)):
        yield {*system, *chosen}


def _any_of(tokens: list[str], build: set[str]) -> bool:
    """Evaluate `a || b`, taking tokens off the end of the list."""
    holds = _all_of(tokens, build)
    while tokens[-1:] == ["||"]:
        tokens.pop()
        holds |= _all_of(tokens, build)
    return holds


def _all_of(tokens: list[str], build: set[str]) -> bool:
    holds = _term(tokens, build)
    while tokens[-1:] == ["&&"]:
        tokens.pop()
        holds &= _term(tokens, build)
    return holds


def _term(tokens: list[str], build: set[str]) -> bool:
    token = tokens.pop() if tokens else ")"
    if token == "!":
        return not _term(tokens, build)
    if token == "(":
        holds = _any_of(tokens, build)
        del tokens[-1:]
        return holds
    return token in build or token in ("&&", "||", ")")  # What is malformed rules nothing out.
