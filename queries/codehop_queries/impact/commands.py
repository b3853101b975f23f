"""Words the chosen tests as commands for a POSIX shell in the project's folder."""

import shlex
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from codehop_queries.db import source
from codehop_queries.db.view import View
from codehop_queries.impact.answers import Impact
from codehop_queries.model.commands import ChosenTest, Command, Settings
from codehop_queries.model.runtime import Runner, Runtimes

MOST_BYTES = 100_000
"""Of one command's arguments. Linux takes no word over 128 KiB, and `sh -c` gets it as one."""


def commands_for(view: View, runtimes: Runtimes, answer: Impact) -> list[str]:
    """Where the selection is a whole folder, they name no test, and so run unknown ones too."""
    runners = {each.name: each for model in runtimes.values() for each in model.testing.runners}
    chosen: dict[str, list[ChosenTest]] = defaultdict(list)
    for test in (*answer["tests"], *answer["possible_tests"]):
        if test["project"] == answer["project"] and test["runner"]:
            chosen[test["runner"]] += [
                ChosenTest(test["file"] or "", e) for e in test["runner_ids"]
            ]
    if not chosen:
        return []
    settings = read_settings(view, (runners[name] for name in chosen))
    whole = {each["folder"] for each in answer["widened"] if each["folder"] is not None}
    tests = sorted((name, test) for name, own in chosen.items() for test in own)
    commands = (runners[name].command(test, settings) for name, test in tests)
    return list(lines(filter(None, commands), whole))


def lines(commands: Iterable[Command], whole: Iterable[str] = ()) -> Iterator[str]:
    """One line for each group of tests. All the tests in the folders of `whole` are to run."""
    starts = tuple(f"{folder}/" if folder else "" for folder in whole)
    groups: dict[Command, dict[str, None]] = defaultdict(dict)
    for command in commands:
        if f"{command.folder}/".startswith(starts):
            command = Command(command.folder, command.words + command.for_all)
        groups[command._replace(argument="")][command.argument] = None
    for command, arguments in groups.items():
        if "" in arguments:
            yield in_folder(command.folder, _join(command.words + command.before))
            continue
        for batch in _batches(arguments):
            if command.joined:
                start, separator, end = command.joined
                batch = [start + separator.join(batch) + end]
            yield in_folder(command.folder, _join([*command.words, *command.before, *batch]))


def in_folder(folder: str, line: str) -> str:
    """A subshell leaves the next line where it was. `./` keeps `cd` from options and CDPATH."""
    if folder in ("", "."):
        return line
    return f"(cd {_quoted(folder if folder.startswith(('/', '../')) else f'./{folder}')} && {line})"


def read_settings(view: View, runners: Iterable[Runner]) -> Settings:
    """The files that some runners read."""
    names = {name for runner in runners for name in runner.settings}
    endings = [name[1:] if name.startswith("*") else f"/{name}" for name in sorted(names)]
    files = view.run("impact/settings", endings=endings)[0]["files"]
    return Settings(
        {name.removeprefix(source.SIDE_FILE): source.unpack_text(packed) for name, packed in files}
    )


def _batches(arguments: Iterable[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for argument in arguments:
        length = len(_quoted(argument).encode()) + 1
        if batch and size + length > MOST_BYTES:
            yield batch
            batch, size = [], 0
        batch.append(argument)
        size += length
    yield batch


def _join(words: Sequence[str]) -> str:
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    """A control character is spelled out, so that a command is one line and safe to show."""
    if word.isprintable():
        return shlex.quote(word)
    octal = "".join(f"\\{byte:03o}" for byte in word.encode(errors="surrogateescape"))
    return f"\"$(printf '{octal}')\""
