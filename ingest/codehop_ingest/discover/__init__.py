"""The first step of indexing: finds the source files and manifests in a folder.

Every source file that is left out is recorded with the reason.
"""

import os
import stat
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from codehop_ingest.discover.generated import ATTRIBUTES, Origins
from codehop_ingest.discover.kinds import is_source, language_name, may_hold_source
from codehop_ingest.discover.listing import UNREADABLE, FolderState, list_files
from codehop_ingest.discover.reader import Reader
from codehop_ingest.languages import is_manifest, is_read
from codehop_ingest.languages.registry import NOTEBOOK
from codehop_ingest.languages.template_paths import is_likely_plain, may_be_template
from codehop_ingest.system.decoding import decode, printable
from codehop_queries.errors import RequestError

MAX_FILE_BYTES = 10_000_000
_MAX_NOTEBOOK_BYTES = 500_000_000
"""Nearly all of a large notebook is outputs, which are not parsed."""


@dataclass(frozen=True, slots=True, order=True)
class Skipped:
    """A source file that is not in the graph, or a whole folder, whose path ends in `/`."""

    file: str
    reason: str


class FoundFile(Struct, frozen=True):
    """A file to read. `path` is its name in the graph, and `location` is where its bytes lie."""

    path: str
    location: str
    generated: str | None = None
    """The mark that its place gives a source, as `Origins.mark_of` has it."""


@dataclass(slots=True)
class Discovery(FolderState):
    """The files of a folder, sorted into sources, manifests and skipped."""

    sources: list[FoundFile] = field(default_factory=list)
    manifests: list[FoundFile] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    listed: list[FoundFile] = field(default_factory=list)
    """Every file that is not ignored, less the symlinks, and then the excluded source files."""
    reader: Reader = field(default_factory=Reader, compare=False)


def most_bytes(path: str) -> int:
    """The size above which a source file is skipped."""
    return _MAX_NOTEBOOK_BYTES if path.lower().endswith(NOTEBOOK) else MAX_FILE_BYTES


def existing_folder(path: str | os.PathLike[str]) -> Path:
    """The real path of a folder that can be read, or an error that says what is there instead."""
    shown = printable(os.fspath(path))
    try:
        folder = Path(os.path.realpath(os.path.expanduser(path)))
        if stat.S_ISDIR(folder.stat().st_mode):
            os.scandir(folder).close()
            return _as_spelled_on_disk(folder)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        hint = " Clone the repository first." if "://" in shown or shown.startswith("git@") else ""
        raise RequestError(f"{shown} does not exist.{hint} Give the path of a folder.") from None
    except OSError as error:
        raise RequestError(f"Cannot read {shown}: {error.strerror}.") from error
    raise RequestError(
        f"{shown} is a file, and codehop indexes whole folders. "
        f"Give its project's folder, such as {printable(str(folder.parent))}."
    )


def _as_spelled_on_disk(folder: Path) -> Path:
    """On macOS a real path keeps the case that was typed, and the file system's events do not."""
    if sys.platform == "darwin":
        import fcntl

        descriptor = os.open(folder, os.O_RDONLY)
        try:
            spelled = fcntl.fcntl(descriptor, fcntl.F_GETPATH, bytes(1024))
        finally:
            os.close(descriptor)
        folder = Path(os.fsdecode(spelled.partition(b"\0")[0]))
    return folder


def discover(root: Path, exclude: Sequence[str] = (), reader: Reader | None = None) -> Discovery:
    """Sort the files under `root`, a real path, into sources, manifests and skipped."""
    found = Discovery(reader=reader or Reader())
    files, left_out = list_files(root, exclude, found)
    classifier = _Classifier(root, files, found)
    for path, reason in left_out.items():
        classifier.skip(path, reason)
    # Real files come first, so that a symlink is the one that counts as the duplicate.
    top, symlinks = os.path.join(root, ""), []
    for path in sorted(set(files)):
        if _is_symlink(found.reader, top + path):
            symlinks.append(path)
        else:
            classifier.add_file(path, path)
            found.listed.append(FoundFile(printable(path), top + path))
    found.listed += [FoundFile(printable(path), top + path) for path in sorted(set(found.excluded))]
    for path in symlinks:
        classifier.add_symlink(path)
    _mark_generated(found)
    found.sources.sort(key=lambda source: source.path)
    found.skipped = _outermost(found.skipped)
    return found


