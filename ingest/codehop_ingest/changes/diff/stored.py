"""A project's files as the graph keeps them, for a patch that comes with no checkout."""

from collections.abc import Callable, Collection

from codehop_ingest.changes.diff.checkout import Checkout


class StoredCheckout(Checkout):
    """It has no folder and no git, so it reads nothing on this machine."""

    def __init__(self, files: Collection[str], text_of: Callable[[str], str | None]) -> None:
        self._tree = None
        self._files = files
        self._text_of = text_of

    def holds(self, path: str) -> bool:
        return path in self._files

    def text(self, path: str) -> str | None:
        return self._text_of(path) if self.holds(path) else None
