"""The edges from a project's uses of imported names to the symbols that other projects provide."""

from collections.abc import Iterator, Sequence

from codehop_queries.crossrepo.edges import Ends, Links
from codehop_queries.crossrepo.names import Catalog, Thing
from codehop_queries.crossrepo.overloads import NO_FIT, fit_of
from codehop_queries.model.interface import Kind, Shape, Use, Want


def link_imported(
    links: Links, catalog: Catalog, project: str, wants: Sequence[Want], shapes: Sequence[Shape]
) -> None:
    linker = _Linker(links, catalog, project)
    for want in wants:
        linker.link(want)
    if shapes:
        linker.link_shapes(shapes)


class _Linker:
    def __init__(self, links: Links, catalog: Catalog, project: str) -> None:
        self._links, self._catalog, self._project = links, catalog, project
        self._offer = catalog.offer
        self._imported: set[Thing] = set()

    def link(self, want: Want) -> None:
        meanings = [self._catalog.find(self._project, name) for name in want.names]
        if want.use is Use.CONSTRUCTOR:
            meanings = [each for each in meanings if any(map(self._constructors, each))] or meanings
        things = next(filter(None, meanings), [])
        if want.use is Use.IMPORT:
            self._import(want, things)
        elif want.use is Use.INHERIT:
            for base in self._of_kind(self._catalog.values(things), Kind.CLASS):
                self._add("INHERITS", want, base)
        elif want.use is Use.OVERRIDE:
            for method in things:
                offer = self._offer(method)
                if offer.is_virtual and _are_alike(offer.parameters, want.arguments):
                    self._add("OVERRIDES", want, method)
        elif want.use is Use.REFERENCE:
            self._read(want, self._catalog.meant(things, is_called=False))
        else:
            self._call(want, self._catalog.meant(things, is_called=True))

    def link_shapes(self, shapes: Sequence[Shape]) -> None:
        """Link classes to those interfaces of the imported modules whose methods they all have."""
        for interface in self._interfaces():
            lineage = self._catalog.lineage(interface)
            names = {name for each in lineage for name in self._offer(each).members}
            methods = [(n, each) for n in names for each in self._catalog.members(interface, n)]
            for shape in shapes if methods else ():
                if names <= shape.methods.keys() and all(
                    _are_alike(self._offer(method).parameters, shape.methods[name][1])
                    for name, method in methods
                ):
                    self._add("INHERITS", Want(Use.INHERIT, shape.id, (), shape.line), interface)
                    for name, method in methods:
                        own = Want(Use.OVERRIDE, shape.methods[name][0], ())
                        self._add("OVERRIDES", own, method)

    def _interfaces(self) -> Iterator[Thing]:
        for module in self._imported:
            for refs in self._offer(module).members.values():
                members = self._catalog.referred(module, refs)
                yield from (each for each in members if self._offer(each).is_structural)

    def _import(self, want: Want, things: list[Thing]) -> None:
        for thing in things:
            offer = self._offer(thing)
            if offer.kind is Kind.MODULE:
                self._imported.add(thing)
            for target in filter(None, (*offer.files, offer.file, offer.id)):
                if thing.project != self._project:
                    self._links.add(Ends("IMPORTS", want.source, thing.project, target), want.line)

    def _read(self, want: Want, things: list[Thing]) -> None:
        for thing in things:
            if self._offer(thing).kind is Kind.GETTER and thing.receiver:
                self._add_call(want, thing, is_certain=True)
            else:
                self._add("REFERENCES", want, thing)

    def _call(self, want: Want, things: list[Thing]) -> None:
        self._read(want, self._of_kind(things, Kind.VALUE, Kind.GETTER))
        # What a variable holds may be an instance, and calling one is no construction.
        named = self._of_kind(things, Kind.CLASS, Kind.MODULE)
        callees = self._of_kind(self._catalog.values(things), Kind.FUNCTION)
        for cls in self._of_kind(self._catalog.values(named), Kind.CLASS):
            if want.use is not Use.CONSTRUCTOR:
                self._add_call(want, Thing(*cls[:2]), is_certain=True)
            callees += self._constructors(cls)
        chosen = self._overloads(callees, want.arguments)
        for callee in chosen:
            self._add_call(want, callee, is_certain=len(chosen) == 1 or want.arguments is None)

    def _constructors(self, cls: Thing) -> list[Thing]:
        for each in self._catalog.lineage(cls):
            if constructors := self._offer(each).constructors:
                return list(self._catalog.referred(each, constructors))
        return []

    def _overloads(self, callees: list[Thing], arguments: tuple[str, ...] | None) -> list[Thing]:
        """Those that the arguments fit best."""
        if arguments is None or len(callees) < 2:
            return callees
        library = self._catalog.library(callees[0])
        fits = {each: fit_of(self._offer(each), arguments, library) for each in callees}
        best = max(fits.values())
        return [each for each, fit in fits.items() if fit == best != NO_FIT]

    def _of_kind(self, things: list[Thing], *kinds: Kind) -> list[Thing]:
        return [each for each in things if self._offer(each).kind in kinds]

    def _add(self, edge_type: str, want: Want, target: Thing) -> None:
        if ends := self._ends(edge_type, want, target):
            self._links.add(ends, want.line)

    def _add_call(self, want: Want, target: Thing, is_certain: bool) -> None:
        if ends := self._ends("CALLS", want, target):
            receiver = target.receiver
            is_virtual = self._offer(target).is_virtual and want.use is not Use.SUPER_CALL
            by_type = receiver is not None and is_virtual
            resolution = "inferred" if not is_certain else "type" if by_type else "scope"
            is_narrower = receiver and target.is_inherited and receiver.project == target.project
            narrower = self._offer(receiver).id if receiver and is_narrower else ""
            self._links.add_call(ends, want.line, resolution, by_type, narrower)

    def _ends(self, edge_type: str, want: Want, target: Thing) -> Ends | None:
        node = self._offer(target).id
        is_foreign = node and target.project != self._project
        return Ends(edge_type, want.source, target.project, node) if is_foreign else None


def _are_alike(ours: tuple[str, ...] | None, theirs: tuple[str, ...] | None) -> bool:
    """Whether two lists of types may be the same. One that is not known matches any."""
    if ours is None or theirs is None:
        return True
    pairs = zip(ours, theirs, strict=False)
    return len(ours) == len(theirs) and all(a == b or not a or not b for a, b in pairs)