def _mark_generated(found: Discovery) -> None:
    attributes = {}
    for file in found.listed:
        if file.path == ATTRIBUTES or file.path.endswith(f"/{ATTRIBUTES}"):
            try:
                text = decode(found.reader.read(file.location, MAX_FILE_BYTES))
                attributes[file.path] = text or ""
            except FileNotFoundError:
                continue  # deleted, though git still tracks it
            except OSError as error:
                found.warnings.append(f"{file.path} was not read: {error.strerror}.")
    origins = Origins([file.path for file in found.listed], attributes)
    found.sources = [replace(file, generated=origins.mark_of(file.path)) for file in found.sources]


def is_source_file(location: str) -> bool:
    """Whether a source that has been written to is still one that `discover` would take."""
    try:
        status = os.lstat(location)
    except OSError:
        return False
    return stat.S_ISREG(status.st_mode) and status.st_size <= most_bytes(location)


def _is_symlink(reader: Reader, location: str) -> bool:
    try:
        return stat.S_ISLNK(reader.status(location).st_mode)
    except OSError:
        return False  # If it is a source, `_Classifier` asks again and lists the reason.


class _Classifier:
    def __init__(self, root: Path, listed: list[str], found: Discovery) -> None:
        self._root, self._top = root, os.path.join(root, "")
        self._listed = set(listed)
        self._found = found
        self._indexed_as: dict[str, str] = {}
        self._names: set[str] = set()
        self._spellings: dict[tuple[str, int], str] = {}

    def skip(self, path: str, reason: str) -> None:
        if is_read(path) or is_manifest(path) or not is_likely_plain(path):
            self._found.skipped.append(Skipped(printable(path), printable(reason)))

    def add_file(self, path: str, target: str) -> None:
        """Take in `path`, whose bytes lie at `target`."""
        is_parsed, is_consulted = is_read(path) or may_be_template(path), is_manifest(path)
        if not (is_parsed or is_consulted or language_name(path)):
            return
        file = FoundFile(printable(path), self._top + target)
        try:
            status = self._found.reader.status(file.location)
        except (FileNotFoundError, NotADirectoryError):
            return  # deleted, though git still tracks it
        except OSError as error:
            self.skip(path, f"{UNREADABLE}{error.strerror}")
            return
        if stat.S_ISDIR(status.st_mode):
            return  # likewise, with a folder in its place
        if not (is_parsed or is_consulted):
            self.skip(path, f"language not read yet: {language_name(path)}")
            return
        if reason := self._why_not(file.path, status):
            self.skip(path, reason)
            return
        first = self._spellings.setdefault((path.casefold(), status.st_ino), path)
        if first != path and status.st_ino:
            self.skip(path, f"the same file as {first}, on a disk that ignores case")
            return
        self._names.add(file.path)
        if is_consulted:
            self._found.manifests.append(file)
        if not is_parsed:
            return
        if target in self._indexed_as:
            self.skip(path, f"symlink, a duplicate of {self._indexed_as[target]}")
        else:
            self._indexed_as[target] = path
            self._found.sources.append(file)

    def add_symlink(self, path: str) -> None:
        real = Path(os.path.realpath(self._root / path))
        target = real.relative_to(self._root).as_posix() if real.is_relative_to(self._root) else ""
        if os.path.isdir(real):
            if not target:
                self.skip(path + "/", "symlink that leads outside the folder")
            elif may_hold_source(real):
                self.skip(path + "/", f"symlink, a duplicate of {target}/")
        elif target in self._listed and os.path.exists(real):
            self.add_file(path, target)
        elif is_source(path) or is_manifest(path):
            if not os.path.exists(real):
                self.skip(path, "symlink that leads nowhere")
            elif target:
                self.skip(path, f"symlink to an ignored file, {target}")
            else:
                self.skip(path, "symlink that leads outside the folder")

    def _why_not(self, path: str, status: os.stat_result) -> str | None:
        if not stat.S_ISREG(status.st_mode):
            return "unreadable: not a regular file"
        if status.st_size > most_bytes(path):
            return f"too large: {status.st_size:,} bytes, and the limit is {most_bytes(path):,}"
        if path in self._names:
            return "name that is not UTF-8, and reads the same as another file's"
        return None


def _outermost(skipped: list[Skipped]) -> list[Skipped]:
    """In order, without the entries that a skipped folder already covers."""
    kept: list[Skipped] = []
    for entry in sorted(skipped):
        if not (kept and kept[-1].file.endswith("/") and entry.file.startswith(kept[-1].file)):
            kept.append(entry)
    return kept
