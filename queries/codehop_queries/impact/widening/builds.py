"""The doubts about files that must still build and load, though no test runs what has changed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from codehop_queries.db.view import View
from codehop_queries.impact.answers import Impact
from codehop_queries.impact.commands import read_settings
from codehop_queries.impact.widening.doubts import LOADING, Doubt
from codehop_queries.model.runtime import RuntimeModel, Testing


def doubts(
    view: View, files: Mapping[str, RuntimeModel], evaluated: Mapping[str, str], answer: Impact
) -> Iterator[Doubt]:
    """For those of some changed files that no test in the answer is known to build and load."""
    by_testing: dict[int, list[str]] = defaultdict(list)
    for path, runtime in files.items():
        by_testing[id(runtime.testing)].append(path)
    for paths in by_testing.values():
        runtime = files[paths[0]]
        builds = _unbuilt(view, runtime.testing, paths, answer)
        # Dispatch can choose a test for a method in a package that the test never imports.
        run = set() if runtime.loads_whole_folders else _files_run(runtime.testing, answer)
        for path in (path for path in paths if path not in run):
            if path in builds:
                reason = "an error in it would fail a build that no chosen test needs"
            elif path in evaluated and not runtime.testing.is_compiled:
                reason = f"the definition of {evaluated[path]} is computed as it loads"
            else:
                continue
            yield Doubt(
                path,
                reason,
                [(path, LOADING)],
                is_loading=True,
                needs_test=runtime.testing.is_compiled,
                one_will_do=True,
            )


def _unbuilt(view: View, testing: Testing, paths: list[str], answer: Impact) -> set[str]:
    """The files that are compiled, but not together with any chosen test."""
    settings, runners = read_settings(view, testing.runners), {e.name for e in testing.runners}
    tests = (*answer["tests"], *answer["possible_tests"])
    own = {e["file"] or "" for e in tests if e["project"] == view.name and e["runner"] in runners}
    built = {None, *(testing.build_of(file, settings) for file in own)}
    return {path for path in paths if testing.build_of(path, settings) not in built}


def _files_run(testing: Testing, answer: Impact) -> set[str]:
    """The files with a change that a certain test of their language runs."""
    runners = {each.name for each in testing.runners}
    files = {each["id"]: each["file"] or "" for each in answer["changed"]}
    own = (e for e in answer["tests"] if e["project"] == answer["project"])
    return {files.get(each["path"][0], "") for each in own if each["runner"] in runners}
