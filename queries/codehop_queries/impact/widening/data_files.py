"""The doubt that a changed file raises if it is data, a template, a snapshot or prose."""

import posixpath
import re
from collections.abc import Collection

from codehop_queries.errors import list_some
from codehop_queries.impact.widening.doubts import Doubt, Place, everything
from codehop_queries.impact.widening.spellings import Spellings

_INERT = re.compile(
    r"\.(md|markdown|rst|adoc|png|jpe?g|gif|ico|webp|avif|svg|pdf|mp[34]|woff2?|[ot]tf|eot"
    r"|log|patch|diff|orig|rej|pyc|lcov)$"
    r"|(^|/)(readme|change(s|log)|history|news|notes|todo|licen[sc]e|copying|notice|authors"
    r"|contribut(ors|ing)|codeowners)([-_][^/.]*)?(\.txt)?$"
    r"|(^|/)(docs?|changelog\.d|newsfragments)/.*\.txt$"
    r"|(^|/)(\.(git|docker|prettier)ignore|\.editorconfig|\.mailmap|\.DS_Store|\.coverage|lcov\.info)$"
    r"|(^|/)\.(vscode|idea|\w+_cache|github/ISSUE_TEMPLATE)/",
    re.IGNORECASE,
)
_READ_BY_CODE = re.compile(
    r"(^|/)_*(tests?|testdata|fixtures?|(image_)?snapshots?|golden|templates?|resources)_*/"
    r"(?!(.*/)?readme[^/]*$)",
    re.IGNORECASE,
)
_READ_BY_FRAMEWORKS = re.compile(
    r"(^|/)(\.env(\.[^/]*)?|\.flaskenv|appsettings[^/]*\.json"
    r"|(application|bootstrap|messages)[^/]*\.(properties|ya?ml))$|\.(po|mo)$"
)
_SNAPSHOT = re.compile(r"__snapshots__/([^/]+?)(\.\w+$|/)")
_PLACES_NAMED = 3


def snapshot_owner(path: str) -> str | None:
    """How the path of the test file starts to which a runner gives a snapshot."""
    found = _SNAPSHOT.search(path)
    return path[: found.start()] + found[1] if found else None


def doubt_of_data(path: str, spellings: Spellings) -> Doubt | None:
    """None for prose, a picture or a tool's leftovers that no code names."""
    if _READ_BY_FRAMEWORKS.search(path):
        return everything(path, "a framework may read it for any test")
    is_inert = bool(_INERT.search(path)) and not _READ_BY_CODE.search(path)
    of_file, of_folder, perhaps = spellings.namers(path)
    if not (of_file or of_folder):
        return None if is_inert else everything(path, "no code names it, so any may read it")
    what = "it" if of_file else "its folder"
    reason = f"{what} is named at {listed(of_file or of_folder)}"
    places = of_file | of_folder | (set() if is_inert else perhaps)
    return Doubt(path, reason, places, needs_test=not is_inert)


def doubt_of_fixture(path: str, spellings: Spellings) -> Doubt | None:
    """Source among a test's fixtures may be read as data, or stand in for a module of its name."""
    if not re.search(r"(^|/)_*(testdata|fixtures?|mocks)_*/", posixpath.dirname(path) + "/"):
        return None
    of_file, of_folder, perhaps = spellings.namers(path)
    places = of_file | of_folder | (perhaps if "__mocks__/" in path else set())
    return Doubt(path, f"it is a fixture, named at {listed(places)}", places) if places else None


def listed(places: Collection[Place]) -> str:
    """The first few, for a reason."""
    return list_some([f"{file}:{line}" for file, line in sorted(places)], _PLACES_NAMED)
