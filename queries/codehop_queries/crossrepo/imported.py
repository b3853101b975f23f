"""The edges from a project's uses of imported names to the symbols that other projects provide,
and from its classes to those projects' interfaces that they satisfy without naming them."""

from collections.abc import Iterator, Sequence

from codehop_queries.crossrepo.catalog import Catalog, Handle
from codehop_queries.crossrepo.edges import Ends, Links
from codehop_queries.crossrepo.overloads import NO_FIT, fit_of
from codehop_queries.model.interface import ImportUse, Kind, MethodSet, UseKind


def link_imported(
    links: Links,
    catalog: Catalog,
    project: str,
    uses: Sequence[ImportUse],
    method_sets: Sequence[MethodSet],
) -> None:
    linker = _Linker(links, catalog, project)
    for use in uses:
        linker.link(use)
    if method_sets:
        linker.link_method_sets(method_sets)


class _Linker:
    def __init__(self, links: Links, catalog: Catalog, project: str) -> None:
        self._links, self._catalog, self._project = links, catalog, project
        self._export = catalog.export
        self._imported: set[Handle] = set()

    def link(self, use: ImportUse) -> None:
        meanings = [self._catalog.find(self._project, name) for name in use.names]
        if use.kind is UseKind.CONSTRUCTOR:
            meanings = [each for each in meanings if any(map(self._constructors, each))] or meanings
        handles = next(filter(None, meanings), [])
        if use.kind is UseKind.IMPORT:
            self._import(use, handles)
        elif use.kind is UseKind.INHERIT:
            for base in self._of_kind(self._catalog.values(handles), Kind.CLASS):
                self._add("INHERITS", use.source, base, use.line)
        elif use.kind is UseKind.OVERRIDE:
            for method in handles:
                export = self._export(method)
                if export.is_virtual and _are_alike(export.parameters, use.arguments):
                    self._add("OVERRIDES", use.source, method, use.line)
        elif use.kind is UseKind.REFERENCE:
            self._read(use, self._catalog.meant(handles, is_called=False))
        else:
            self._call(use, self._catalog.meant(handles, is_called=True))

    def link_method_sets(self, method_sets: Sequence[MethodSet]) -> None:
        """Link classes to those interfaces of the imported modules whose methods they all have."""
        for interface in self._interfaces():
            lineage = self._catalog.lineage(interface)
            names = {name for each in lineage for name in self._export(each).members}
            methods = [(n, each) for n in names for each in self._catalog.members(interface, n)]
            for method_set in method_sets if methods else ():
                if names <= method_set.methods.keys() and all(
                    _are_alike(self._export(method).parameters, method_set.methods[name][1])
                    for name, method in methods
                ):
                    self._add("INHERITS", method_set.id, interface, method_set.line)
                    for name, method in methods:
                        self._add("OVERRIDES", method_set.methods[name][0], method)

    def _interfaces(self) -> Iterator[Handle]:
        for module in self._imported:
            for refs in self._export(module).members.values():
                members = self._catalog.referred(module, refs)
                yield from (each for each in members if self._export(each).is_structural)

    def _import(self, use: ImportUse, handles: list[Handle]) -> None:
        for handle in handles:
            export = self._export(handle)
            if export.kind is Kind.MODULE:
                self._imported.add(handle)
            for target in filter(None, (*export.files, export.file, export.id)):
                if handle.project != self._project:
                    self._links.add(Ends("IMPORTS", use.source, handle.project, target), use.line)

    def _read(self, use: ImportUse, handles: list[Handle]) -> None:
        for handle in handles:
            if self._export(handle).kind is Kind.GETTER and handle.receiver:
                self._add_call(use, handle, is_certain=True)
            else:
                self._add("REFERENCES", use.source, handle, use.line)

    def _call(self, use: ImportUse, handles: list[Handle]) -> None:
        self._read(use, self._of_kind(handles, Kind.VALUE, Kind.GETTER))
        # What a variable holds may be an instance, and calling one is no construction.
        named = self._of_kind(handles, Kind.CLASS, Kind.MODULE)
        callees = self._of_kind(self._catalog.values(handles), Kind.FUNCTION)
        for cls in self._of_kind(self._catalog.values(named), Kind.CLASS):
            if use.kind is not UseKind.CONSTRUCTOR:
                self._add_call(use, cls.bare, is_certain=True)
            callees += self._constructors(cls)
        chosen = self._overloads(callees, use.arguments)
        for callee in chosen:
            self._add_call(use, callee, is_certain=len(chosen) == 1 or use.arguments is None)

    def _constructors(self, cls: Handle) -> list[Handle]:
        for each in self._catalog.lineage(cls):
            if constructors := self._export(each).constructors:
                return list(self._catalog.referred(each, constructors))
        return []

    def _overloads(self, callees: list[Handle], arguments: tuple[str, ...] | None) -> list[Handle]:
        """Those that the arguments fit best."""
        if arguments is None or len(callees) < 2:
            return callees
        library = self._catalog.library(callees[0])
        fits = {each: fit_of(self._export(each), arguments, library) for each in callees}
        best = max(fits.values())
        return [each for each, fit in fits.items() if fit == best != NO_FIT]

    def _of_kind(self, handles: list[Handle], *kinds: Kind) -> list[Handle]:
        return [each for each in handles if self._export(each).kind in kinds]

    def _add(self, edge_type: str, source: str, target: Handle, line: int = 0) -> None:
        if ends := self._ends(edge_type, source, target):
            self._links.add(ends, line)

    def _add_call(self, use: ImportUse, target: Handle, is_certain: bool) -> None:
        if ends := self._ends("CALLS", use.source, target):
            receiver = target.receiver
            is_virtual = self._export(target).is_virtual and use.kind is not UseKind.SUPER_CALL
            by_type = receiver is not None and is_virtual
            resolution = "inferred" if not is_certain else "type" if by_type else "scope"
            is_narrower = receiver and target.is_inherited and receiver.project == target.project
            narrower = self._export(receiver).id if receiver and is_narrower else ""
            self._links.add_call(ends, use.line, resolution, by_type, narrower)

    def _ends(self, edge_type: str, source: str, target: Handle) -> Ends | None:
        node = self._export(target).id
        is_foreign = node and target.project != self._project
        return Ends(edge_type, source, target.project, node) if is_foreign else None


def _are_alike(ours: tuple[str, ...] | None, theirs: tuple[str, ...] | None) -> bool:
    """Whether two lists of types may be the same. One that is not known matches any."""
    if ours is None or theirs is None:
        return True
    pairs = zip(ours, theirs, strict=False)
    return len(ours) == len(theirs) and all(a == b or not a or not b for a, b in pairs)
