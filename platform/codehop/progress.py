"""The callback through which long work reports its progress."""

from typing import Protocol


class Progress(Protocol):
    """Hears of progress, possibly from several threads and about several stages at once."""

    def __call__(self, stage: str, done: int, total: int | None, /) -> None:
        """`total` is None while unknown. A stage ends with a call in which `done == total`."""


def no_progress(stage: str, done: int, total: int | None, /) -> None:
    """The `Progress` for when nobody is watching."""
