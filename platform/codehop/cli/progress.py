"""Progress on stderr: bars on a terminal, and a line for each stage anywhere else."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

import click

from codehop.progress import Progress
from codehop.render.text import plain

if TYPE_CHECKING:
    import rich.progress

SECONDS_BETWEEN_LINES = 10


@contextmanager
def show_progress() -> Iterator[Progress]:
    """A thread-safe `Progress` that prints nothing until it first hears of a stage."""
    if sys.stderr.isatty():
        with closing(_Bars()) as bars:
            yield bars
    else:
        yield _Lines()


class _Lines:
    """Names each stage as it begins, and again now and then while its count rises."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._printed_at: dict[str, float] = {}

    def __call__(self, stage: str, done: int, total: int | None, /) -> None:
        with self._lock:
            now = time.monotonic()
            if stage not in self._printed_at:
                click.echo(f"{plain(stage)}...", err=True)
                self._printed_at[stage] = now
            elif done and now - self._printed_at[stage] >= SECONDS_BETWEEN_LINES:
                click.echo(f"{plain(stage)}: {_count(done, total) or 'done'}", err=True)
                self._printed_at[stage] = now


class _Bars:
    """One bar for each stage."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._display: rich.progress.Progress | None = None
        self._tasks: dict[str, rich.progress.TaskID] = {}

    def __call__(self, stage: str, done: int, total: int | None, /) -> None:
        with self._lock:
            if self._display is None:
                self._display = _start_display()
            if stage not in self._tasks:
                self._tasks[stage] = self._display.add_task(plain(stage), total=total, count="")
            self._display.update(
                self._tasks[stage], completed=done, total=total, count=_count(done, total)
            )

    def close(self) -> None:
        with self._lock:
            if self._display is not None:
                self._display.stop()


def _start_display() -> rich.progress.Progress:
    from rich import progress
    from rich.console import Console

    display = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TextColumn("{task.fields[count]}"),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        redirect_stdout=False,
    )
    display.start()
    return display


def _count(done: int, total: int | None) -> str:
    """Nothing for a stage that is one step, since `1/1` says no more than its bar."""
    if total is None:
        return f"{done:,}" if done else ""
    return f"{done:,}/{total:,}" if total > 1 else ""
