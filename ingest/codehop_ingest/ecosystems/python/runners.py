"""Python's test runner, pytest, which runs unittest's tests too."""

import re

from codehop_queries.model.runtime import Runner, Testing

TESTING = Testing(
    runners=(Runner("pytest", lambda test: f"{test.file}::{test.local_name.replace('.', '::')}"),),
    mixin_prefixes=("test",),
    shared_set_up=r"scope\s*=(?!\s*.function)|def (pytest_\w+|(set_?[uU]p|tear_?[dD]own)_?"
    r"([cC]lass|[mM]odule|TestData)|(setup|teardown)_(databases|test_environment))\b",
    folder_hooks=re.compile(r"pytest_\w+"),
    config_files=("conftest.py",),
    fixture_packages=("pytest",),
)
