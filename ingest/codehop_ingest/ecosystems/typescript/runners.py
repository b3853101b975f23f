"""The test runners of TypeScript and JavaScript. `jest` stands for them all."""

import re

from codehop_queries.model.commands import ChosenTest, Command, Settings, below
from codehop_queries.model.runtime import Runner, Testing

_PACKAGE = "package.json"
_TEST_SCRIPT = re.compile(r'"test"\s*:\s*"((?:[^"\\]|\\.)*)"')
_IN_BROWSER = re.compile(r"(^|[/.])(e2e|playwright)[/.]")
_SPECIAL_IN_PATTERNS = re.compile(r"[\\^$*+?()\[\]{}|]")
_CHECKS_TYPES = re.compile(r'\bts-(jest|node)\b|"(pre)?test"\s*:\s*"[^"]*\btsc\b')
_OPTIONS = {"vitest": ("--run",), "jest": (), "mocha": (), "ava": (), "jasmine": ()}
"""By the runner's package: what makes it run once, and end."""
_CONFIGS = {
    name: tuple(f"{name}.config.{end}" for end in ("js", "ts", "mjs", "mts", "cjs", "json"))
    for name in ("vitest", "jest")
}


def _command(test: ChosenTest, settings: Settings) -> Command:
    """The nearest package that says how tests are run decides."""
    names = [_PACKAGE, *(name for each in _CONFIGS.values() for name in each)]
    for folder in settings.folders(test.file, names):
        if command := _in_package(folder, below(folder, test.file), settings):
            return command
    folder = settings.nearest(test.file, _PACKAGE)
    if _TEST_SCRIPT.search(settings.text(folder, _PACKAGE)):
        return Command(folder, ("npm", "test"))
    return Command(folder, ("node", "--test"), below(folder, test.file))


def _in_package(folder: str, path: str, settings: Settings) -> Command | None:
    package = settings.text(folder, _PACKAGE)
    pattern = _SPECIAL_IN_PATTERNS.sub(r"\\\g<0>", path.removeprefix("./"))
    pattern = pattern if pattern[0].isalnum() else f"/{pattern}"
    script = found[1] if (found := _TEST_SCRIPT.search(package)) else ""
    in_script = [name for name in _OPTIONS if re.search(rf"\b{name}\b", script)]
    configured = [
        n for n, files in _CONFIGS.items() if any(settings.text(folder, f) for f in files)
    ]
    runner = next(iter(in_script + configured + [n for n in _OPTIONS if f'"{n}"' in package]), None)
    if '"cypress"' in package and ".cy." in path:
        return Command(folder, _npx("cypress", "run"), path, ("--spec",), ("", ",", ""))
    if '"@playwright/test"' in package and (not runner or _IN_BROWSER.search(path)):
        return Command(folder, _npx("playwright", "test"), pattern)
    if '"test:e2e"' in package and ".e2e-spec." in path:
        return Command(folder, ("npm", "run", "test:e2e"))
    if runner is None:
        return None
    # The script may set options or variables that the tests need.
    is_plain_script = bool(in_script) and not re.search(r"[&|;]|watch", script)
    words = ("npm", "test", "--") if is_plain_script else _npx(runner)
    if runner == "jest":
        # An option ends any list of values that the script has begun.
        return Command(folder, words, pattern, ("--watchAll=false",))
    return Command(folder, words + _OPTIONS[runner], path)


def _build_of(path: str, settings: Settings) -> str | None:
    """A runner that checks types does so for each file that it loads."""
    packages = (settings.text(each, _PACKAGE) for each in settings.folders(path, [_PACKAGE]))
    is_typed = path.endswith((".ts", ".tsx", ".mts", ".cts"))
    return path if is_typed and any(map(_CHECKS_TYPES.search, packages)) else None


def _npx(*words: str) -> tuple[str, ...]:
    return "npx", "--no-install", *words


_SETTINGS = _PACKAGE, *_CONFIGS["vitest"], *_CONFIGS["jest"]
# They are given whole files, since a test's title may be computed.
TESTING = Testing(
    runners=(Runner("jest", lambda test: test.file, _command, _SETTINGS),), build_of=_build_of
)
