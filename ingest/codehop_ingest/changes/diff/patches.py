"""Reads unified diffs, as git and diff write them, and applies their hunks to a text."""

import codecs
import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import merge

from codehop_ingest.masking import MASK, may_be_masked_from
from codehop_ingest.system.decoding import decode
from codehop_queries.errors import RequestError

_HUNK = re.compile(r"@@ -(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@")
_QUOTED = r'"(?:[^"\\]|\\.)*"'
_GIT_PAIR = re.compile(rf"({_QUOTED}|.+?) ({_QUOTED}|[a-z]/.+)")
_BLOBS = re.compile(r"index ([0-9a-f]{7,64})\.\.")
_BINARY = re.compile(r"Binary files (.+) and (.+) differ")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_NO_FILE = re.compile(r"/dev/null(\s|$)|.*\t(1970-01-01|1969-12-31) ")
_CONTEXT_LINES = 3
_NAMING = ("diff --git ", "--- ", "+++ ", "rename ", "copy ", "Binary files ")
_LONGEST_NAMING = 5000
_HOW = "Give the output of `git diff` or `diff -u`."


@dataclass
class Hunk:
    """The lines of both sides, each starting after so many lines of its file."""

    old_start: int
    new_start: int
    old: list[str] = field(default_factory=list)
    new: list[str] = field(default_factory=list)
    touched: set[int] = field(default_factory=set)
    """The numbers of the old lines that it removes, or adds something after."""

    def reversed(self) -> "Hunk":
        return Hunk(self.new_start, self.old_start, self.new, self.old)


@dataclass
class FilePatch:
    """One file's part. A side on which the file does not exist has no path."""

    old_path: str | None
    new_path: str | None
    hunks: list[Hunk] = field(default_factory=list)
    old_blob: str | None = None
    is_git: bool = False
    is_copy: bool = False
    is_binary: bool = False

    @property
    def paths(self) -> list[str]:
        return [path for path in (self.old_path, self.new_path) if path]

    @property
    def path(self) -> str:
        return self.paths[-1]

    @property
    def old_lines(self) -> set[int]:
        return {line for hunk in self.hunks for line in hunk.touched}


def parse_patch(patch: str | bytes) -> list[FilePatch]:
    """The parts of a patch. Text around them, such as a commit message, is passed over."""
    raw = patch.encode(errors="replace") if isinstance(patch, str) else patch
    text = decode(raw.replace(b"\r\r\n", b"\r\n"))
    if text is None:
        raise RequestError(f"The patch is not text. {_HOW}")
    lines = (_COLOUR.sub("", text) if text.startswith("\x1b") else text).split("\n")
    lines += [""] * _CONTEXT_LINES  # Trimming a patch takes the empty context off its end.
    parts: list[FilePatch] = []
    at, in_header = 0, False
    while at < len(lines):
        line, at = _outside_hunks(lines, at), at + 1
        if line.startswith(("diff --cc ", "diff --combined ")):
            raise RequestError("The patch is a merge's combined diff. Diff against one parent.")
        if line.startswith("diff --git "):
            parts.append(_git_part(line.removeprefix("diff --git ")))
            in_header = True
        elif line.startswith("--- ") and at < len(lines) and lines[at].startswith("+++ "):
            if not in_header:
                parts.append(FilePatch(_named(line[4:]), _named(_outside_hunks(lines, at)[4:])))
            at, in_header = at + 1, False
        elif parts and line.startswith("@@ "):
            at, in_header = _read_hunk(lines, at, parts[-1]), False
        elif in_header:
            in_header = _read_header(line, parts[-1])
        elif binary := _BINARY.fullmatch(line):
            parts.append(FilePatch(_named(binary[1]), _named(binary[2]), is_binary=True))
    if text.strip() and not any(part.paths for part in parts):
        raise RequestError(f"The patch holds no unified diff. {_HOW}")
    return [part for part in parts if part.paths]


def apply(text: str, hunks: list[Hunk]) -> tuple[str, str, int] | None:
    """The text before and after, and how far the hunks lay from their lines, if all of them fit.

    A masked line fits any line that it may stand for, and both texts then have the patch's own.
    """
    lines = text.split("\n")
    bare = [line.rstrip() for line in lines]
    before, result = list(lines), list[str]()
    is_masked = MASK in text
    done = shift = drift = 0
    for hunk in hunks:
        wanted = [line.lstrip("\ufeff").rstrip() for line in hunk.old]
        expected = hunk.old_start + shift
        starts = _nearest_first(range(done, len(lines) - len(wanted) + 1), expected)
        start = next(
            (n for n in starts if _fits(bare[n : n + len(wanted)], wanted, is_masked)), None
        )
        if start is None:
            return None
        for number, line in enumerate(wanted, start):
            if bare[number] != line:
                before[number] = line
        result += lines[done:start] + hunk.new
        done, shift, drift = (
            start + len(wanted),
            start - hunk.old_start,
            drift + abs(start - expected),
        )
    return "\n".join(before), "\n".join(result + lines[done:]).lstrip("\ufeff"), drift


