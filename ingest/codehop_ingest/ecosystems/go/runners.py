"""Go's test runner, `go test`."""

import posixpath
import re
from collections import defaultdict

from codehop_queries.model.commands import ChosenTest, Command, Settings
from codehop_queries.model.runtime import Item, Runner, Testing

_ONE_TEST = re.compile(r"(.+) -run \^(\w+)\$")
_COMMON_PACKAGES = """
bufio bytes cmp context encoding/base64 encoding/hex encoding/json errors fmt io io/fs log log/slog
maps math net net/http net/http/httptest net/url os path path/filepath reflect regexp slices sort
strconv strings sync sync/atomic testing time unicode unicode/utf8
"""


def _test_id(test: Item) -> str:
    package = f"./{posixpath.dirname(test.file)}".removesuffix("/")
    # A suite's method runs under a name that only the suite's library knows.
    return package if "." in test.local_name else f"{package} -run ^{test.name}$"


def _merge(ids: list[str]) -> list[str]:
    """`go test` takes one pattern for a package."""
    merged, packages = [], defaultdict(list)
    for each in ids:
        if test := _ONE_TEST.fullmatch(each):
            packages[test[1]].append(test[2])
        else:
            merged.append(each)
    partial = (package for package in packages if package not in merged)
    return merged + [f"{package} -run ^({'|'.join(packages[package])})$" for package in partial]


def _command(test: ChosenTest, settings: Settings) -> Command:
    module = settings.nearest(test.file, "go.mod")
    package = f"./{posixpath.relpath(test.file, module or '.')}".rpartition("/")[0]
    command = Command(module, ("go", "test"), before=(package,), for_all=("./...",))
    if one := _ONE_TEST.fullmatch(test.id):
        return command._replace(argument=one[2], joined=("-run=^(", "|", ")$"))
    return command


TESTING = Testing(
    runners=(Runner("go", _test_id, _command, ("go.mod",), _merge),),
    is_compiled=True,
    build_of=lambda path, settings: posixpath.dirname(path),
    is_inert_import=lambda target: target in _COMMON_PACKAGES.split(),
    is_run=lambda test: not test.name.startswith("Benchmark"),
    folder_hooks=re.compile("TestMain"),
)
