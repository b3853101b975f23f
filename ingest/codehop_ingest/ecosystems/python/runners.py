"""Python's test runners: pytest, which runs unittest's tests too, and Django's."""

import re
from functools import lru_cache
from importlib import import_module

from codehop_queries.model.commands import ChosenTest, Command, Settings, below
from codehop_queries.model.runtime import Item, Loader, Runner, Testing

PYTEST_SETTINGS = (
    "pytest.toml",
    "pytest.ini",
    ".pytest.ini",
    "pyproject.toml",
    "tox.ini",
    "setup.cfg",
)
"""In the order in which pytest tries them."""
_PROJECT_FILES = *PYTEST_SETTINGS, "setup.py"
_PYTEST_SECTION = re.compile(r"^\[(tool[.:])?pytest", re.MULTILINE)
_COMMON_MODULES = """
__future__ abc argparse asyncio base64 bisect collections collections.abc contextlib copy csv
dataclasses datetime decimal enum fnmatch fractions functools glob hashlib heapq hmac html http
inspect io itertools json logging math operator os os.path pathlib random re secrets shlex shutil
socket statistics string struct subprocess sys tempfile textwrap threading time traceback types
typing unittest unittest.mock urllib urllib.parse uuid warnings
"""
_DJANGO = Loader(
    "INSTALLED_APPS",
    loads=re.compile(
        r"(^|/)(\w*urls|models|admin|apps|\w*settings\w*|middleware|templatetags)(\.py$|/)"
    ),
    obeys=re.compile(
        r"(^|/)(settings(_\w+)?|(?!test_)\w+_settings|test_settings|manage|apps)\.py$"
        r"|(^|/)(settings|migrations)/(?!test_|views|urls|forms)\w+\.py$"
    ),
)


def _test_id(test: Item) -> str:
    return f"{test.file}::{test.local_name.replace('.', '::')}"


def _command(test: ChosenTest, settings: Settings) -> Command | None:
    # An inherited test's id is in the file of the class that runs it.
    file, _, name = test.id.partition("::")
    site, module = _for_django(file, settings)
    if module and name.count("::") > 1:
        # A base class is nested to hide it from unittest. Named outright, it would run and fail.
        return None
    if module and "::" in name:
        label = f"{module}.{name.replace('::', '.')}"
        return Command(site, ("python", "manage.py", "test"), label, ("--",))
    folder, path = _for_pytest(file, settings)
    # pytest takes a bracket for the start of a test's parameters, so the folder above is run.
    argument = (
        path.partition("[")[0].rpartition("/")[0] or "." if "[" in path else f"{path}::{name}"
    )
    return Command(folder, ("python", "-m", "pytest"), argument)


@lru_cache(1)  # The tests of a file come together.
def _for_django(file: str, settings: Settings) -> tuple[str, str | None]:
    """The folder of `manage.py`, and the file's module there if Django is to run it."""
    site = settings.nearest(file, "manage.py")
    if "django" not in settings.text(site, "manage.py").lower() or _uses_pytest(file, settings):
        return site, None
    module = below(site, file).removeprefix("./").removesuffix(".py").removesuffix("/__init__")
    return site, module.replace("/", ".")


@lru_cache(1)
def _for_pytest(file: str, settings: Settings) -> tuple[str, str]:
    """The folder to run in, and the file's path from there."""
    configured = (e for e in settings.folders(file, _PROJECT_FILES) if _sets_pytest(e, settings))
    folder = next(configured, settings.nearest(file, *_PROJECT_FILES))
    return folder, below(folder, file)


def _uses_pytest(file: str, settings: Settings) -> bool:
    configured = (_sets_pytest(e, settings) for e in settings.folders(file, _PROJECT_FILES))
    return any(configured) or any(True for _ in settings.folders(file, ["conftest.py"]))


def _sets_pytest(folder: str, settings: Settings) -> bool:
    return any(_PYTEST_SECTION.search(settings.text(folder, name)) for name in _PROJECT_FILES)


def _is_inert_import(target: str) -> bool:
    """Only a listed module of the standard library is imported, to see that it has the member."""
    module, *members = target.split(" ")
    if module not in _COMMON_MODULES.split():
        return False
    found: object = import_module(module)
    for name in members:
        found = getattr(found, name, None)
    return found is not None or ".".join([module, *members]) in _COMMON_MODULES.split()


TESTING = Testing(
    runners=(Runner("pytest", _test_id, _command, (*_PROJECT_FILES, "manage.py", "conftest.py")),),
    mixin_prefixes=("test",),
    shared_set_up=r"scope\s*=(?!\s*.function)|def (pytest_\w+|(set_?[uU]p|tear_?[dD]own)_?"
    r"([cC]lass|[mM]odule|TestData)|(setup|teardown)_(databases|test_environment))\b",
    folder_hooks=re.compile(r"pytest_\w+"),
    config_files=("conftest.py",),
    fixture_packages=("pytest",),
    collection_files=PYTEST_SETTINGS,
    loaders=(_DJANGO,),
    evaluated_in_head=r"([=:\[|]|->)\s*+(?!(None|bool|bytes|dict|float|int|list|set|str)\b)[^\W\d]",
    is_inert_import=_is_inert_import,
)
