"""The top-level command group: loads subcommands on demand and turns errors into exit statuses."""

import errno
import importlib
import io
import json
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NoReturn

import click

from codehop.cli.startup import tune_process
from codehop.render.text import error_json, plain, plain_lines
from codehop_queries.errors import CodehopError, RequestError

FAILED = 1
WRONG_REQUEST = 2
INTERRUPTED = 130
CLOSED_PIPE = 141


class CommandGroup(click.Group):
    """A group whose subcommand NAME is the attribute NAME of the module that `modules` gives."""

    def __init__(self, *args: Any, modules: Mapping[str, str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._modules = modules

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._modules:
            return None
        module = importlib.import_module(self._modules[cmd_name])
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command

    def invoke(self, ctx: click.Context) -> Any:
        # Caught here because click's own handler would report a closed pipe as a failure.
        try:
            super().invoke(ctx)
            sys.stdout.flush()
        except OSError as error:
            # Windows reports a closed pipe as an invalid argument.
            is_closed = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
            if not (is_closed or isinstance(error, BrokenPipeError)):
                raise
            # Python flushes stdout again at exit, and would complain of the closed pipe then.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(CLOSED_PIPE)

    def main(  # type: ignore[override]
        self, args: Sequence[str] | None = None, prog_name: str | None = None, **extra: Any
    ) -> NoReturn:
        if args is None:
            tune_process()
        arguments = list(sys.argv[1:] if args is None else args)
        if isinstance(sys.stdout, io.TextIOWrapper):
            # Into a pipe, Windows would write its code page, and CRLF.
            encoding = "utf-8" if os.name == "nt" else None
            sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace", newline="\n")
        try:
            status = super().main(arguments, prog_name, **{**extra, "standalone_mode": False})
        except (click.Abort, KeyboardInterrupt):
            status = INTERRUPTED
        except (click.ClickException, CodehopError) as error:
            status = _report(error, _wants_json(arguments))
        sys.exit(status or 0)


def warn(warnings: Iterable[str | None]) -> None:
    for warning in filter(None, warnings):
        click.echo(f"Warning: {plain(warning)}", err=True)


def fail(message: str) -> NoReturn:
    """End a command that has already printed its answer, so `--json` gets no second value."""
    click.echo(f"Error: {plain(message)}", err=True)
    click.get_current_context().exit(FAILED)


def _wants_json(arguments: list[str]) -> bool:
    """Read from the raw arguments, because a usage error comes before they are parsed."""
    options = arguments[: arguments.index("--")] if "--" in arguments else arguments
    return "--json" in options


def _report(error: click.ClickException | CodehopError, as_json: bool) -> int:
    if isinstance(error, click.ClickException):
        error.show()
        message, status = error.format_message(), error.exit_code
    else:
        message = str(error)
        status = WRONG_REQUEST if isinstance(error, RequestError) else FAILED
        click.echo(f"Error: {plain_lines(message)}", err=True)
    if as_json:
        click.echo(json.dumps(error_json(error, message)))
    return status