def _fits(lines: list[str], wanted: list[str], is_masked: bool) -> bool:
    return all(map(may_be_masked_from, lines, wanted)) if is_masked else lines == wanted


def _outside_hunks(lines: list[str], at: int) -> str:
    if len(lines[at]) > _LONGEST_NAMING and lines[at].startswith(_NAMING):
        raise RequestError(
            f"Line {at + 1} of the patch names a file in over {_LONGEST_NAMING:,} characters. "
            f"{_HOW}"
        )
    return lines[at].rstrip(" ")


def _nearest_first(places: range, expected: int) -> Iterator[int]:
    split = bisect_left(places, expected)
    return merge(reversed(places[:split]), places[split:], key=lambda n: abs(n - expected))


def _git_part(pair: str) -> FilePatch:
    """Names may hold spaces. They differ only in a rename or a copy, whose header repeats them."""
    half = len(pair) // 2
    old, new = pair[:half], pair[half + 1 :]
    if old.partition("/")[2] != new.partition("/")[2] and (split := _GIT_PAIR.fullmatch(pair)):
        old, new = split.groups()
    old, new = _unquoted(old), _unquoted(new)
    if old != new:
        old, new = old.partition("/")[2] or old, new.partition("/")[2] or new
    return FilePatch(old, new, is_git=True)


def _read_header(line: str, part: FilePatch) -> bool:
    """Take in a line of git's header, and say whether the header may go on."""
    if line.startswith("new file mode"):
        part.old_path = None
    elif line.startswith("deleted file mode"):
        part.new_path = None
    elif line.startswith(("rename from ", "copy from ")):
        part.old_path, part.is_copy = _unquoted(line.split(" ", 2)[2]), line.startswith("copy")
    elif line.startswith(("rename to ", "copy to ")):
        part.new_path = _unquoted(line.split(" ", 2)[2])
    elif blobs := _BLOBS.match(line):
        part.old_blob = blobs[1]
    elif line.startswith(("Binary files ", "GIT binary patch")):
        part.is_binary = True
    return bool(line)


def _read_hunk(lines: list[str], at: int, part: FilePatch) -> int:
    """Read the hunk whose header is the line before `at`, and return where it ends."""
    header = _HUNK.match(lines[at - 1])
    if header is None:
        raise RequestError(f"Line {at} of the patch is not a hunk's header. {_HOW}")
    old_start, old_size, new_start, new_size = (int(number or 1) for number in header.groups())
    hunk = Hunk(old_start - bool(old_size), new_start - bool(new_size))
    replacing = False
    while len(hunk.old) < old_size or len(hunk.new) < new_size:
        # Editors and mailers strip the space that marks an empty line of context.
        sign = lines[at][:1] or " " if at < len(lines) else "end"
        if sign not in (" ", "+", "-", "\\"):
            raise RequestError(
                f"The patch is cut short or damaged at line {at}, in {part.path}: "
                "a hunk has fewer lines than its header says. Make it again."
            )
        if sign in " -":
            hunk.old.append(lines[at][1:])
        if sign in " +":
            hunk.new.append(lines[at][1:])
        if sign == "-" or (sign == "+" and not replacing):
            hunk.touched.add(max(hunk.old_start + len(hunk.old), 1))
        replacing, at = sign != " ", at + 1
    part.hunks.append(hunk)
    return at


def _named(label: str) -> str | None:
    """The path on a `---` or `+++` line, which may end in a time."""
    if _NO_FILE.match(label):
        return None
    name = re.split(r"\t|\s+(?=\d{4}-\d\d-\d\d \d\d:)", label)[0].rstrip()
    return _unquoted(name).replace("\\", "/")


def _unquoted(name: str) -> str:
    """git writes unusual names as C strings, with octal escapes for the bytes of UTF-8."""
    if not re.fullmatch(_QUOTED, name):
        return name
    spelled = codecs.decode(name[1:-1].encode(), "unicode_escape", "replace")
    return spelled.encode("latin-1", "replace").decode(errors="backslashreplace")
