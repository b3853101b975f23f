"""Reads unified diffs, as git and diff write them, and applies their hunks to a text."""

import codecs
import io
import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import merge

from unidiff.constants import DEV_NULL
from unidiff.errors import UnidiffParseError
from unidiff.patch import Hunk as ParsedHunk
from unidiff.patch import PatchedFile, PatchSet

from codehop_ingest.masking import MASK, may_be_masked_from
from codehop_ingest.system.decoding import decode
from codehop_queries.errors import RequestError

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_GIT_PAIR = re.compile(rf"({_QUOTED}|.+?) ({_QUOTED}|[a-z]/.+)")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_NO_FILE = re.compile(r"/dev/null(\s|$)|.*\t(1970-01-01|1969-12-31) ")
_CONTEXT_LINES = 3
_GIT_HEADER = re.compile(r"^diff --git (.*\n(?:(?!diff )[a-z].*\n)*)(--- .*\n\+\+\+ .*\n)?", re.M)
_GIT_STUB = "diff --git a/_ b/_\t"
_BETWEEN_HUNKS = re.compile(
    r"^(?:\A|(?=[^-+ \\@\n]))(?:(?!@@ |--- .*\n\+\+\+ .*\n@@ ).*\n)*+", re.M
)
_FILE_LINE = re.compile(r"^(?=--- |\+\+\+ )", re.M)
_HOW = "Give the output of `git diff` or `diff -u`."
_REFUSED = {
    r"^diff --(cc|combined) ": "starts a merge's combined diff. Diff against one parent.",
    r"^@@ (?!-\d{1,9}(,\d{1,9})? \+\d{1,9}(,\d{1,9})? @@)": f"is not a hunk's header. {_HOW}",
    r"^(diff --git|rename|copy|Binary files?|---(?=.*\n\+\+\+ )|--- .*\n\+\+\+) .{5000}": (
        f"names a file in over 5,000 characters. {_HOW}"
    ),
}
"""What `unidiff` would pass over in silence or take long to match, and what to say of its line."""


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
    text = _COLOUR.sub("", text) if text.startswith("\x1b") else text
    # Editors add and strip spaces at line ends, and trim the empty context off a patch's end.
    text = "\n".join(line.rstrip(" ") for line in text.split("\n")) + "\n" * (_CONTEXT_LINES + 1)
    for pattern, fault in _REFUSED.items():
        if found := re.search(pattern, text, re.M):
            raise RequestError(f"Line {_line_at(text, found.end())} of the patch {fault}")
    # unidiff splits git's pair of names wrongly if they hold spaces, so it gets stub names.
    text = _GIT_HEADER.sub(lambda m: _GIT_STUB + m[1] + "\n\n" * bool(m[2]), text)
    # It would also take a commit message's `+++` line for a file's, so such lines are quoted.
    text = _BETWEEN_HUNKS.sub(lambda m: _FILE_LINE.sub(">", m[0]), text)
    stream = io.StringIO(text)
    try:
        parts = [_part(file) for file in PatchSet(stream)]
    except UnidiffParseError as error:
        raise RequestError(
            f"The patch is cut short or damaged at {_location(text, stream.tell() - 1)}: "
            f"{str(error).partition(':')[0].lower()}. Make it again."
        ) from error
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
        done, shift = start + len(wanted), start - hunk.old_start
        drift += abs(start - expected)
    return "\n".join(before), "\n".join(result + lines[done:]).lstrip("\ufeff"), drift


def _fits(lines: list[str], wanted: list[str], is_masked: bool) -> bool:
    return all(map(may_be_masked_from, lines, wanted)) if is_masked else lines == wanted


def _nearest_first(places: range, expected: int) -> Iterator[int]:
    split = bisect_left(places, expected)
    return merge(reversed(places[:split]), places[split:], key=lambda n: abs(n - expected))


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def _location(text: str, position: int) -> str:
    """The line at which parsing failed, and the file whose hunk it was in."""
    hunk = text.rfind("\n@@ ", 0, text.rfind("\n", 0, position) + 1)
    files = PatchSet(text[: hunk + 1])
    paths = _part(files[-1]).paths if files else []
    return ", in ".join([f"line {_line_at(text, position)}", *paths[-1:]])


def _part(file: PatchedFile) -> FilePatch:
    header = str(file.patch_info or "").partition("\n\n")[0]
    if not header.startswith(_GIT_STUB):
        old = _named(file.source_file, file.source_timestamp)
        new = _named(file.target_file, file.target_timestamp)
        return FilePatch(old, new, list(map(_hunk, file)), is_binary=file.is_binary_file)
    names = re.findall(r"^(?:rename|copy) (?:from|to) (.*)", header, re.M)
    pair = header.removeprefix(_GIT_STUB).partition("\n")[0]
    old, new = map(_unquoted, names) if len(names) == 2 else _git_names(pair)
    blob = re.search(r"^index ([0-9a-f]{7,64})\.\.", header, re.M)
    return FilePatch(
        old_path=None if file.source_file == DEV_NULL else old,
        new_path=None if file.target_file == DEV_NULL else new,
        hunks=list(map(_hunk, file)),
        old_blob=blob[1] if blob else None,
        is_git=True,
        is_copy="\ncopy from " in header,
        is_binary=file.is_binary_file,
    )


def _hunk(parsed: ParsedHunk) -> Hunk:
    hunk = Hunk(
        parsed.source_start - bool(parsed.source_length),
        parsed.target_start - bool(parsed.target_length),
    )
    is_replacing = False
    for line in parsed:
        if line.is_context or line.is_removed:
            hunk.old.append(line.value[:-1])
        if line.is_context or line.is_added:
            hunk.new.append(line.value[:-1])
        if line.is_removed or (line.is_added and not is_replacing):
            hunk.touched.add(max(hunk.old_start + len(hunk.old), 1))
        is_replacing = not line.is_context
    return hunk


def _git_names(pair: str) -> tuple[str, str]:
    """The two names on a `diff --git` line, less their prefixes. They may hold spaces."""
    half = len(pair) // 2
    old, new = pair[:half], pair[half + 1 :]
    if old.partition("/")[2] != new.partition("/")[2] and (split := _GIT_PAIR.fullmatch(pair)):
        old, new = split.groups()
    old, new = _unquoted(old), _unquoted(new)
    if old != new:
        old, new = old.partition("/")[2] or old, new.partition("/")[2] or new
    return old, new


def _named(label: str, time: str | None) -> str | None:
    """The path on a `---` or `+++` line, which may end in a time."""
    if _NO_FILE.match(f"{label}\t{time}"):
        return None
    name = re.split(r"\s+(?=\d{4}-\d\d-\d\d \d\d:)", label)[0].rstrip()
    return _unquoted(name).replace("\\", "/")


def _unquoted(name: str) -> str:
    """git writes unusual names as C strings, with octal escapes for the bytes of UTF-8."""
    if not re.fullmatch(_QUOTED, name):
        return name
    spelled = codecs.decode(name[1:-1].encode(), "unicode_escape", "replace")
    return spelled.encode("latin-1", "replace").decode(errors="backslashreplace")
