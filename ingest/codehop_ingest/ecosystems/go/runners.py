"""Go's test runner, `go test`."""

import posixpath
import re
from collections import defaultdict

from codehop_queries.model.runtime import Item, Runner, Testing

_ONE_TEST = re.compile(r"(.+) -run \^(\w+)\$")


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


TESTING = Testing(
    runners=(Runner("go", _test_id, _merge),),
    is_run=lambda test: not test.name.startswith("Benchmark"),
    folder_hooks=re.compile("TestMain"),
)
