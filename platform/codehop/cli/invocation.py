"""What every command is given: the façade, the settings, and printing as text or `--json`.

A command raises `RequestError` or `CodehopError` and leaves the reporting to `group.py`.
"""

from __future__ import annotations

import functools
import json
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

import click

from codehop.cli.progress import show_progress
from codehop.cli.startup import import_driver_alone
from codehop.progress import Progress

if TYPE_CHECKING:
    from codehop.facade import CodeGraph
    from codehop.settings import Settings

Result = TypeVar("Result")

_LINES_AT_ONCE = 1000

CONNECTION_OPTIONS = {
    "neo4j_uri": "Use this Neo4j instead of codehop's own.",
    "neo4j_user": "The login on that server.",
    "neo4j_password": "Its password. CODEHOP_NEO4J_PASSWORD keeps it out of the process list.",
    "neo4j_database": "The database on that server.",
}


@dataclass
class Invocation:
    """One run of a command, with the options that all commands take."""

    as_json: bool
    overrides: dict[str, str]
    _display: ExitStack = field(default_factory=ExitStack)

    @functools.cached_property
    def settings(self) -> Settings:
        """The settings, with the connection flags applied."""
        from codehop.settings import load_settings

        return load_settings(**self.overrides)

    @functools.cached_property
    def progress(self) -> Progress:
        """Shows progress until the command prints or ends."""
        display = click.get_current_context().with_resource(self._display)
        return display.enter_context(show_progress())

    @functools.cached_property
    def graph(self) -> CodeGraph:
        """The façade, closed when the command ends."""
        from codehop.facade import CodeGraph

        import_driver_alone()
        graph = CodeGraph(self.settings, progress=self.progress)
        return click.get_current_context().with_resource(graph)

    def answer(self, result: Result, render: Callable[[Result], Iterable[str]]) -> None:
        """Print the result: as JSON under `--json`, else as the lines that `render` yields."""
        if self.as_json:
            self.print([json.dumps(result)])
        else:
            self.print(render(result))

    def print(self, lines: Iterable[str]) -> None:
        """Print lines, once any progress bar has left the terminal."""
        self._display.close()
        lines = iter(lines)
        while batch := list(islice(lines, _LINES_AT_ONCE)):
            click.echo("\n".join(batch))


def pass_invocation(command: Callable[..., None]) -> Callable[..., None]:
    """Add the shared options to a command, and pass it an `Invocation` as its first argument."""

    @functools.wraps(command)
    def invoke(as_json: bool, **options: Any) -> None:
        flags = {name: options.pop(name) for name in CONNECTION_OPTIONS}
        overrides = {name: value for name, value in flags.items() if value is not None}
        command(Invocation(as_json, overrides), **options)

    for name, description in reversed(CONNECTION_OPTIONS.items()):
        click.option("--" + name.replace("_", "-"), help=description)(invoke)
    click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")(invoke)
    return invoke
