"""What a framework learns from the declarations of a whole project, as its stubs describe it.

A stub asks for each thing through one of the markers below, which a prelude declares. Only code
outside functions counts, so an edit inside a function leaves the registry as it is.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Final

from codehop_ingest import expressions as e
from codehop_ingest.facts import Binding, ScopeKind
from codehop_ingest.resolve.part import Part
from codehop_ingest.resolve.program import File, Scope, outermost_function
from codehop_ingest.resolve.values import (
    ANYTHING,
    AtomicType,
    Class,
    External,
    Function,
    Instance,
    Values,
    Variable,
    bindings_in,
    detached,
    instance_classes,
    instances_in,
    union,
)

NAMED: Final = "_Named"
"""The base of the classes that a string may name, as "shop.Order" does."""
CLASS_OR_NAME: Final = "_ClassOrName"
"""The type of a parameter that takes a class, or a string or setting that names one."""
PASSED_DOWN: Final = "_PassedDown"
"""The base of the classes whose type parameter a subclass has too, if it gives no argument."""
HELD: Final = "_Held"
"""The base of those whose type argument is the `NAMED` class that has them as an attribute."""
OPEN: Final = "_Open"
"""The base of a stub's classes on which the project may store attributes of its own."""

_ALSO_HELD = "__held__"
"""A member of a `HELD` class: what has the same holder."""
_REVERSE = "__reverse__"
"""A method of a relation, `(owner, KEYWORD=DEFAULT)`: the member that its target gains. The
relation's argument KEYWORD names that member."""
_CONVENTIONS = "__conventions__"
"""A method whose parameters give their types to the untyped ones of the same names, in a project
that has a subclass."""
_GIVEN = "__given_{}__"
"""A member that gives its type to an untyped parameter of that name: in the methods of a subclass,
or in what an instance decorates."""
_FIELDS_OF = "__fields_of__"
"""In a stub: the base of the classes that declare fields with the module's classes."""
_FIELD_ENDINGS = ("Field", "Key", "Column", "column")
_SUBCLASS = "__subclass__"
"""A member that a stub's private mixin gains: instances of the `NAMED` classes that have it."""
_OWN_CLASS = "self"
_OWNER_NAME = "%(class)s"
_OWNER_FOLDER = "%(app_label)s"
_MOST_ALIASES = 5


