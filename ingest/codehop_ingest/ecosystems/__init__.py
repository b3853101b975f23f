"""What each language's frameworks, libraries and tools do, declared in one folder a language.

    frameworks.py   web frameworks, ORMs and HTTP clients, as data. Add a framework here.
    calls.py        the calls that frameworks and libraries make: tasks, signals, threads and so on
    channels.py     those rows together with the language's other channels
    orms.py         where libraries name a model's fields, and what reads or writes a model
    services.py     gRPC, topics and queues
    conventions.py  what runs with no visible call, and what counts as public API
    packaging.py    the names under which a project is published, and what it requires
    ecosystem.py    the test cases and entry points, and the `Ecosystem` that holds all the above
    runners.py      how `impact` names a test to its runner. Add a test runner here.
    runtime.py      what `impact` and `dead_code` assume of the language, listed in `runtimes`
    idioms.py       how code says that it creates or updates, for `ask`, listed in `idioms`

The engines that read these (`frameworks`, `usage`, `crossrepo`) know no language. Queries import
light modules from these folders too, so no `__init__.py` here may import the resolver.
"""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from codehop_ingest.ecosystems.ecosystem import Ecosystem


@cache
def ecosystem_of(language: str) -> "Ecosystem":
    """By a name in `languages.registry`. It is imported when a project first needs it."""
    ecosystem: Ecosystem = import_module(f"{__name__}.{language}.ecosystem").ECOSYSTEM
    return ecosystem
