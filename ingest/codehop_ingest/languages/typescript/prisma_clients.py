"""Which Prisma schema an import of a generated client means."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from posixpath import commonpath, dirname

from codehop_ingest.facts import FileFacts
from codehop_ingest.language import Location
from codehop_ingest.languages.paths import nearest_folder
from codehop_ingest.languages.typescript.prisma import CLIENT, DEFAULT_OUTPUT, EXTENSION

_IN_NODE_MODULES = re.compile(
    r"(?:^|node_modules/)[@.]prisma/client(?:/(?:index|default|edge|wasm)[.\w]*)?$"
)
_ENTRY = re.compile(
    r"(?:/(?:index|client|browser|default|edge|wasm|enums|models(?:/\w+)?"
    r"|internal/prismaNamespace\w*))?(?:\.d)?(?:\.[cm]?[jt]s)?$"
)
"""How a path inside a generated client ends."""


class PrismaClients:
    """A schema is the file that has the generator, and the others in its folder and below."""

    def __init__(self, files: Sequence[FileFacts]) -> None:
        schemas = sorted((f for f in files if f.path.endswith(EXTENSION)), key=lambda f: f.path)
        outputs = {dirname(each.path): each.package for each in schemas if each.package}
        groups: dict[str, list[str]] = defaultdict(list)
        for each in schemas:
            home = nearest_folder(each.path, outputs)
            groups[dirname(each.path) if home is None else home].append(each.path)
        self._by_folder = {home: Location(CLIENT, tuple(paths)) for home, paths in groups.items()}
        self._by_output = {output: self._by_folder[home] for home, output in outputs.items()}
        self._by_default = [h for h in groups if outputs.get(h, DEFAULT_OUTPUT) == DEFAULT_OUTPUT]
        self.by_file = {path: each for each in self._by_folder.values() for path in each.files}

    def home_of(self, module: Location) -> str | None:
        """Which of a schema's files declares the class of its client."""
        return module.files[0] if module.files and module.files[0] in self.by_file else None

    def installed(self, folder: str, specifier: str) -> Location | None:
        """The nearest schema, if a specifier names the client in `node_modules`."""
        if not self._by_folder or not _IN_NODE_MODULES.search(specifier):
            return None
        homes = self._by_default or self._by_folder
        return self._by_folder[max(homes, key=lambda home: len(commonpath([home, folder])))]

    def generated_at(self, path: str) -> Location | None:
        """The schema whose client holds a path, whether or not that is checked in."""
        if not self.by_file:
            return None
        found = self.by_file.get(path) or self._by_output.get(path)
        return found or self._by_output.get(_ENTRY.sub("", path, count=1))