class Registry(Part):
    def __post_init__(self) -> None:
        self.entries: Mapping[str, Values] = {}
        """By a kind and a name. An entry about a class is an instance of it that holds values."""
        self._added: dict[str, Values] = {}

    def build(self) -> None:
        """Each step reads what those before it have added."""
        engine = self._engine
        self.entries = self._added
        for program in engine.programs:
            named = engine.names.builtin_class(program, NAMED)
            below = engine.hierarchy.subclasses(named) if named else []
            classes = [cls for cls in below if outermost_function(cls.owner) is None]
            own = [cls for cls in classes if not cls.file.is_stub]
            if not own:
                continue
            self._add(f"language {program.name}", ())
            for cls in classes:
                self._add(f"class {cls.name.lower()}", (Instance(cls),))
            self._add_settings([*program.files.values()], [*program.stubs.values()])
            engine.forget_results()
            homes = dict.fromkeys(each for cls in own for each in engine.hierarchy.mro(cls))
            for cls in homes:
                if cls.file.is_stub:
                    self._add_conventions(cls)
                else:
                    self._add_members(cls)
                    self._add_as_subclass(cls)

    def implied_bases(self, cls: Scope) -> Values:
        """What a class's external base must derive from, going by the fields that it declares."""
        engine, file = self._engine, cls.file
        for binding in _attributes(cls) if outermost_function(cls.owner) is None else ():
            value = binding.value
            if type(value) is not e.Call or not e.last_name(value).endswith(_FIELD_ENDINGS):
                continue
            for atom in engine.types.of(file, value.callee):
                stub = file.program.stubs.get(_module_of(atom))
                if stub is not None and _FIELDS_OF in stub.scopes[0].names:
                    found = engine.names.in_namespace(stub.scopes[0], _FIELDS_OF, e.ORDINARY)
                    return engine.types.instances_of(engine.binding_types.values(found))
        return ()

    def is_marked(self, cls: Scope, marker: str) -> bool:
        base = self._engine.names.builtin_class(cls.file.program, marker)
        return base is not None and self._engine.hierarchy.is_subclass(cls, base)

    def reverse_member(self, cls: Scope, name: str) -> Values:
        """What other classes' relations give a class under a name."""
        entries = instances_in(self.entries.get(f"member {name}", ()))
        is_subclass = self._engine.hierarchy.is_subclass
        return union([each.arguments[0] for each in entries if is_subclass(cls, each.cls)])

    def holders(self, cls: Scope) -> Values:
        """Instances of the classes that hold a `HELD` class."""
        entries = instances_in(self.entries.get(f"holder {cls.name}", ()))
        return union([each.arguments[0] for each in entries if each.cls is cls]) or ANYTHING

    def by_convention(self, function: Scope, parameter: str) -> Values:
        """What a parameter with no type may be, going by its name and by where it stands."""
        engine, file, home = self._engine, function.file, function.parent
        if not self.is_used(file) or home is None:
            return ()
        is_method = home.kind is ScopeKind.CLASS
        symbols = filter(None, (function.symbol, home.symbol if is_method else None))
        givers = [engine.types.of(file, d.callee) for each in symbols for d in each.decorators]
        givers.append((engine.hierarchy.self_of(home),) if is_method else ())
        name = _GIVEN.format(parameter)
        found = [engine.members.declared(each, name) for each in instances_in(union(givers))]
        given = union(map(engine.binding_types.values, found))
        return given or self.entries.get(f"parameter {parameter}", ())

    def is_used(self, file: File) -> bool:
        """Whether the project has `NAMED` classes in a file's language."""
        return f"language {file.program.name}" in self.entries

    def is_bare(self, declared: Values) -> bool:
        """Whether an annotation names a library's `HELD` class, and not what holds it."""
        atom = declared[0] if len(declared) == 1 else None
        is_plain = type(atom) is Instance and atom.cls.file.is_stub and not atom.arguments
        return is_plain and type(atom) is Instance and self.is_marked(atom.cls, HELD)

    def refined(self, bare: Values, seen: Values) -> Values:
        """In place of a bare annotation, the values that are seen to have a known holder."""
        held = [
            each
            for each in instances_in(self._engine.generics.concrete(seen))
            if any(map(instances_in, each.arguments)) and self.is_marked(each.cls, HELD)
        ]
        return tuple(held) or bare

    def held_by(self, atom: Instance, holder: Instance | Class) -> Instance:
        """A class's attribute, with that class as its type argument if it is `HELD`."""
        if atom.arguments and self.is_marked(atom.cls, HELD) and self.is_marked(holder.cls, NAMED):
            return Instance(atom.cls, ((Instance(holder.cls, (), holder.is_self),),))
        return atom

    def meant(self, file: File, call: e.Call, argument: e.Expression) -> Values:
        """Instances of the class that an argument is, names, or returns if it is a lambda."""
        engine = self._engine
        if text := self._text(file, argument):
            root = e.member_path(e.head_of(call))[0]
            scope = file.scopes[max(root.scope, 0) if type(root) is e.Name else 0]
            if text == _OWN_CLASS and scope.kind is ScopeKind.CLASS:
                return (engine.hierarchy.self_of(scope),)
            return self.named(file, text) or ANYTHING
        return union(map(self._meant_by, engine.types.of(file, argument))) or ANYTHING

    def _meant_by(self, atom: AtomicType) -> Values:
        engine = self._engine
        if type(atom) is External:
            return self.entries.get(f"setting {atom.name.rpartition('.')[2]}", ANYTHING)
        values = engine.calls.result_of(atom) if type(atom) is Function else (atom,)
        if type(atom) is Variable and not atom.is_class:
            values = engine.generics.concrete(values)
        made = engine.types.instances_of(values)
        is_type = [each for each in made if each not in values and type(each) is not External]
        return tuple(is_type) or ANYTHING

    def named(self, file: File, text: str) -> Values:
        """The class that a string names: the nearest to the file, if several have that name."""
        *folders, name = text.split(".")
        found = instances_in(self.entries.get(f"class {name.lower()}", ()))
        found = tuple([each for each in found if folders or each.cls.name == name])

        def nearness(atom: Instance) -> tuple[bool, bool, bool, int]:
            home = atom.cls.file
            parts, ours = home.name.split("."), file.name.split(".")
            shared = sum(parts[: count + 1] == ours[: count + 1] for count in range(len(ours)))
            return set(folders) <= set(parts), not home.is_stub, home is file, shared

        best = max(map(nearness, found), default=None)
        nearest = tuple([each for each in found if nearness(each) == best])
        if len(nearest) < 2:
            return nearest
        seen = self._engine.names.lookup(file, e.Name(name, 0)) if not folders else ()
        return tuple([Instance(each.declared) for each in bindings_in(seen) if each.declared])

    def _text(self, file: File, expression: e.Expression | None) -> str:
        """The string that an expression is, or that the constant which it names holds."""
        for _ in range(_MOST_ALIASES):
            if type(expression) is not e.Name and type(expression) is not e.Member:
                break
            found = bindings_in(self._engine.types.found(file, expression))
            if len(found) != 1:
                break
            file, expression = found[0].home.file, found[0].binding.value
        return expression.text if type(expression) is e.Literal and expression.type == "str" else ""

    def _add(self, key: str, values: Values) -> None:
        self._added[key] = tuple(dict.fromkeys([*self._added.get(key, ()), *values]))

    def _add_settings(self, files: list[File], stubs: list[File]) -> None:
        """A stub's constant that names a class is the default of a setting of the project's."""
        for stub in stubs:
            for name in filter(str.isupper, stub.scopes[0].names):
                setters = [file for file in files if name in file.scopes[0].names]
                tiers = [file for file in setters if not file.facts.is_test], setters, [stub]
                named = (union([self._setting(file, name) for file in tier]) for tier in tiers)
                self._add(f"setting {name}", next(filter(None, named), ANYTHING))

    def _setting(self, file: File, name: str) -> Values:
        texts = [self._text(file, each.value) for each in file.scopes[0].names[name]]
        return union([self.named(file, text) or ANYTHING for text in texts if text])

    def _add_conventions(self, cls: Scope) -> None:
        for name, method in self._engine.members.methods(cls):
            declared = self._engine.signatures.general(method) if name == _CONVENTIONS else ()
            for parameter, values in zip(method.facts.parameters, declared, strict=False):
                self._add(f"parameter {cls.file.facts.bindings[parameter.binding].name}", values)

    def _add_members(self, cls: Scope) -> None:
        engine = self._engine
        for binding in _attributes(cls):
            assert binding.value is not None
            for atom in engine.types.of(cls.file, binding.value):
                if type(atom) is not Instance and type(atom) is not Class:
                    continue
                if self.is_marked(atom.cls, HELD):
                    self._add_holder(atom.cls, cls)
                elif type(atom) is Instance and type(binding.value) is e.Call:
                    for method in self._methods(atom, _REVERSE):
                        self._add_reverse(cls, binding, binding.value, method)

    def _add_as_subclass(self, cls: Scope) -> None:
        hierarchy = self._engine.hierarchy
        for base in instance_classes(hierarchy.bases(cls)):
            is_mixin = base.file.is_stub and not self.is_marked(base, NAMED)
            for each in hierarchy.mro(base) if is_mixin else ():
                if each.is_synthetic:
                    self._add(f"member {_SUBCLASS}", (Instance(each, ((Instance(cls),),)),))

    def _add_holder(self, held: Scope, holder: Scope) -> None:
        engine = self._engine
        others = engine.binding_types.values(engine.members.declared(Instance(held), _ALSO_HELD))
        for cls in (held, *[each.cls for each in instances_in(others)]):
            for each in engine.hierarchy.mro(cls):
                if not each.file.is_stub:
                    self._add(f"holder {each.name}", (Instance(each, ((Instance(holder),),)),))

    def _add_reverse(self, cls: Scope, binding: Binding, call: e.Call, method: Function) -> None:
        engine, stub = self._engine, method.scope.file
        owner_name, keyword = (
            stub.facts.bindings[each.binding].name for each in method.scope.facts.parameters
        )
        written = dict(zip(call.labels, call.arguments, strict=False)).get(keyword)
        if type(written) is e.Call and written.arguments:
            written = written.arguments[0]  # A name with options, as in `backref("order", ...)`.
        default = method.scope.facts.parameters[1].default
        pattern = self._text(cls.file, written) or self._text(stub, default)
        # Each subclass of an abstract class has the relation too, under its own name.
        heirs = engine.hierarchy.subclasses(cls) if _OWNER_NAME in pattern else []
        for owner in (cls, *[each for each in heirs if outermost_function(each.owner) is None]):
            name = pattern.replace(_OWNER_NAME, owner.name.lower())
            name = name.replace(_OWNER_FOLDER, _folder_of(owner))
            values = engine.bodies.result_with(method, {owner_name: (Instance(owner),)})
            for target in self._targets(cls, binding, method) if name.isidentifier() else ():
                self._add(f"member {name}", (Instance(target, (detached(values),)),))

    def _targets(self, cls: Scope, binding: Binding, method: Function) -> list[Scope]:
        """The classes that a relation leads to, by its argument or else by its annotation."""
        engine = self._engine
        found = list(instances_in(union(method.receiver.arguments if method.receiver else ())))
        if not found and binding.annotation is not None:
            found = list(instances_in(engine.types.instances(cls.file, binding.annotation)))
        for atom in found:  # It grows by what a container holds.
            found += instances_in(union(atom.arguments))
        return [atom.cls for atom in found if self.is_marked(atom.cls, NAMED)]

    def _methods(self, atom: Instance, name: str) -> list[Function]:
        return self._engine.binding_types.functions(self._engine.members.declared(atom, name))


def _attributes(cls: Scope) -> Iterator[Binding]:
    """The assignments in a class's body."""
    for bindings in cls.names.values():
        for binding in bindings:
            if binding.origin < 0 and type(binding.value) in (e.Call, e.Name, e.Member):
                yield binding


def _module_of(atom: AtomicType) -> str:
    """The external module that a class is taken from."""
    if type(atom) is External:
        return atom.name.rpartition(".")[0]
    return atom.cls.file.name if type(atom) is Class and atom.cls.file.is_stub else ""


def _folder_of(cls: Scope) -> str:
    """The folder that holds a class's `models` module or package, or else its file."""
    parts = cls.file.name.split(".")
    end = parts.index("models") if "models" in parts else len(parts) - 1
    return parts[end - 1] if end else ""
