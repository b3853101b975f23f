"""Java's test runner, JUnit, as Maven and Gradle select its tests."""

import posixpath

from codehop_queries.model.commands import ChosenTest, Command, Settings
from codehop_queries.model.runtime import Item, Runner, Testing

_GRADLE = "build.gradle", "build.gradle.kts"


def _test_id(test: Item) -> str:
    return f"{(test.owner or test).class_name('$')}#{test.name}"


def _command(test: ChosenTest, settings: Settings) -> Command:
    module = settings.nearest(test.file, "pom.xml", *_GRADLE)
    if not settings.text(module, "pom.xml") and any(settings.text(module, e) for e in _GRADLE):
        top = next(settings.folders(test.file, ["gradlew"]), None)
        program = (
            "gradle" if top is None else f"{posixpath.relpath(top or '.', module or '.')}/gradlew"
        )
        return Command(module, (program, "test"), f"--tests={test.id.replace('#', '.')}")
    # A module may need its siblings, which only a build from their parent has.
    for parent in settings.folders(module, ["pom.xml"]):
        first = posixpath.relpath(module, parent or ".")
        if f">{first}</module>" in settings.text(parent, "pom.xml"):
            module = parent
    lenient = "-Dsurefire.failIfNoSpecifiedTests=false", "-DfailIfNoTests=false"
    return Command(module, ("mvn", "test"), test.id, lenient, ("-Dtest=", ",", ""))


TESTING = Testing(
    runners=(Runner("junit", _test_id, _command, ("pom.xml", "gradlew", *_GRADLE)),),
    has_annotated_hooks=True,
    is_compiled=True,
    build_of=lambda path, settings: settings.nearest(path, "pom.xml", *_GRADLE),
    is_inert_import=lambda target: target.startswith("java."),
)
