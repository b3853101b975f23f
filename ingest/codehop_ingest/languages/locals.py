"""A symbol table of local variables, in which leaving a block undoes its declarations."""

from typing import TypeVar

Local = TypeVar("Local")


class Locals(dict[str, Local]):
    def __init__(self) -> None:
        self._hidden: list[tuple[str, Local | None]] = []

    def declare(self, name: str, local: Local) -> None:
        self._hidden.append((name, self.get(name)))
        self[name] = local

    def mark(self) -> int:
        """The present state, for `restore`."""
        return len(self._hidden)

    def restore(self, mark: int) -> None:
        while len(self._hidden) > mark:
            name, local = self._hidden.pop()
            if local is None:
                del self[name]
            else:
                self[name] = local
